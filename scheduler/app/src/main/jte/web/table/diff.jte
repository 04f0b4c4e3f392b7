@import dev.daybreak.app.web.page.Links
@import dev.daybreak.app.web.page.Page
@import dev.daybreak.app.web.page.Text
@import dev.daybreak.app.web.table.diff.DiffRequest
@import dev.daybreak.app.web.table.diff.DiffRoutes
@import dev.daybreak.project.calendar.Bizdates
@import java.util.Optional
@param Page page
@param DiffRoutes.View view
!{var versions = view.versions(); var table = versions.table(); var request = view.request();}
@template.web.layout(page = page, title = "Versions of " + table, content = @`
  <div class="heading">
    <div>
      <p class="eyebrow">Versions of <a href="${Links.table(table)}">${table.toString()}</a></p>
      <h1>${request.isEmpty() ? "Compare a version with the present" : request.get().before().map(commit -> "Before commit " + commit + ", and now").orElse("Published, and held")}</h1>
      @if(request.isPresent() && request.get().holder().isPresent())
        <p class="muted">What approving <a href="${Links.exactly(request.get().holder().get().key())}">${request.get().holder().get().key().toString()}</a> would change</p>
      @elseif(request.isPresent() && request.get().bizdate().isPresent())
        <p class="muted">Only the partitions of ${Bizdates.format(request.get().bizdate().get())}. <a href="${page.without("bizdate")}">Compare the whole table</a></p>
      @endif
    </div>
  </div>
  @if(view.problem().isPresent())
    <p class="note warned">${Text.sentence(view.problem().get())}</p>
    @if(request.isPresent())<p class="muted">The same as a command, which has no time limit: <code class="command">${request.get().command()}</code></p>@endif
  @endif
  @if(view.result().isPresent())
    @template.web.table.differences(page, request.get(), view.result().get().diff())
  @endif
  <section id="versions" class="card">
    <header><h2>Versions <span class="muted">${Text.number(versions.held().size() + versions.replaced().size())}</span></h2><span class="muted">Held rows, and the table before each commit that is still kept</span></header>
    @if(versions.held().isEmpty() && versions.replaced().isEmpty())
      <p class="empty">No check holds rows back, and no replaced version is kept.</p>
    @else
      <div class="scroll"><table class="rows stacks">
        <tr><th>Version</th><th>By</th><th>When</th><th>What it did</th></tr>
        @for(var held : versions.held())
          <tr aria-current="${request.flatMap(DiffRequest::holder).map(name -> name.key()).equals(Optional.of(held.holder())) ? "true" : null}">
            <td class="nowrap"><a href="${Links.heldDiff(held.table(), held.holder())}" rel="nofollow">Held rows</a></td>
            <td class="nowrap">${held.holder().toString()}</td>
            <td></td>
            <td class="roomy wide muted">held back by a check</td>
          </tr>
        @endfor
        @for(var commit : view.commits().items())
          <tr aria-current="${request.flatMap(DiffRequest::before).equals(Optional.of(commit.commit())) ? "true" : null}">
            <td class="nowrap"><a href="${versions.link(commit)}" rel="nofollow">Before commit ${commit.commit()}</a></td>
            <td class="nowrap">${commit.author()} ${commit.bizdate().map(Bizdates::format).orElse("")}</td>
            <td class="nowrap muted">${page.times().minute(commit.committedAt())}</td>
            <td class="roomy wide muted">${commit.summary()}</td>
          </tr>
        @endfor
      </table></div>
      @template.web.part.paging(new Page(page.project(), Links.versions(table), page.access(), page.times()), view.commits())
    @endif
  </section>
`)
