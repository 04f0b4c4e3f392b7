@import dev.daybreak.app.web.history.RequestRow
@import dev.daybreak.app.web.page.Links
@import dev.daybreak.app.web.page.Page
@import java.util.List
@param Page page
@param List<RequestRow> view
@template.web.layout(page = page, title = "Backfills", refresh = view.stream().anyMatch(RequestRow::isActive) ? 2 : 10, content = @`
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
            <a class="name" href="${Links.request(request.id())}">${row.title()}</a>
            @template.web.part.badge(row.mark())
            <p class="muted">@template.web.history.byline(page, request)</p>
            <p class="clamp"><code class="command">${row.command()}</code></p>
          </div>
          <div class="check">
            @template.web.part.progress(row.tally(), row.words())
            @if(page.mayAct() && row.isActive())
              <p><a class="button" href="${Links.request(request.id())}/cancel">Stop…</a></p>
            @elseif(page.mayAct() && request.isResumable())
              <p><a class="button" href="${Links.request(request.id())}/resume">Resume…</a></p>
            @endif
          </div>
        </li>
      @endfor
    </ul>
  </section>
`)
