@import dev.daybreak.app.web.history.RequestRow
@import dev.daybreak.app.web.page.Links
@import dev.daybreak.app.web.page.Page
@import dev.daybreak.project.text.ShellWords
@import dev.daybreak.scheduler.request.RequestState
@import java.util.List
@param Page page
@param List<RequestRow> view
@template.web.layout(page = page, title = "Backfills", refresh = view.stream().anyMatch(row -> row.view().state() == RequestState.ACTIVE) ? 2 : 10, content = @`
  <div class="heading">
    <div><p class="eyebrow">From this page and from the command line</p><h1>Backfills and runs</h1></div>
    @if(page.mayAct())
      <a class="button primary" href="/backfills/new">New backfill…</a>
    @endif
  </div>
  <section class="card">
    @if(view.isEmpty())
      <p class="empty">Nobody has started a run or a backfill.</p>
    @endif
    <ul class="items">
      @for(var row : view)
        !{var request = row.view();}
        <li id="request-${request.id()}" class="split">
          <div>
            <a class="name" href="${Links.with("/", "date", request.request().to())}">${row.title()}</a>
            @template.web.part.badge(row.mark())
            <p class="muted">No. ${request.id()} by ${request.requestedBy()} · ${page.times().minute(request.createdAt())} · ${page.times().elapsed(request.createdAt(), request.finishedAt())}</p>
            <p><code class="command">${ShellWords.daybreak(request.request().arguments())}</code></p>
          </div>
          <div class="check">
            @template.web.part.progress(row.tally())
            @if(page.mayAct() && request.state() == RequestState.ACTIVE)
              <p><a class="button" href="/backfills/${request.id()}/cancel">Stop…</a></p>
            @endif
          </div>
        </li>
      @endfor
    </ul>
  </section>
`)
