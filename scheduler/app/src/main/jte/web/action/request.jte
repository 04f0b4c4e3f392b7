@import dev.daybreak.app.web.action.RequestRoutes
@import dev.daybreak.app.web.page.Page
@import java.util.List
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
      @elseif(!given.asTyped("at").isEmpty())
        <label>Only the time <input name="at" value="${given.asTyped("at")}" placeholder="HH:MM; empty for the whole day" autocomplete="off"></label>
      @endif
      @template.web.action.option(given, "downstream", "With what depends on it")
      @template.web.action.option(given, "upstream", "With what it depends on")
      @template.web.action.option(given, "resume", "Only what has not succeeded, is stale, or was not reached")
      @template.web.action.option(given, "outdated", "And with that, what is outdated")
      <details open="${List.of("parallel", "param", "max_pt", "clock", "force", "append_again", "reload", "drop_edits", "early").stream().anyMatch(name -> !given.asTyped(name).isEmpty())}">
        <summary>More options</summary>
        <div class="check">
          <div class="fields">
            <label>At once <input type="number" name="parallel" min="1" value="${given.asTyped("parallel")}" placeholder="The slots"></label>
            <label>MAX_PT sees
              <select name="max_pt">
                <option value="">As configured</option>
                @for(var mode : List.of("bizdate", "latest"))
                  <option selected="${given.asTyped("max_pt").equals(mode)}">${mode}</option>
                @endfor
              </select>
            </label>
          </div>
          <label>The clock of a late run
            <select name="clock">
              <option value="">As configured</option>
              @for(var mode : List.of("scheduled", "real"))
                <option selected="${given.asTyped("clock").equals(mode)}">${mode}</option>
              @endfor
            </select>
          </label>
          <label>Variables <textarea name="param" rows="2" placeholder="name=value, one a line">${given.asTyped("param")}</textarea></label>
          @template.web.action.option(given, "force", "Publish even where an input is missing")
          @template.web.action.option(given, "append_again", "Add rows even where the earlier run’s cannot be taken back")
          @template.web.action.option(given, "reload", "Let a load that names no date replace a past date’s data")
          @template.web.action.option(given, "drop_edits", "Rerun from a table’s earlier version even if that loses changes made by hand")
          @template.web.action.option(given, "early", "Also dates and hours that have not come")
        </div>
      </details>
      <div class="buttons"><button id="plan" class="button ${view.planned().isEmpty() ? "primary" : ""}">Show the plan</button></div>
    </form>
    <section id="outline" class="card">
      <header><h2>Plan</h2></header>
      @if(view.planned().isPresent())
        @template.web.action.plan(view.planned().get(), view.rerun().isPresent() ? "Rerun" : "Start the backfill")
      @elseif(view.refusal().isEmpty())
        <p class="empty">Choose the dates to see what would run. Nothing starts until you confirm it.</p>
      @else
        <div class="body"><p class="note failed" role="alert">${view.refusal()}</p></div>
      @endif
    </section>
  </div>
`)
