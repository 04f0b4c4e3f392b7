@import dev.daybreak.app.web.action.DayTimes
@import dev.daybreak.app.web.action.RequestRoutes
@import dev.daybreak.app.web.page.Page
@param Page page
@param RequestRoutes.View view
!{var given = view.given(); var title = view.rerun().map(key -> "Rerun " + key).orElse("New backfill");}
@template.web.layout(page = page, title = title, content = @`
  <div class="heading"><h1>${title}</h1></div>
  <div class="columns form-first">
    <form id="choices" class="card body" method="get" data-replans>
      @if(view.rerun().isEmpty())
        <label>Tasks <input name="task" value="${given.asTyped("task")}" placeholder="Names or globs; empty for all" autocomplete="off"></label>
        <div class="fields">
          <label>From <input type="date" name="from" value="${given.asTypedDate("from")}"></label>
          <label>To <input type="date" name="to" value="${given.asTypedDate("to")}"></label>
        </div>
        <label>Or the last days <input type="number" name="days" min="1" value="${given.asTyped("days")}" placeholder="How many, ending yesterday"></label>
      @elseif(view.times().isPresent())
        @template.web.action.times(view.times().get())
      @endif
      @template.web.action.option(given, "downstream", "With what depends on it")
      @template.web.action.option(given, "upstream", "With what it depends on")
      @if(view.times().filter(times -> times.which() != DayTimes.Which.ONE).isEmpty())
        @template.web.action.option(given, "resume", "Only what has not succeeded, is stale, or was not reached")
      @endif
      @template.web.action.more(given)
      <div class="buttons"><button id="plan" class="button ${view.planned().isEmpty() ? "primary" : ""}">Show the plan</button></div>
    </form>
    <section id="outline" class="card">
      <header><h2>Plan</h2></header>
      @if(view.planned().isPresent())
        @template.web.action.plan(page, view.planned().get(), view.rerun().isPresent() ? "Rerun" : "Start the backfill")
      @elseif(view.refusal().isEmpty())
        <p class="empty">Choose the dates to see what would run. Nothing starts until you confirm it.</p>
      @else
        <div class="body"><p class="note failed" role="alert">${view.refusal()}</p></div>
        @template.web.part.remedies(page, view.remedies())
      @endif
    </section>
  </div>
`)
