@import dev.daybreak.app.web.action.ResumeRoutes
@import dev.daybreak.app.web.history.RequestRow
@import dev.daybreak.app.web.page.Links
@import dev.daybreak.app.web.page.Page
@import dev.daybreak.app.web.page.Text
@param Page page
@param ResumeRoutes.View view
!{var stopped = view.stopped(); var title = "Resume " + stopped.name();}
@template.web.layout(page = page, title = title, content = @`
  <div class="heading"><h1>${title}</h1></div>
  <div class="columns form-first">
    <div class="stack">
      <form id="choices" class="card body" method="get" data-replans>
        <p>It runs what is left, just as it was asked for. What it has finished stays, unless that has become stale.</p>
        <label><input type="checkbox" name="outdated" value="true" checked="${view.continuation().outdated()}">Also rerun what it finished, if that is now outdated</label>
        <div class="buttons">
          <button id="plan" class="button">Show the plan</button>
          <a class="button" href="${Links.request(stopped.resumedAs().orElse(stopped.id()))}">Go back</a>
        </div>
      </form>
      @template.web.history.asked(new RequestRow(stopped))
    </div>
    <section id="outline" class="card">
      <header><h2>Plan</h2></header>
      @if(view.planned().isPresent())
        @template.web.action.plan(page, view.planned().get(), "Resume", view.continuation())
      @else
        <div class="body"><p class="note failed" role="alert">${Text.sentence(view.refusal())}</p></div>
      @endif
    </section>
  </div>
`)
