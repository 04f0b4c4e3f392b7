@import dev.daybreak.app.web.history.RequestPage
@import dev.daybreak.app.web.page.Links
@import dev.daybreak.app.web.page.Page
@import dev.daybreak.app.web.page.Text
@import dev.daybreak.app.web.page.Times
@import dev.daybreak.project.text.Wording
@import dev.daybreak.scheduler.request.RequestState
@param Page page
@param RequestPage view
!{var row = view.row(); var request = row.view(); var coverage = view.coverage(); var progress = request.progress();}
@template.web.layout(page = page, title = row.title() + ": " + row.mark().label(), refresh = row.isActive() ? 2 : 10, content = @`
  <div class="heading">
    <div>
      <p class="eyebrow">@template.web.history.byline(page, request)</p>
      <h1><span>${row.title()}</span> @template.web.part.badge(row.mark())</h1>
    </div>
    <div class="buttons">
      @if(page.mayAct() && row.isActive())
        <a class="button" href="${Links.request(request.id())}/cancel">Stop…</a>
      @elseif(page.mayAct() && request.isResumable())
        <a class="button primary" href="${Links.request(request.id())}/resume">Resume…</a>
      @endif
    </div>
  </div>
  <section id="standing" class="card body">
    @if(!request.recorded())
      <p>There is no record of its instances.@if(request.isUnfinished()) An earlier version of Daybreak ended it, so it cannot be resumed. Start it again.@endif</p>
    @elseif(request.resumedAs().isPresent())
      <p>This is how far it came. <a href="${Links.request(request.resumedAs().get())}">No. ${request.resumedAs().get()}</a> has taken over the rest.</p>
    @else
      <p>
        <b>${view.verdict()}</b>
        @if(view.old() > 0)
          ${Wording.count(view.old(), "instance")} that it has not reached still ${view.old() == 1 ? "holds" : "hold"} old data.
        @endif
        @if(request.state() == RequestState.HELD_UP && progress.waiting() > 0)
          A server runs what is held up once the cause is mended.
        @endif
      </p>
    @endif
    @template.web.part.progress(row.tally(), row.words())
  </section>
  <div class="columns">
    <div class="stack">
      @if(!coverage.troubles().isEmpty())
        <section id="troubles" class="card">
          <header>
            <h2>What did not succeed</h2>
            @if(progress.failed() + progress.blocked() > coverage.troubles().size())
              <span class="muted">The first ${coverage.troubles().size()}</span>
            @endif
          </header>
          <ul class="items">
            @for(var trouble : coverage.troubles())
              <li>
                @template.web.part.symbol(RequestPage.mark(trouble))
                <div>
                  <a class="name" href="${Links.exactly(trouble.key())}">${trouble.key().task()}</a> <span class="muted">${Text.when(trouble.key())}</span>
                  @if(trouble.mended())<span class="tag">Has succeeded since</span>@endif
                  <p class="reason clamp">${trouble.reason()}</p>
                </div>
              </li>
            @endfor
          </ul>
        </section>
      @endif
      @if(!coverage.unreached().isEmpty() && request.resumedAs().isEmpty())
        <section id="unreached" class="card">
          <header><h2>Not reached${row.isActive() ? " yet" : ""}</h2></header>
          <div class="scroll tall" tabindex="0"><table class="rows">
            <tr><th>Task</th><th>Bizdates</th><th class="number">Instances</th><th class="number">Old data</th></tr>
            @for(var task : view.unreachedShown())
              <tr>
                <td class="breaks"><a href="${Links.task(task.task())}">${task.task()}</a></td>
                <td>${RequestPage.inRanges(task.bizdates())}@if(task.runSince() > 0) <span class="tag">${Text.number(task.runSince())} succeeded since</span>@endif</td>
                <td class="number">${Text.number(task.instances())}</td>
                <td class="number">${Text.number(task.old())}</td>
              </tr>
            @endfor
            @if(coverage.unreached().size() > view.unreachedShown().size())
              <tr><td colspan="4" class="muted">and ${Wording.count(coverage.unreached().size() - view.unreachedShown().size(), "more task")}</td></tr>
            @endif
          </table></div>
        </section>
      @endif
      @if(view.days().total() > 0)
        <section id="dates" class="card">
          <header><h2>By date</h2></header>
          <table class="rows">
            <tr><th>Bizdate</th><th>Status</th><th class="number">Done</th></tr>
            @for(var day : view.days().items())
              <tr>
                <td class="nowrap"><a href="${Links.with("/", "date", day.bizdate())}">${Times.date(day.bizdate())}</a>@if(view.isReplay(day)) <span class="tag" title="It builds on the dates that were asked for">Replay</span>@endif</td>
                <td>@template.web.part.badge(view.mark(day))</td>
                <td class="number">${Text.number(row.tally(day.progress()).done())} of ${Text.number(day.progress().total())}</td>
              </tr>
            @endfor
          </table>
          @template.web.part.paging(page, view.days())
        </section>
      @endif
    </div>
    <div class="stack">@template.web.history.asked(row)</div>
  </div>
`)
