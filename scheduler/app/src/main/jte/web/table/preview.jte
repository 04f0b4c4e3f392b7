@import dev.daybreak.app.web.page.Links
@import dev.daybreak.app.web.page.Page
@import dev.daybreak.app.web.table.PartitionChoice
@import dev.daybreak.app.web.table.Preview
@import dev.daybreak.app.web.table.TableRoutes
@import dev.daybreak.project.text.Wording
@param Page page
@param TableRoutes.View view
!{var days = view.days(); var choice = view.preview().map(Preview::choice); var here = Links.table(view.table().latestName()) + "#preview";}
<section id="preview" class="card">
  <header>
    <h2>Preview
      @if(choice.isPresent())
        <span class="muted">${choice.get().name()}${choice.get().name().isEmpty() ? "" : " · "}${view.preview().get().rows().values().size()} of ${Wording.count(choice.get().rows(), "row")}</span>
      @endif
    </h2>
    <div class="buttons">
      @if(view.preview().isPresent())
        !{var preview = view.preview().get();}
        <a id="query" class="button" href="${preview.query()}">Query</a>
        @if(preview.download().isPresent())
          <a id="download" class="button" href="${preview.download().get()}">Download all as CSV</a>
        @else
          <%-- The page's script disables a button once its form is sent, and a download loads no new page to enable it. --%>
          <form id="download" method="post" action="/query/download">
            <input type="hidden" name="sql" value="${preview.select()}">
            <input type="submit" class="button" value="Download all as CSV">
          </form>
        @endif
      @elseif(view.query().isPresent())
        <a id="query" class="button" href="${view.query().get()}">Query</a>
      @endif
    </div>
  </header>
  @if(!view.table().partitionKeys().isEmpty() && !view.partitions().isEmpty())
    <div class="chooser">
      @if(!days.isEmpty())
        <form class="filters" method="get" action="${here}" data-submit-on-change>
          <input type="date" name="date" aria-label="Date" value="${choice.flatMap(PartitionChoice::day).map(Object::toString).orElse("")}" min="${days.get(days.size() - 1).toString()}" max="${days.get(0).toString()}" required>
          <button class="button">Show date</button>
        </form>
      @endif
      <form class="filters" method="get" action="${here}">
        <input class="long" type="search" name="partition" aria-label="Partition, or its leading keys" placeholder="${view.partitions().get(0).name()}" value="${choice.flatMap(PartitionChoice::prefix).map(Object::toString).orElse("")}" autocomplete="off" required>
        <button class="button">Show partition</button>
      </form>
    </div>
  @endif
  @if(view.preview().isPresent())
    <div class="scroll" tabindex="0" role="region" aria-label="First rows">@template.web.part.data(view.preview().get().columns(), view.preview().get().cells())</div>
  @elseif(view.notFound().isPresent())
    <p class="empty reason">${view.notFound().get()}.</p>
  @else
    <p class="empty">${view.query().isPresent() ? "Its rows are not stored here, and a query gives them." : "No rows are stored under this name."}</p>
  @endif
</section>
