@import dev.daybreak.app.web.page.Links
@import dev.daybreak.app.web.page.Page
@import gg.jte.Content
@param Page page
@param String title
@param Content content
@param int refresh = 0
@param Content head = null
<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${title} · ${page.project().isEmpty() ? "Daybreak" : page.project()}</title>
  <link rel="icon" href="/assets/logo.svg">
  <link rel="stylesheet" href="/assets/base.css">
  <link rel="stylesheet" href="/assets/parts.css">
  <link rel="stylesheet" href="/assets/drawings.css">
  <link rel="stylesheet" href="/assets/tables.css">
  <script src="/assets/page.js"></script>
  <script src="/assets/live.js" defer></script>
  ${head}
</head>
<body>
@template.web.part.icons()
<a class="skip" href="#main">Skip to content</a>
<header class="top">
  <a class="brand" href="/"><img src="/assets/logo.svg" alt="" width="24" height="24">Daybreak</a>
  <span class="project">${page.project()}</span>
  @if(page.mayRead())
    <nav aria-label="Sections">
      @for(var section : Page.SECTIONS)
        <a href="${section.path()}" aria-current="${page.isIn(section) ? "page" : null}">${section.label()}</a>
      @endfor
    </nav>
  @endif
  <div class="tools">
    @if(refresh > 0)
      <span id="clock" class="clock" title="This page updates by itself. Times are in ${page.times().zone().getId()}.">${page.times().second(page.times().now())}</span>
    @endif
    <button id="theme" class="button quiet" type="button" aria-label="Switch between light and dark">@template.web.part.icon("theme")</button>
    <div id="session" class="session">
      @if(page.mayRead() && !page.mayAct() && !page.address().startsWith("/login"))
        <a class="button quiet" href="${Links.with("/login", "next", page.address())}">Sign in to act</a>
      @endif
      @if(page.mayRead())
        <form method="post" action="/logout"><button class="button quiet">Sign out</button></form>
      @endif
    </div>
  </div>
</header>
<p id="offline" class="offline" role="alert" hidden></p>
<main id="main" data-refresh="${refresh}">
  ${content}
</main>
</body>
</html>
