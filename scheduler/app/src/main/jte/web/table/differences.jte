@import dev.daybreak.app.cli.change.DiffText
@import dev.daybreak.app.web.page.Page
@import dev.daybreak.app.web.page.Text
@import dev.daybreak.app.web.table.diff.DiffRequest
@import dev.daybreak.app.web.table.diff.SampleRows
@import dev.daybreak.engine.diff.TableDiff
@import dev.daybreak.project.calendar.Bizdates
@param Page page
@param DiffRequest request
@param TableDiff diff
!{var samples = SampleRows.of(diff); var text = new DiffText(diff);}
<section id="differences" class="card">
  <header>
    <h2>${diff.differs() ? "Differences" : "No difference"}</h2>
    <form class="filters" method="get">
      <input type="hidden" name="${request.before().isPresent() ? "before" : "held"}" value="${request.before().map(String::valueOf).orElse("true")}">
      <input type="hidden" name="bizdate" value="${request.bizdate().map(Bizdates::format).orElse("")}">
      <input type="hidden" name="at" value="${request.holder().map(holder -> holder.key().slot().toString()).orElse("")}">
      <input type="text" name="key" value="${String.join(", ", request.options().key())}" placeholder="Key columns" aria-label="The columns that tell rows apart" autocomplete="off">
      <button class="button">Pair rows</button>
    </form>
  </header>
  <div class="body">
    <dl class="figures">
      <div><dt>Rows</dt><dd>${diff.rowsBefore() == diff.rowsAfter() ? "" : Text.number(diff.rowsBefore()) + " → "}${Text.number(diff.rowsAfter())}</dd></div>
      <div><dt>Added</dt><dd>${Text.number(diff.added())}</dd></div>
      <div><dt>Removed</dt><dd>${Text.number(diff.removed())}</dd></div>
      @if(!diff.key().isEmpty())<div><dt>Changed</dt><dd>${Text.number(diff.changed())}</dd></div>@endif
      @if(diff.rounding() > 0)<div><dt>Equal but for rounding</dt><dd>${Text.number(diff.rounding())}</dd></div>@endif
    </dl>
    <p class="muted">${diff.key().isEmpty() ? "Without a key, a row that has changed counts as removed and added." : "Rows are paired by " + String.join(", ", diff.key()) + "."}</p>
    @if(!text.aboutColumns().isEmpty())
      <ul id="changed-columns">@for(var line : text.aboutColumns())<li class="wraps">${Text.sentence(line)}</li>@endfor</ul>
    @endif
    @if(!samples.lines().isEmpty())
      <div class="scroll framed" tabindex="0" role="region" aria-label="Samples"><table class="rows data diff">
        <tr><th>Sample</th>@for(var column : samples.columns())<th>${column}</th>@endfor</tr>
        @for(var line : samples.lines())
          <tr><td class="${line.side()}">${line.label()}</td>@for(var cell : line.cells())<td class="${cell.differs() ? line.side() : null}">${cell.text()}</td>@endfor</tr>
        @endfor
      </table></div>
    @endif
    <p class="muted">As a command: <code class="command">${request.command()}</code></p>
  </div>
</section>
