@import dev.daybreak.app.web.task.Changes
@import dev.daybreak.app.web.task.LineDiff.Kind
@param Changes changes
!{var diff = changes.script().filter(found -> !found.lines().isEmpty()).orElse(null);}
<section id="changes" class="card">
  <header>
    <h2>What has changed since it ran</h2>
    @if(diff != null)<span class="muted">Lines of the script: ${diff.count(Kind.REMOVED)} removed, ${diff.count(Kind.ADDED)} added</span>@endif
  </header>
  @if(!changes.findings().isEmpty() || (diff != null && !diff.exact()))
    <ul class="body findings">
      @for(var finding : changes.findings())
        <li>${finding}</li>
      @endfor
      @if(diff != null && !diff.exact())
        <li>So much differs that the old script is shown whole, and then the new one.</li>
      @endif
    </ul>
  @endif
  @if(diff != null)
    <div class="code" tabindex="0" role="region" aria-label="The script’s difference"><table class="line-diff">
      @for(var line : diff.lines())
        <tr class="${switch (line.kind()) { case REMOVED -> "failed"; case ADDED -> "succeeded"; case FOLDED -> "muted"; case SAME -> null; }}">
          <td>${line.before() == 0 ? "" : String.valueOf(line.before())}</td>
          <td>${line.after() == 0 ? "" : String.valueOf(line.after())}</td>
          <td>@if(line.kind() == Kind.REMOVED)<del>${line.text()}</del>@elseif(line.kind() == Kind.ADDED)<ins>${line.text()}</ins>@else<span>${line.text()}</span>@endif</td>
        </tr>
      @endfor
    </table></div>
  @endif
</section>
