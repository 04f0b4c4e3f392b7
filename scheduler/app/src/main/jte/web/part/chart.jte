@import dev.daybreak.app.web.chart.Chart
@import dev.daybreak.app.web.page.Text
@param Chart chart
<figure class="chart">
  <svg class="plot" role="group" aria-label="${chart.description()}">
    <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
      @for(var shape : chart.shapes())
        <path class="${shape.kind()}" d="${shape.path()}"/>
      @endfor
    </svg>
    @for(var level : chart.levels())
      <line class="level" x2="100%" y1="${Text.percent(level.at())}" y2="${Text.percent(level.at())}"/>
      <text x="-8" y="${Text.percent(level.at())}" dy="4" text-anchor="end">${level.label()}</text>
    @endfor
    @for(var date : chart.dates())
      <text x="${Text.percent(date.at())}" y="100%" dy="20" text-anchor="middle">${date.label()}</text>
    @endfor
    !{var column = 1.0 / chart.dots().size();}
    @for(var dot : chart.dots())
      <a class="dot ${dot.point().mark().tone()}" href="${dot.point().link()}" tabindex="${dot.isPlain() ? -1 : 0}">
        <title>${dot.point().tooltip()}</title>
        <rect x="${Text.percent(dot.x() - column / 2)}" width="${Text.percent(column)}" height="100%"/>
        @if(dot.isPlain())
          <circle class="plain" cx="${Text.percent(dot.x())}" cy="${Text.percent(dot.y())}" r="2.5"/>
        @else
          <svg x="${Text.percent(dot.x())}" y="${Text.percent(dot.y())}"><circle r="9"/><use class="icon" href="#i-${dot.point().mark().tone()}" x="-6" y="-6" width="12" height="12"/></svg>
        @endif
      </a>
    @endfor
  </svg>
  @if(chart.has("range"))
    <figcaption class="key"><span class="range">From the 5th to the 95th percentile</span></figcaption>
  @endif
  @if(chart.has("expected"))
    <figcaption class="key">
      <span class="expected">Passes</span>
      @if(chart.has("warn-limit"))<span class="warn-limit">Warns beyond</span>@endif
      @if(chart.has("block-limit"))<span class="block-limit">Blocks beyond</span>@endif
    </figcaption>
  @endif
</figure>
