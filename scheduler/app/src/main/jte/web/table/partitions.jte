@import dev.daybreak.app.web.page.Links
@import dev.daybreak.app.web.page.Text
@import dev.daybreak.app.web.table.TableRoutes
@param TableRoutes.View view
!{var mostDates = 100;}
@if(!view.table().partitionKeys().isEmpty() && !view.partitions().isEmpty())
  <section id="partitions" class="card">
    <header><h2>Partitions <span class="muted">${Text.number(view.partitions().size())}</span></h2></header>
    <div class="scroll tall"><table class="rows">
      <tr><th>Partition</th><th class="number">Rows</th></tr>
      @for(var line : view.partitionList().lines())
        <tr aria-current="${line.chosen() ? "true" : null}">
          <td class="wraps depth-${Math.min(line.depth(), 2)}"><a class="${line.rows().isEmpty() ? "muted" : null}" href="${Links.with(Links.table(view.table().latestName()), "partition", line.leadsTo())}#preview">${line.label()}</a></td>
          <td class="number">${line.rows().isPresent() ? Text.number(line.rows().getAsLong()) : ""}</td>
        </tr>
      @endfor
    </table></div>
  </section>
@endif
@if(view.dates().size() > 1)
  <section id="dates" class="card">
    <header><h2>Dates <span class="muted">${Text.number(view.dates().size())}</span></h2></header>
    <div class="scroll tall"><table class="rows">
      <tr><th>${view.table().name().toString()}</th></tr>
      @for(var date : view.dates().stream().limit(mostDates).toList())
        <tr aria-current="${date.equals(view.table().latestName()) ? "true" : null}"><td class="wraps"><a href="${Links.table(date)}">${date.toString()}</a></td></tr>
      @endfor
      @if(view.dates().size() > mostDates)
        <tr><td class="muted">and ${Text.number(view.dates().size() - mostDates)} more, down to ${view.dates().get(view.dates().size() - 1).toString()}</td></tr>
      @endif
    </table></div>
  </section>
@endif
