@import dev.daybreak.app.web.history.AlertRow
@import dev.daybreak.app.web.page.Page
@import java.util.List
@param Page page
@param List<AlertRow> rows
@if(!rows.isEmpty())
  <section id="alerts" class="card">
    <header><h2>Alerts</h2></header>
    <ul class="items alerts">
      @for(var row : rows)
        !{var stored = row.stored();}
        <li id="alert-${stored.id()}">
          @template.web.part.symbol(row.mark())
          <div>
            <a class="name" href="/alerts?before=${stored.id() + 1}">${row.mark().label()}</a>
            <span class="muted">Alert ${stored.id()}, ${page.times().minute(stored.raisedAt())}</span>
            @if(stored.repeats().isPresent())<p class="muted">For ${stored.repeats().get()}</p>@endif
            @template.web.part.taken(page, row)
          </div>
        </li>
      @endfor
    </ul>
  </section>
@endif
