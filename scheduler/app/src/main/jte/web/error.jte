@import dev.daybreak.app.web.ErrorResponses
@import dev.daybreak.app.web.page.Page
@import dev.daybreak.app.web.page.Text
@param Page page
@param ErrorResponses.Failure view
@template.web.layout(page = page, title = view.status().getMessage(), content = @`
  <section class="card dialog">
    <p class="eyebrow">Error ${view.status().getCode()}</p>
    <h1>${view.status().getMessage()}</h1>
    <p class="reason">${Text.sentence(view.message())}</p>
    @if(!view.remedies().isEmpty())
      <div class="framed">@template.web.part.remedies(page, view.remedies())</div>
    @endif
    <div class="buttons"><a class="button" href="/">Go to the overview</a></div>
  </section>
`)
