@import dev.daybreak.app.web.page.Links
@import dev.daybreak.app.web.page.Page
@import dev.daybreak.app.web.page.Text
@import dev.daybreak.app.web.remedy.Diagnosis
@param Page page
@param Diagnosis diagnosis
@if(!diagnosis.gaps().isEmpty())
  <section id="holes" class="card">
    <header><h2>Missing input <span class="muted">${Text.number(diagnosis.gaps().size() + diagnosis.unlistedGaps())}</span></h2></header>
    <div class="scroll short" tabindex="0" role="region" aria-label="Missing input"><table class="rows">
      <tr><th>Data</th><th>Owed by</th><th>State</th></tr>
      @for(var gap : diagnosis.gaps())
        !{var owner = gap.hole().owedBy().orElse(null);}
        <tr>
          <td class="breaks">@if(gap.hole().data().isEmpty())<span class="muted">Named by an annotation</span>@else<code>${gap.hole().data()}</code>@endif</td>
          <td class="breaks">@if(owner == null)<span class="muted">No task</span>@else<a href="${gap.debtor().isPresent() ? Links.exactly(owner) : Links.task(owner.task())}">${owner.toString()}</a>@endif</td>
          <td>@template.web.part.badge(gap.mark())</td>
        </tr>
      @endfor
      @if(diagnosis.unlistedGaps() > 0)
        <tr><td colspan="3" class="muted">and ${Text.number(diagnosis.unlistedGaps())} later ones</td></tr>
      @endif
    </table></div>
  </section>
@endif
@if(!diagnosis.isEmpty())
  <section id="remedies" class="card">
    <header><h2>What to do</h2></header>
    @if(diagnosis.remedies().isEmpty())
      <p class="empty">No override gets past this. It runs when its time has come.</p>
    @endif
    @template.web.part.remedies(page, diagnosis.remedies())
  </section>
@endif
