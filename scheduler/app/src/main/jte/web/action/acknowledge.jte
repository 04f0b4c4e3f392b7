@import dev.daybreak.app.web.action.AlertRoutes
@import dev.daybreak.app.web.page.Page
@param Page page
@param AlertRoutes.Question view
!{var alert = view.alert().alert();}
@template.web.layout(page = page, title = "Acknowledge alert " + view.alert().id(), content = @`
  <form class="card dialog" method="post">
    <h1>Acknowledge <span class="muted">${alert.title()}</span>?</h1>
    <p class="note none reason">${alert.kind().label()}: ${alert.summary()}</p>
    <p>Its reminders and escalation stop, and those who got it are told that you are on it. Nothing is run or published.</p>
    <label>For how long
      <select name="for">
        <option value="">Until it is resolved</option>
        <option value="30m">Snooze 30 minutes</option>
        <option value="2h">Snooze 2 hours</option>
        <option value="6h">Snooze 6 hours</option>
        <option value="1d">Snooze a day</option>
      </select>
    </label>
    @template.web.part.actor()
    <div class="buttons">
      <button id="confirm" class="button primary">Acknowledge</button>
      <a class="button" href="${view.back()}">Go back</a>
    </div>
  </form>
`)
