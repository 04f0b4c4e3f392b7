@import dev.daybreak.app.web.home.HomeRoutes
@import dev.daybreak.app.web.page.Links
@import dev.daybreak.app.web.page.Page
@import dev.daybreak.app.web.page.Times
@import dev.daybreak.project.calendar.Bizdates
@param Page page
@param HomeRoutes.View view
!{var headline = view.headline();}
@template.web.layout(page = page, title = headline.verdict(), refresh = 5, content = @`
  <section id="verdict" class="card verdict ${headline.mark().tone()}">
    <div class="verdict-top">
      <p class="eyebrow">Bizdate ${Bizdates.format(view.dates().date())} · ${Times.date(view.dates().date())}</p>
      @template.web.part.dates(page = page, dates = view.dates())
    </div>
    <div class="verdict-line">
      @template.web.part.symbol(headline.mark())
      <div>
        <h1 aria-live="polite">${headline.verdict()}@if(!headline.detail().isEmpty()): <span>${headline.detail()}.</span>@else.@endif</h1>
        @if(headline.why().isPresent())
          !{var why = headline.why().get();}
          <p id="leading-cause" class="clamp"><a href="${why.link()}">Why</a>: ${why.words()}</p>
        @endif
        @if(view.elsewhere().isPresent())
          !{var other = view.elsewhere().get().first().key().bizdate();}
          <p id="other-date">Another date needs a person: <a href="${Links.with("/", "date", other)}">${Bizdates.format(other)}</a>.</p>
        @endif
      </div>
    </div>
    @if(view.tally().total() > 0)
      @template.web.part.progress(view.tally())
    @endif
  </section>
  <div class="columns">
    <div class="stack">
      @template.web.home.attention(page, view.attention())
      @template.web.home.grid(page, view.grid(), view.dates())
    </div>
    <div class="stack">
      @template.web.home.baselines(page, view.baselines())
      @template.web.home.health(page, view.health())
    </div>
  </div>
`)
