@import dev.daybreak.app.web.page.Links
@import dev.daybreak.app.web.page.Page
@import dev.daybreak.scheduler.audit.AuditEntry
@import java.util.List
@param Page page
@param List<AuditEntry> view
@template.web.layout(page = page, title = "Audit", refresh = 10, content = @`
  <div class="heading">
    <div><p class="eyebrow">Who did what by hand, and why</p><h1>Audit trail</h1></div>
    @template.web.history.trails(queries = false)
  </div>
  <section class="card">
    @if(view.isEmpty())
      <p class="empty">Nobody has stepped in.</p>
    @else
      <div class="scroll"><table class="rows stacks">
        <tr><th>When</th><th>Who</th><th>Action</th><th>On</th><th>Reason</th></tr>
        @for(var entry : view)
          <tr>
            <td class="nowrap muted">${page.times().second(entry.at())}</td>
            <td class="nowrap">${entry.actor().name()}</td>
            <td class="nowrap"><b>${entry.action()}</b></td>
            <td class="roomy">@if(entry.instance().isPresent())<a href="${Links.instance(entry.instance().get())}">${entry.instance().get().toString()}</a>@else${entry.task()}@endif</td>
            <td class="roomy">${entry.actor().reason()}</td>
          </tr>
        @endfor
      </table></div>
    @endif
  </section>
`)
