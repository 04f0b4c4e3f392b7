@import dev.daybreak.app.web.graph.Drawing
@import dev.daybreak.app.web.graph.GraphRoutes
@import dev.daybreak.app.web.page.Links
@import dev.daybreak.app.web.page.Page
@import dev.daybreak.app.web.page.Times
@import dev.daybreak.project.calendar.Bizdates
@import dev.daybreak.project.text.Wording
@param Page page
@param GraphRoutes.View view
!{var drawing = view.drawing(); var date = view.dates().date();}
@template.web.layout(page = page, title = "Graph", refresh = 5, content = @`
  <div class="heading">
    <div><p class="eyebrow">Bizdate ${Bizdates.format(date)} · ${Times.date(date)}</p><h1>Graph</h1></div>
    @template.web.part.dates(page = page, dates = view.dates(), task = view.centre())
  </div>
  <section class="card">
    <header>
      <h2>
        @if(view.centre().isEmpty())
          All tasks <span class="muted">${drawing.boxes().size()}</span>
        @else
          Around ${view.centre()} <span class="muted">${drawing.boxes().size()} of ${Wording.count(view.graph().order().size(), "task")}</span>
        @endif
      </h2>
      <form class="filters" method="get" role="search">
        <input type="hidden" name="date" value="${view.dates().isToday() ? "" : Bizdates.format(date)}">
        <input id="search" type="search" name="task" list="tasks" placeholder="Centre on a task" aria-label="Centre on a task" autocomplete="off">
        <datalist id="tasks">@for(var task : view.graph().order())<option value="${task}"></option>@endfor</datalist>
        @if(!view.centre().isEmpty() && view.fitsWhole())
          <a class="button" href="${page.without("task")}">Show all</a>
        @endif
      </form>
    </header>
    <div class="canvas" tabindex="0" role="region" aria-label="Graph of tasks">
      <svg width="${drawing.width()}" height="${drawing.height()}">
        @template.web.part.arrowhead()
        @for(var arrow : drawing.arrows())
          !{var link = arrow.link();}
          <path class="arrow ${link.annotated() ? "annotated" : ""} ${link.parent().equals(view.centre()) || link.child().equals(view.centre()) ? "near" : ""}" d="${arrow.path()}" marker-end="url(#arrow)"><title>${link.child()} needs ${link.parent()} for ${Wording.list(link.subjects(), 5)}</title></path>
        @endfor
        @for(var box : drawing.boxes())
          !{var task = box.id(); var mark = view.mark(task); var undrawn = view.undrawn(task);}
          <g transform="translate(${box.x()} ${box.y()})">
            <a class="box ${mark.tone()}" href="${view.tallies().containsKey(task) ? Links.day(task, date) : Links.task(task)}" aria-current="${task.equals(view.centre()) ? "true" : null}">
              <title>${task}: ${mark.label()}</title>
              <rect width="${box.width()}" height="${Drawing.BOX_HEIGHT}" rx="8"/>
              <use class="icon" href="#i-${mark.tone()}" x="10" y="10" width="14" height="14"/>
              <text x="31" y="21.5">${box.label()}</text>
            </a>
            @if(undrawn > 0 && !task.equals(view.centre()))
              <a class="more" href="${page.with("task", task)}">
                <title>${Wording.count(undrawn, "more neighbour")}: centre on ${task}</title>
                <rect x="${box.width() - 24}" y="-7" width="30" height="15" rx="7"/>
                <text x="${box.width() - 9}" y="4" text-anchor="middle">+${Math.min(undrawn, 99)}</text>
              </a>
            @endif
          </g>
        @endfor
      </svg>
    </div>
    <footer class="key">
      <span class="from-sql">Found in the SQL</span>
      <span class="from-annotation">Added by an annotation</span>
    </footer>
  </section>
`)
