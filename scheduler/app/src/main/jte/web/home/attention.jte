@import dev.daybreak.app.web.home.Attention
@import dev.daybreak.app.web.page.Links
@import dev.daybreak.app.web.page.Mark
@import dev.daybreak.app.web.page.Page
@import dev.daybreak.app.web.page.Text
@import dev.daybreak.project.text.Wording
@import dev.daybreak.scheduler.instance.InstanceState
@import dev.daybreak.scheduler.overview.Status
@param Page page
@param Attention attention
@if(!attention.isEmpty())
  <section id="attention" class="card">
    <header><h2>Needs a person</h2><span class="muted">Root causes first</span></header>
    <ul class="items">
      @if(!attention.projectErrors().isEmpty())
        <li>
          @template.web.part.symbol(Mark.of(Status.FAILED))
          <div>
            <b>The project’s files have errors</b> <span class="muted">The last valid version keeps running.</span>
            @for(var problem : attention.projectErrors().stream().limit(5).toList())
              <p class="mono">${problem.toString()}</p>
            @endfor
          </div>
        </li>
      @endif
      @for(var cause : attention.causes())
        !{var key = cause.instance().key();}
        <li>
          @template.web.part.symbol(cause.mark())
          <div>
            <a class="name" href="${Links.instance(key)}">${key.toString()}</a>
            <span class="muted">${cause.mark().label()}@if(cause.holdsUp() > 0) · holds up ${Wording.count(cause.holdsUp(), "instance")}@endif @if(!cause.owners().isEmpty()) · ${Wording.list(cause.owners(), 2)}@endif</span>
            <p class="clamp">${cause.instance().reason()}</p>
          </div>
          @if(page.mayAct())
            <div class="buttons">
              @if(cause.instance().state() == InstanceState.BLOCKED)
                <a class="button" href="${Links.action(key, "approve")}">Approve…</a>
              @endif
              <a class="button" href="${Links.rerun(key)}">Rerun…</a>
            </div>
          @endif
        </li>
      @endfor
      @if(attention.moreCauses() > 0)
        <li class="muted"><div>${Text.number(attention.moreCauses())} more: filter the grid by <a href="${page.with("status", "failed")}#grid">failed</a> or <a href="${page.with("status", "blocked")}#grid">blocked</a>.</div></li>
      @endif
      @for(var instance : attention.awaitingInput())
        <li>
          @template.web.part.symbol(Mark.of(Status.WAITING))
          <div><a class="name" href="${Links.instance(instance.key())}">${instance.key().toString()}</a><p class="clamp">${instance.reason()}</p></div>
        </li>
      @endfor
      @if(!attention.paused().isEmpty())
        <li>
          @template.web.part.symbol(Mark.PAUSED)
          <div>
            <b>${Wording.count(attention.paused().size(), "task")} paused</b>
            <p class="links">@for(var task : attention.paused().stream().limit(20).toList())<a href="${Links.task(task)}">${task}</a> @endfor</p>
          </div>
        </li>
      @endif
      @if(!attention.stale().isEmpty())
        <li>
          @template.web.part.symbol(Mark.of(Status.STALE))
          <div>
            <b>${Wording.count(attention.stale().size(), "stale instance")}</b> <span class="muted">What they read has been rewritten since.</span>
            <p class="links">@for(var key : attention.stale().stream().limit(3).toList())<a href="${Links.instance(key)}">${key.toString()}</a> @endfor</p>
          </div>
          @if(page.mayAct())
            <div class="buttons"><a class="button" href="${attention.refreshStale()}">Recompute…</a></div>
          @endif
        </li>
      @endif
      @if(attention.undelivered() > 0)
        <li>
          @template.web.part.symbol(Mark.of(Status.WARNED))
          <div><a class="name" href="/alerts?undelivered=true">${Wording.count(attention.undelivered(), "alert")} could not be delivered</a></div>
        </li>
      @endif
    </ul>
  </section>
@endif
