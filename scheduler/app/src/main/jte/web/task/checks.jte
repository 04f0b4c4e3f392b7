@import dev.daybreak.app.web.page.Links
@import dev.daybreak.app.web.page.Mark
@import dev.daybreak.app.web.page.Text
@import dev.daybreak.app.web.task.InstanceChecks
@import dev.daybreak.app.web.task.Origins
@import dev.daybreak.project.text.ShellWords
@import dev.daybreak.scheduler.instance.InstanceState
@import dev.daybreak.scheduler.request.InstanceName
@param InstanceName name
@param InstanceState state
@param InstanceChecks checks
@param Origins origins
<section id="checks" class="card">
  <header>
    <h2>Checks <span class="muted">${Text.number(checks.total())}</span></h2>
    <span class="muted">${checks.published() ? "The data was published" : "The data was not published"}</span>
  </header>
  <ul class="items">
    @for(var detail : checks.detailed())
      !{var result = detail.result(); var finding = result.finding();}
      <li><div class="check">
        <h3>@template.web.part.badge(Mark.of(result.verdict())) <code>${result.rule()}</code> <span class="muted">on <a href="${Links.table(result.table())}">${result.table().toString()}</a></span></h3>
        <p>${finding.message()}</p>
        <dl class="figures">
          <div><dt>Value</dt><dd>${Text.number(finding.value())}</dd></div>
          <div><dt>Reference</dt><dd>${Text.number(finding.reference())}</dd></div>
          <div><dt>Rows checked</dt><dd>${Text.number(result.rows())}</dd></div>
          <div><dt>Group</dt><dd>${result.group().isEmpty() ? "All rows" : result.group()}</dd></div>
        </dl>
        @template.web.task.explanation(result.explanation(), origins)
        @if(detail.history().isPresent())
          @template.web.part.chart(detail.history().get())
        @endif
        @if(!result.sample().rows().isEmpty())
          <p class="muted">Offending rows</p>
          <div class="scroll framed">@template.web.part.data(result.sample().columns(), result.sample().rows())</div>
        @endif
      </div></li>
    @endfor
    @if(state == InstanceState.BLOCKED && !checks.detailed().isEmpty())
      <li><div><p class="muted">To query the held data: <code class="command">${ShellWords.daybreak(name.after("sql", "--held"))}</code></p></div></li>
    @endif
  </ul>
  @if(!checks.others().isEmpty())
    <div class="scroll tall"><table class="rows">
      <tr><th>Verdict</th><th>Rule</th><th>Group</th><th class="number">Value</th><th class="number">Reference</th></tr>
      @for(var result : checks.others())
        <tr>
          <td>@template.web.part.badge(Mark.of(result.verdict()))</td>
          <td class="wide"><code>${result.rule()}</code><p class="muted"><a href="${Links.table(result.table())}">${result.table().toString()}</a>: ${result.finding().message()}</p>@template.web.task.explanation(result.explanation(), origins)</td>
          <td class="nowrap">${result.group()}</td>
          <td class="number">${Text.number(result.finding().value())}</td>
          <td class="number">${Text.number(result.finding().reference())}</td>
        </tr>
      @endfor
    </table></div>
  @endif
  @if(checks.unlisted() > 0)
    <p class="empty">The <code>checks</code> command lists the other ${Text.number(checks.unlisted())}.</p>
  @endif
</section>
