@import dev.daybreak.app.web.page.Page
@import dev.daybreak.app.web.page.Text
@import dev.daybreak.app.web.security.LoginRoutes
@param Page page
@param LoginRoutes.Form view
@template.web.layout(page = page, title = "Sign in", content = @`
  <form id="login" class="card dialog" method="post" action="/login">
    <h1>Sign in</h1>
    @if(!view.message().isEmpty())
      <p class="note warned" role="alert">${Text.sentence(view.message())}.</p>
    @endif
    <p class="muted">Open a link that the running <code>daybreak serve</code> printed, or paste a token from the project’s folder: <code>.daybreak/reader-token</code> to read, or <code>.daybreak/token</code> to act as well.</p>
    <input type="hidden" name="next" value="${view.next()}">
    <label>Token <input type="password" name="token" required autofocus autocomplete="current-password"></label>
    <div class="buttons"><button class="button primary">Sign in</button></div>
  </form>
`)
