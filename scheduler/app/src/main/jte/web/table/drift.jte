@import dev.daybreak.app.web.page.Page
@import dev.daybreak.app.web.page.Text
@import dev.daybreak.app.web.table.column.ColumnRoutes
@import dev.daybreak.project.text.Wording
@param Page page
@param ColumnRoutes.View view
!{var drift = view.drift(); var troubled = drift.troubled();}
<section id="drift" class="card">
  <header>
    <h2>Drift @if(!drift.runs().isEmpty())<span class="muted">${Wording.count(drift.runs().size(), "run")} of ${view.writer()}</span>@endif</h2>
    @if(view.writers().size() > 1)
      <form class="filters" method="get" action="#drift" data-submit-on-change>
        <input type="hidden" name="filters" value="${String.valueOf(!view.valuesOnly())}">
        <select name="task" aria-label="Writer">@for(var writer : view.writers())<option selected="${writer.equals(view.writer())}">${writer}</option>@endfor</select>
        <button class="button">Show</button>
      </form>
    @elseif(drift.isSampled())
      <span class="muted">From a sample of each run's rows</span>
    @endif
  </header>
  @if(drift.runs().isEmpty())
    <p class="empty">Nothing is measured of this column. Drift follows the dated tables that SQL tasks write, apart from partition keys and columns with <code>allow_drift</code>.</p>
  @else
    @if(!troubled.isEmpty())
      <ul id="drifted" class="items standings scroll short">
        @for(var run : troubled)
          <li>
            @template.web.part.badge(run.mark())
            <div>
              <a class="name" href="${run.link()}">${Text.when(run.key())}</a>
              @for(var problem : run.problems())<p>${problem.finding().message()}</p>@endfor
            </div>
          </li>
        @endfor
      </ul>
    @endif
    <div class="charts small">
      @for(var figure : drift.figures())
        <article class="check">
          <div class="heading"><h3>${figure.title()}</h3><span class="muted nowrap" title="In the latest run">${figure.latest()}</span></div>
          @template.web.part.chart(figure.chart())
        </article>
      @endfor
    </div>
  @endif
</section>
