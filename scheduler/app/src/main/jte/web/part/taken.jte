@import dev.daybreak.app.web.history.AlertRow
@import dev.daybreak.app.web.page.Page
@param Page page
@param AlertRow row
!{var times = page.times(); var taken = row.stored().acknowledgement().orElse(null);}
@if(taken != null)
  <p>Taken by <b>${taken.by()}</b> at ${times.minute(taken.at())}${taken.until().map(until -> ", until " + times.minute(until)).orElse("")}${taken.reason().isEmpty() ? "" : ": " + taken.reason()}</p>
@endif
@if(row.open() && !row.isTaken(times.now()))
  <p class="muted">${taken == null ? "Nobody has taken it." : "The snooze is over."}</p>
@endif
@if(row.open() && page.mayAct())
  <p><a class="button" href="${row.form(page.address())}">${row.isTaken(times.now()) ? "Take over" : "Acknowledge"}…</a></p>
@endif
