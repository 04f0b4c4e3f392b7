@import dev.daybreak.app.web.page.Links
@import dev.daybreak.app.web.page.Mark
@import dev.daybreak.app.web.page.Page
@import dev.daybreak.app.web.page.Text
@import dev.daybreak.app.web.task.InstanceRoutes
@import dev.daybreak.app.web.task.TaskRoutes
@import dev.daybreak.project.task.Task
@import dev.daybreak.project.text.Wording
@param Page page
@param TaskRoutes.View view
!{var task = view.task(); var options = task.options();}
@template.web.layout(page = page, title = task.name(), refresh = 10, content = @`
  <div class="heading">
    <div>
      <p class="eyebrow">Task</p>
      <h1>${task.name()} @if(view.paused())@template.web.part.badge(Mark.PAUSED)@endif</h1>
    </div>
    <div class="buttons">
      <a class="button" href="${Links.graph(task.name(), view.today())}">Show in graph</a>
      @if(page.mayAct())
        <a class="button" href="${Links.task(task.name())}/${view.paused() ? "resume" : "pause"}">${view.paused() ? "Resume" : "Pause"}…</a>
        <a class="button" href="${Links.with("/backfills/new", "task", task.name())}">Backfill…</a>
      @endif
    </div>
  </div>
  @if(!view.outdated().isEmpty())
    <div id="outdated" class="note ${InstanceRoutes.OUTDATED.tone()}">
      <p>Outdated: ${view.outdated().size()} of its latest runs. Its script, or something that it uses, is not what they ran with.</p>
      @if(page.mayAct())
        <p><a href="${view.rerunOutdated()}">Rerun what is outdated…</a></p>
      @endif
    </div>
  @endif
  <div class="columns">
    <div class="stack">
      <section id="durations" class="card">
        <header>
          <h2>Duration</h2>
          @if(view.median().isPresent())
            <span class="muted">Median ${Wording.duration(view.median().get())} over ${Wording.count(view.durations().dots().size(), "run")}</span>
          @endif
        </header>
        @if(view.median().isPresent())
          <div class="body">@template.web.part.chart(view.durations())</div>
        @else
          <p class="empty">It has not finished a run yet.</p>
        @endif
      </section>
      <section id="script" class="card">
        <header><h2>Script</h2><span class="muted mono">${task.path()}</span></header>
        @template.web.task.listing(view.listing())
      </section>
    </div>
    <div class="stack">
      <section class="card">
        <header><h2>Settings</h2></header>
        <dl class="facts">
          <dt>Schedule</dt><dd>${task.schedule().toString()}@if(task.dependsOnPast())<p class="muted">after its previous instance</p>@endif@for(var other : options.previousCycles())<p class="muted">after the previous cycle of ${other.text()}</p>@endfor</dd>
          <dt>Owner</dt><dd>${options.owners().isEmpty() ? "nobody" : String.join(", ", options.owners())}</dd>
          <dt>Runs on</dt><dd>${task.kind() == Task.Kind.SQL ? options.engine() : Text.label(task.kind())}</dd>
          <dt>Priority</dt><dd>${view.priority()}</dd>
          <dt>Retries</dt><dd>${options.retries() == 0 ? "none" : options.retries() + ", " + Wording.duration(options.retryDelay()) + " apart"}</dd>
          <dt>Timeout</dt><dd>${options.timeout().map(Wording::duration).orElse("none")}</dd>
          @template.web.task.tables("Reads", task.tables().inputs())
          @template.web.task.tables("Writes", task.tables().outputs())
        </dl>
      </section>
      @if(!view.latest().isEmpty())
        <section class="card">
          <header><h2>Latest runs</h2></header>
          <ul class="items compact">
            @for(var run : view.latest())
              <li>@template.web.part.symbol(view.outdated().contains(run.key()) ? InstanceRoutes.OUTDATED : Mark.of(run.status()))<a href="${Links.instance(run.key())}">${Text.when(run.key())}</a><span class="muted end">${run.duration().map(Wording::duration).orElse("")}</span></li>
            @endfor
          </ul>
        </section>
      @endif
      @template.web.part.neighbours("Needs", view.parents())
      @template.web.part.neighbours("Needed by", view.children())
      @template.web.task.audit(page, view.audit())
    </div>
  </div>
`)
