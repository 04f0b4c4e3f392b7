@import dev.daybreak.app.web.graph.Drawing
@import dev.daybreak.app.web.page.Links
@import dev.daybreak.app.web.page.Page
@import dev.daybreak.app.web.table.column.ColumnRoutes
@import dev.daybreak.app.web.table.column.LineageChart.Passing
@import dev.daybreak.app.web.table.column.LineageNode
@import dev.daybreak.project.text.Wording
@import java.util.Locale
@param Page page
@param ColumnRoutes.View view
!{var lineage = view.lineage(); var chart = view.chart(); var drawing = chart.drawing();}
<section id="lineage" class="card">
  <header>
    <h2>Lineage</h2>
    @if(chart.has(Passing.VALUE))
      <nav class="switch" aria-label="What the graph follows">
        <a href="${page.without("filters")}" aria-current="${view.valuesOnly() ? "true" : null}">Values</a>
        <a href="${page.with("filters", "true")}" aria-current="${view.valuesOnly() ? null : "true"}">Values and filters</a>
      </nav>
    @endif
  </header>
  @if(lineage.size() == 0)
    <p class="empty">No script links this column to another.</p>
  @else
    <div class="canvas" tabindex="0" role="region" aria-label="Graph of columns">
      <svg width="${drawing.width()}" height="${drawing.height()}">
        @template.web.part.arrowhead()
        @for(var arrow : drawing.arrows())
          <path class="arrow passes-${chart.passing(arrow.link()).name().toLowerCase(Locale.ROOT)}" d="${arrow.path()}" marker-end="url(#arrow)"/>
        @endfor
        @for(var box : drawing.boxes())
          !{var node = chart.node(box);}
          <g transform="translate(${box.x()} ${box.y()})">
            <a class="box by-${node.map(LineageNode::use).orElse("value")}" href="${node.flatMap(found -> view.link(found.columns())).orElse(null)}" aria-current="${node.isEmpty() ? "true" : null}">
              <title>${node.map(found -> Wording.list(found.columns(), 12) + ": " + found.use()).orElse(view.table().name() + "." + view.column().name())}</title>
              <rect width="${box.width()}" height="${Drawing.BOX_HEIGHT}" rx="8"/>
              <text x="${box.width() / 2}" y="21.5" text-anchor="middle">${box.label()}</text>
            </a>
          </g>
        @endfor
      </svg>
    </div>
    <footer class="key">
      @if(chart.has(Passing.VALUE))<span class="passes-value">The value is computed from it</span>@endif
      @if(chart.has(Passing.FILTER))<span class="passes-filter">It only decides which rows there are</span>@endif
      @if(chart.has(Passing.ASSUMED))<span class="from-annotation">Assumed, where a script cannot be followed</span>@endif
    </footer>
    @if(!chart.isWhole() || !lineage.whole())
      <p id="left-out" class="remark muted">
        ${chart.isWhole() ? "" : "Only the nearest " + chart.boxes() + " are drawn."}
        ${lineage.whole() ? "The lists have them all." : "The lists have the nearest " + lineage.size() + ", and there are more."}
        A box leads on from its column, and <a href="${Links.with("/api/v1" + Links.table(view.table().name()) + "/lineage", "column", view.column().name())}">the whole lineage as JSON</a> leaves nothing out.
      </p>
    @endif
    <div class="charts lists">
      @template.web.table.reached(view, "Comes from", lineage.upstream())
      @template.web.table.reached(view, "Goes to", lineage.downstream())
    </div>
  @endif
</section>
