@import dev.daybreak.app.web.home.CauseRow
@import dev.daybreak.app.web.page.Page
@import dev.daybreak.app.web.page.Paging
@import dev.daybreak.project.text.Wording
@param Page page
@param Paging<CauseRow> view
@template.web.layout(page = page, title = "Needs a person", refresh = 10, content = @`
  <div class="heading"><h1>Needs a person</h1></div>
  <section id="attention" class="card">
    <header><h2>${Wording.count(view.total(), "cause")}</h2><span class="muted">Baselines first, then what holds up most</span></header>
    @if(view.total() == 0)
      <p class="empty">No instance needs a person.</p>
    @else
      <ul class="items">
        @for(var row : view.items())
          @template.web.home.cause(page = page, row = row)
        @endfor
      </ul>
      @template.web.part.paging(page, view)
    @endif
  </section>
`)
