@import dev.daybreak.app.web.page.Links
@import dev.daybreak.app.web.page.Page
@import dev.daybreak.app.web.page.Text
@import dev.daybreak.app.web.table.TableRoutes
@import dev.daybreak.project.text.Wording
@param Page page
@param TableRoutes.Index view
!{var mostColumns = 4;}
@template.web.layout(page = page, title = "Tables", refresh = 30, content = @`
  <div class="heading">
    <div><p class="eyebrow">In the warehouse, or named by a script</p><h1>Tables <span class="muted">${Text.number(view.matches().total())}</span></h1></div>
    <form class="filters" method="get" role="search" data-live-form>
      <input id="search" class="long" type="search" name="q" value="${view.typed()}" placeholder="Search names, columns and comments" aria-label="Search names, columns and comments" autocomplete="off">
    </form>
  </div>
  <section class="card">
    @if(view.matches().items().isEmpty())
      <p class="empty">${view.words().words().isEmpty() ? "No script names a table yet." : "No table has all of these words in its name, columns or comments."}</p>
    @else
      <ul id="tables" class="items">
        @for(var match : view.matches().items())
          !{var table = match.table(); var freshness = view.freshness().of(table); var verdict = freshness.verdict();}
          <li class="split found">
            <div>
              <a class="name" href="${Links.table(table.name())}">@template.web.table.marked(view.words(), table.name().toString())</a>
              @template.web.table.kind(table)
              @if(!table.comment().isEmpty())<p class="muted">@template.web.table.marked(view.words(), table.comment())</p>@endif
              @if(!match.columns().isEmpty())
                <p class="links matches">
                  @for(var column : match.columns().stream().limit(mostColumns).toList())
                    <span><a class="mono" href="${Links.column(table.name(), column.name())}">@template.web.table.marked(view.words(), column.name())</a> <span class="muted">@template.web.table.marked(view.words(), column.comment())</span></span>
                  @endfor
                  @if(match.columns().size() > mostColumns)<span class="muted">and ${Wording.count(match.columns().size() - mostColumns, "more column")}</span>@endif
                </p>
              @endif
            </div>
            <div>
              <div class="standing">
                <a href="${verdict.link().orElse(null)}" title="${verdict.why()}">@template.web.part.badge(verdict.state().mark())</a>
                @if(freshness.latest().isPresent())
                  !{var latest = freshness.latest().get();}
                  <span class="muted">${latest.what().isEmpty() ? "Published" : latest.what() + ", published"} ${page.times().minute(latest.publishedAt())}</span>
                @endif
                @if(!freshness.held().isEmpty())<a class="tag" href="${Links.versions(table.name())}">Held rows wait</a>@endif
              </div>
              @if(verdict.state().needsExplaining())<p class="muted clamp">${verdict.why()}</p>@endif
            </div>
          </li>
        @endfor
      </ul>
      @template.web.part.paging(page, view.matches())
    @endif
  </section>
`)
