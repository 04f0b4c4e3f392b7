@import dev.daybreak.app.web.history.AlertRow
@import dev.daybreak.app.web.history.HistoryRoutes
@import dev.daybreak.app.web.page.Page
@import dev.daybreak.app.web.page.Text
@import dev.daybreak.project.text.ShellWords
@import dev.daybreak.project.text.Wording
@import dev.daybreak.scheduler.alert.DeliveryState
@import java.util.List
@param Page page
@param HistoryRoutes.Alerts view
@template.web.layout(page = page, title = "Alerts", refresh = 10, content = @`
  <div class="heading">
    <div><p class="eyebrow">What people were told, and whether it reached them</p><h1>Alerts</h1></div>
    <nav class="switch" aria-label="Which alerts">
      <a href="/alerts" aria-current="${view.undeliveredOnly() ? null : "page"}">All</a>
      <a href="/alerts?undelivered=true" aria-current="${view.undeliveredOnly() ? "page" : null}">Undelivered</a>
    </nav>
  </div>
  <section class="card">
    @if(view.rows().isEmpty())
      <p class="empty">${view.undeliveredOnly() ? "Every alert has been delivered." : "No alert has been raised."}</p>
    @endif
    <ul class="items">
      @for(var row : view.rows())
        !{var stored = row.stored(); var alert = stored.alert();}
        <li id="alert-${stored.id()}" class="split">
          <div>
            @template.web.part.badge(row.mark())
            <a class="name" href="${alert.page()}">${alert.title()}</a>
            <span class="muted">Alert ${stored.id()}, ${page.times().minute(stored.raisedAt())}</span>
            @if(row.open())<span class="tag">Unresolved</span>@endif
            @if(stored.repeats().isPresent())<span class="tag">${stored.repeats().get()}</span>@endif
            @if(stored.escalatedAt().isPresent())<span class="tag">Escalated ${page.times().minute(stored.escalatedAt().get())}</span>@endif
            <p class="clamp" title="${alert.summary()}">${alert.summary()}</p>
            @template.web.part.taken(page, row)
          </div>
          <div class="check">
            @for(var delivery : stored.deliveries())
              <div>
                <p>@template.web.part.badge(AlertRow.mark(delivery)) <b>${delivery.channel()}</b> <span class="muted">${delivery.state() == DeliveryState.PENDING ? "next try at " : ""}${delivery.state() == DeliveryState.FAILED || delivery.state() == DeliveryState.WITHDRAWN ? "" : page.times().minute(delivery.time())}</span></p>
                <p class="muted">${String.join(", ", delivery.recipients())}</p>
                @if(delivery.state() == DeliveryState.WITHDRAWN)
                  <p class="muted">${Text.sentence(delivery.note())}</p>
                @endif
                @if(delivery.isInTrouble())
                  <p>${delivery.note()} <span class="muted">(${Wording.count(delivery.attempts(), "attempt")})</span></p>
                @endif
                @if(delivery.state() == DeliveryState.FAILED)
                  <p class="muted"><code class="command">${ShellWords.daybreak(List.of("alerts", "retry"))}</code> sends it again.</p>
                @endif
              </div>
            @else
              <p class="muted">${Text.sentence(stored.whyWithoutDeliveries())}</p>
            @endfor
          </div>
        </li>
      @endfor
    </ul>
    @if(!view.newest() || view.older().isPresent())
      <nav class="paging" aria-label="Pages">
        <a class="button" href="${view.newest() ? null : page.without("before")}">Newest</a>
        <a class="button" href="${view.older().map(id -> page.with("before", id)).orElse(null)}">Older</a>
      </nav>
    @endif
  </section>
`)
