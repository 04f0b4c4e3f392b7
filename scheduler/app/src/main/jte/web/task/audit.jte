@import dev.daybreak.app.web.page.Page
@import dev.daybreak.scheduler.audit.AuditEntry
@import java.util.List
@param Page page
@param List<AuditEntry> entries
@if(!entries.isEmpty())
  <section class="card">
    <header><h2>By hand</h2></header>
    <ul class="items">
      @for(var entry : entries)
        <li><div>
          <b>${entry.action()}</b> <span class="muted">${entry.actor().name()} · ${page.times().minute(entry.at())}</span>
          <p>${entry.actor().reason()}</p>
        </div></li>
      @endfor
    </ul>
  </section>
@endif
