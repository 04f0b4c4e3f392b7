@import dev.daybreak.app.web.editor.EditorRoutes
@import dev.daybreak.app.web.page.Page
@param Page page
@param EditorRoutes.View view
@template.web.layout(page = page, title = "Query", head = @`
  <link rel="stylesheet" href="/query/libraries.css">
  <link rel="stylesheet" href="/assets/query/query.css">
  <script src="/query/libraries.js" defer></script>
  <script src="/assets/query/main.js" type="module"></script>
`, content = @`
  <div>
    <h1>Query</h1>
    <p class="muted">Reads the published tables, in MaxCompute SQL.</p>
  </div>
  <noscript><p class="note warned">The editor and its results need JavaScript. Without it, you can still download a query’s rows.</p></noscript>
  <p id="signed-out" class="note failed" role="alert" hidden></p>
  <p id="notice" class="note warned" role="alert" hidden></p>
  <div class="workbench stack">
    <form id="query" class="card" method="post" action="/query/download" data-vocabulary="${view.vocabulary()}">
      <header>
        <div class="buttons">
          <button id="run" class="button primary scripted" type="button">Run</button>
          <button id="cancel" class="button" type="button" hidden>Cancel</button>
          <noscript>
            <button class="button" name="format" value="csv">Download CSV</button>
            <button class="button" name="format" value="xlsx">Download Excel</button>
          </noscript>
          <span id="progress" class="muted" role="status"></span>
        </div>
        <div class="buttons">
          <label class="inline" title="The date that the variables in the SQL are filled in for">Bizdate <input id="bizdate" type="date" name="bizdate" value="${view.bizdate().toString()}" data-today="${view.today().toString()}" required></label>
          <button id="share" class="button scripted" type="button">Copy link</button>
        </div>
      </header>
      <%-- A browser drops the first line break of a textarea, so the SQL's own is kept. --%>
      <textarea id="sql" name="sql" aria-label="SQL" rows="12" spellcheck="false" autocomplete="off">${"\n" + view.sql()}</textarea>
      <footer class="scripted">
        <p id="fault" class="reason" role="status"></p>
        <p class="keys muted"><kbd>Ctrl</kbd> or <kbd>⌘</kbd> <kbd>Enter</kbd> runs the selection, or the query at the cursor. <kbd>Ctrl</kbd> <kbd>Space</kbd> or <kbd>Alt</kbd> <kbd>/</kbd> completes.</p>
      </footer>
    </form>
    <p id="downloading" class="note running buttons" role="status" hidden>Preparing the download… <button id="cancel-download" class="button" type="button">Cancel</button></p>
    <p id="refusal" class="note failed" role="alert" hidden></p>
    <section id="result" class="card" aria-label="Result" hidden>
      <header>
        <h2><span id="count"></span> <span id="took" class="muted"></span> <span id="earlier" class="tag" hidden>Edited since this ran</span></h2>
        <div class="buttons">
          <button id="show-chart" class="button" type="button" aria-expanded="false" aria-controls="chart">Chart</button>
          <button class="button" type="button" data-format="csv" title="Runs this result’s query again, for all its rows">Download CSV</button>
          <button class="button" type="button" data-format="xlsx" title="Runs this result’s query again, for all its rows">Download Excel</button>
        </div>
      </header>
      <p id="cut" class="note warned" hidden></p>
      <div id="chart" class="body" hidden>
        <div class="buttons">
          <label class="inline">Draw <select id="chart-kind"><option value="line">Line</option><option value="bar">Bars</option></select></label>
          <label class="inline">of <select id="chart-y"></select></label>
          <label class="inline">by <select id="chart-x"></select></label>
        </div>
        <div id="plot" role="img"></div>
        <p id="chart-notes" class="muted"></p>
      </div>
      <div id="rows" class="scroll" tabindex="0" role="region" aria-label="Rows"></div>
    </section>
    <aside class="card scripted" aria-label="Tables">
      <header><input id="search" type="search" placeholder="Find a table" aria-label="Find a table" autocomplete="off"></header>
      <div id="tables" class="scroll"></div>
    </aside>
  </div>
`)
