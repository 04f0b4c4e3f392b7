@import dev.daybreak.app.web.action.RequestRoutes
@import dev.daybreak.app.web.page.Links
@import dev.daybreak.app.web.page.Page
@import dev.daybreak.app.web.page.Text
@import dev.daybreak.project.text.ShellWords
@import dev.daybreak.project.text.Wording
@import dev.daybreak.scheduler.request.Continuation

@param Page page
@param RequestRoutes.Planned planned
@param String verb
@param Continuation continuation = null
!{var outline = planned.outline(); var steps = outline.steps().stream().limit(200).toList();}
!{var withRemedies = outline.cautions().stream().filter(caution -> !caution.remedies().isEmpty()).limit(3).toList();}
<form class="body" method="post">
  <h3>${outline.summary()}</h3>
  @for(var caution : outline.cautions())
    <p class="note warned">${Text.sentence(caution.reason())}.</p>
    @if(withRemedies.contains(caution))
      <div class="framed">@template.web.part.remedies(page, caution.remedies())</div>
    @endif
  @endfor
  @if(!outline.hazards().isEmpty())
    <div class="note none">
      <b>${Wording.count(outline.hazards().size(), "thing")} to know</b>
      <ul class="hazards" tabindex="0">
        @for(var hazard : outline.hazards())
          <li>${hazard}</li>
        @endfor
      </ul>
    </div>
  @endif
  <p class="muted">The same as <code class="command">${ShellWords.daybreak(continuation == null ? planned.request().arguments() : continuation.arguments(planned.request().kind()))}</code></p>
  @if(outline.instances() + outline.replays() > 0 || continuation != null)
    @template.web.part.actor()
    <div class="buttons"><button id="confirm" class="button primary">${verb}</button></div>
  @endif
</form>
@if(!steps.isEmpty())
  <div class="scroll tall"><table class="rows">
    <tr><th>Task</th><th class="number">Instances</th><th>Bizdates</th><th>After</th></tr>
    @for(var step : steps)
      <tr>
        <td><a href="${Links.task(step.task())}">${step.task()}</a></td>
        <td class="number">${Text.number(step.instances())}</td>
        <td class="${step.times().size() > 1 ? "roomy" : "nowrap"}">${step.when()}</td>
        <td class="wide muted">${Wording.list(step.after(), 3)}</td>
      </tr>
    @endfor
    @if(outline.steps().size() > steps.size())
      <tr><td colspan="4" class="muted">and ${Wording.count(outline.steps().size() - steps.size(), "more task")}</td></tr>
    @endif
  </table></div>
@endif
