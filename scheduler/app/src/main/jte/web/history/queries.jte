@import dev.daybreak.app.web.page.Page
@import dev.daybreak.app.web.query.QueryLogRoutes
@param Page page
@param QueryLogRoutes.View view
@template.web.layout(page = page, title = "Queries", refresh = 10, content = @`
  <div class="heading">
    <div><p class="eyebrow">Who queried or downloaded what</p><h1>Audit trail</h1></div>
    @template.web.history.trails(queries = true)
  </div>
  <section class="card">
    @if(view.rows().isEmpty())
      <p class="empty">Nobody has run a query.</p>
    @endif
    <ul class="items">
      @for(var row : view.rows())
        <li class="split">
          <div>
            @template.web.part.badge(row.mark())
            <b>${row.entry().asked().actor()}</b>
            <span class="muted">from ${row.entry().asked().address()}, ${page.times().second(row.entry().at())}</span>
            <p class="reason">${row.summary()}</p>
          </div>
          <pre class="statement">${row.sql()}</pre>
        </li>
      @endfor
    </ul>
    @if(!view.newest() || view.older().isPresent())
      <nav class="paging" aria-label="Pages">
        <a class="button" href="${view.newest() ? null : page.without("before")}">Newest</a>
        <a class="button" href="${view.older().map(id -> page.with("before", id)).orElse(null)}">Older</a>
      </nav>
    @endif
  </section>
`)
