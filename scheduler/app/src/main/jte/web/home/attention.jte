@import dev.daybreak.app.web.home.Attention
@import dev.daybreak.app.web.page.Links
@import dev.daybreak.app.web.page.Mark
@import dev.daybreak.app.web.page.Page
@import dev.daybreak.app.web.page.Text
@import dev.daybreak.project.text.Wording
@import dev.daybreak.scheduler.overview.Status
@param Page page
@param Attention attention
@if(!attention.isEmpty())
  <section id="attention" class="card">
    <header><h2>Needs a person</h2>@if(!attention.causes().isEmpty())<span class="muted">@if(attention.failedOrBlocked() > 0)${Text.number(attention.failedOrBlocked())} failed or blocked · @endif${Wording.count(attention.causes().size(), "cause")}@if(attention.causes().size() > 1), the most urgent first@endif</span>@endif</header>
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
      @for(var row : attention.listed())
        @template.web.home.cause(page = page, row = row)
      @endfor
      !{int more = attention.causes().size() - attention.listed().size();}
      @if(more > 0)
        <li id="more-causes"><div><a href="${Links.with("/causes", "date", attention.causes().get(0).shown())}">${Wording.count(more, "more cause")}</a></div></li>
      @endif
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
