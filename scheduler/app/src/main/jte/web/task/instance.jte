@import com.google.common.collect.Lists
@import dev.daybreak.app.web.action.InstanceAction
@import dev.daybreak.app.web.page.Links
@import dev.daybreak.app.web.page.Mark
@import dev.daybreak.app.web.page.Page
@import dev.daybreak.app.web.page.Text
@import dev.daybreak.app.web.page.Times
@import dev.daybreak.app.web.task.InstanceRoutes
@import dev.daybreak.scheduler.instance.InstanceState
@import dev.daybreak.scheduler.overview.Status
@param Page page
@param InstanceRoutes.View view
!{var instance = view.instance(); var key = instance.key(); var times = page.times();}
!{var moving = instance.state() == InstanceState.RUNNING || (instance.state() == InstanceState.WAITING && !instance.stuck());}
@template.web.layout(page = page, title = key + ": " + view.mark().label(), refresh = moving ? 2 : 5, content = @`
  <div class="heading">
    <div>
      <p class="eyebrow">Instance of <a href="${Links.with("/", "date", key.bizdate())}">${Times.date(key.bizdate())}</a></p>
      <h1><span><a class="name" href="${view.task().isPresent() ? Links.task(key.task()) : null}">${key.task()}</a> <span class="muted">${Text.when(key)}</span></span> @template.web.part.badge(view.mark()) @if(instance.outdated())@template.web.part.badge(InstanceRoutes.OUTDATED)@endif</h1>
    </div>
    <div class="buttons">
      @if(view.task().isPresent())
        <a class="button" href="${Links.graph(key.task(), key.bizdate())}">Show in graph</a>
      @endif
      @if(page.mayAct())
        @if(view.task().isPresent())
          <a class="button" href="${Links.rerun(key)}">Rerun…</a>
        @endif
        @for(var action : InstanceAction.offeredFor(instance))
          <a class="button" href="${Links.action(key, action.command())}">${action.label()}…</a>
        @endfor
      @endif
    </div>
  </div>
  @if(view.sameDay().size() > 1)
    <nav class="slots" aria-label="The day’s instances">
      @for(var run : view.sameDay())
        !{var mark = Mark.of(run.status());}
        <a class="badge ${mark.tone()}" href="${Links.exactly(run.key())}" title="${mark.label()}" aria-current="${run.key().equals(key) ? "page" : null}">@template.web.part.icon(mark.tone())${run.key().slot().toString()}</a>
      @endfor
    </nav>
  @endif
  @if(!instance.reason().isEmpty())
    <div id="reason" class="note ${instance.outdated() ? InstanceRoutes.OUTDATED.tone() : view.mark().tone()}">
      <p class="reason">${view.reason()}</p>
      @if(instance.rootCause().isPresent())
        <p><a href="${Links.instance(instance.rootCause().get())}">Go to ${instance.rootCause().get().toString()}</a></p>
      @endif
      @if(!view.held().isEmpty())
        <p id="held" class="links">
          @for(var table : view.held())
            <a href="${Links.heldDiff(table, key)}">Compare the held rows of ${table.toString()}</a>
          @endfor
        </p>
      @endif
    </div>
  @endif
  @if(instance.state() == InstanceState.SUCCEEDED && view.diagnosis().refusedAt().isPresent())
    <p id="refused" class="note warned reason"><b>A rerun was refused at ${times.minute(view.diagnosis().refusedAt().get())}:</b> ${view.diagnosis().refusal().get().reason()}. What it had published is as it was.</p>
  @endif

  <div class="columns">
    <div class="stack">
      @if(view.changes().isPresent())
        @template.web.task.changes(view.changes().get())
      @endif
      @template.web.task.diagnosis(page, view.diagnosis())
      @if(!view.checks().detailed().isEmpty())
        @template.web.task.checks(view.name(), instance.state(), view.checks(), view.origins())
      @endif
      @template.web.task.attempt(view)
      @if(view.checks().detailed().isEmpty() && view.checks().total() > 0)
        @template.web.task.checks(view.name(), instance.state(), view.checks(), view.origins())
      @endif
    </div>
    <div class="stack">
      @template.web.task.alerts(page, view.alerts())
      <section id="attempts" class="card">
        <header><h2>Attempts <span class="muted">${view.attempts().size()}</span></h2><span class="muted">Due ${times.minute(instance.scheduledAt())}</span></header>
        @if(view.attempts().isEmpty())
          <p class="empty">It has not started.</p>
        @endif
        <ul class="items">
          @for(var attempt : Lists.reverse(view.attempts()))
            !{var mark = InstanceRoutes.View.mark(attempt);}
            <li aria-current="${view.attempts().size() > 1 && view.attempt().get().id() == attempt.id() ? "true" : null}">
              @template.web.part.symbol(mark)
              <div>
                <a class="name" href="${Links.with(Links.exactly(key), "attempt", attempt.number())}">Attempt ${attempt.number()}</a>
                <span class="muted">${mark.label()} · ${times.elapsed(attempt.startedAt(), attempt.finishedAt())}</span>
                <p class="muted" title="On ${attempt.node()}">Started ${times.second(attempt.startedAt())}</p>
              </div>
            </li>
          @endfor
        </ul>
      </section>
      @template.web.part.neighbours("Needs", view.parents())
      @if(!view.heldUp().isEmpty())
        <section id="held-up" class="card">
          <header><h2>Holds up <span class="muted">${Text.number(view.heldUp().size())}</span></h2></header>
          <ul class="items compact">
            !{var listed = view.heldUp().stream().limit(15).toList();}
            @for(var held : listed)
              <li>@template.web.part.symbol(Mark.of(instance.state().needsAPerson() || instance.stuck() ? Status.HELD_UP : Status.WAITING))<a href="${Links.instance(held)}">${held.task()}</a><span class="muted end">${Text.when(held).equals(Text.when(key)) ? "" : Text.when(held)}</span></li>
            @endfor
            @if(view.heldUp().size() > listed.size())
              <li class="muted">and ${Text.number(view.heldUp().size() - listed.size())} more</li>
            @endif
          </ul>
        </section>
      @endif
      @template.web.task.audit(page, view.audit())
    </div>
  </div>
`)
