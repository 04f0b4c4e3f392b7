@import dev.daybreak.app.web.page.Text
@import dev.daybreak.app.web.task.Origins
@import dev.daybreak.dqc.judge.Explanation
@param Explanation explanation
@param Origins origins
!{var origin = explanation.origin();}
@if(!explanation.sentences().isEmpty())
  <div class="explanation">
    @if(!explanation.where().isEmpty())
      <p><b>Where:</b> ${explanation.where()}.</p>
    @endif
    @if(!explanation.segments().isEmpty())
      <div class="scroll framed"><table class="rows segments">
        <tr><th>Rows with</th><th class="number">Value</th><th class="number">Reference</th><th class="number">Share</th></tr>
        @for(var segment : explanation.segments())
          <tr>
            <td class="breaks">@for(var entry : segment.segment().entrySet())<p><code>${entry.getKey()} ${entry.getValue() == null ? "is NULL" : "= " + (entry.getValue().isBlank() ? "'" + entry.getValue() + "'" : entry.getValue())}</code></p>@endfor</td>
            <td class="number">${Text.number(segment.value())}</td>
            <td class="number">${Text.number(segment.reference())}</td>
            <td class="number">${Math.round(segment.share() * 100)}%</td>
          </tr>
        @endfor
      </table></div>
    @endif
    @if(origin != null)
      <p><b>Origin:</b> ${origin.finding()}.</p>
      <p class="links origin">
        <a href="${origins.table(origin)}">Go to the table ${origin.table()}</a>
        @if(origins.task(origin).isPresent())<a href="${origins.task(origin).get()}">Go to the task ${origin.task()}</a>@endif
      </p>
    @endif
  </div>
@endif
