@import dev.daybreak.app.web.page.Mark
@import dev.daybreak.app.web.page.Page
@import dev.daybreak.project.text.Wording
@import dev.daybreak.scheduler.node.SchedulerHealth
@import dev.daybreak.scheduler.overview.Status
@param Page page
@param SchedulerHealth health
<section id="health" class="card">
  <header>
    <h2>Scheduler</h2>
    @template.web.part.badge(health.healthy() ? Mark.of(Status.SUCCEEDED).called("Healthy") : Mark.of(Status.FAILED).called(!health.creating() ? "Not creating instances" : health.canStartTasks() ? "A loop has died" : "Not starting tasks"))
  </header>
  <dl class="facts">
    <dt>Last checked</dt><dd>${health.reconciledAt().map(page.times()::second).orElse("never")}</dd>
    <dt>Time zone</dt><dd>${page.times().zone().getId()}</dd>
    @if(!health.deadLoops().isEmpty())
      <dt>Dead loops</dt><dd><p class="note failed">${String.join(", ", health.deadLoops())}</p></dd>
    @endif
    @for(var server : health.servers())
      <dt>Server</dt>
      <dd>
        ${server.name()}
        <p class="muted">${Wording.count(server.slots(), "slot")}, up since ${page.times().minute(server.startedAt())}</p>
        @if(server.hindrance().isPresent())
          <p class="note failed">${server.hindrance().get()}</p>
        @endif
      </dd>
    @endfor
  </dl>
</section>
<section id="legend" class="card">
  <header><h2>Symbols</h2></header>
  <ul class="legend">
    @for(var status : Status.values())
      <li>@template.web.part.symbol(Mark.of(status)) ${Mark.of(status).label()}</li>
    @endfor
  </ul>
</section>
