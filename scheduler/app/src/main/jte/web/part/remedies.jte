@import dev.daybreak.app.web.page.Page
@import dev.daybreak.app.web.remedy.Offer
@import dev.daybreak.scheduler.instance.Remedy
@import java.util.List
@param Page page
@param List<Remedy> remedies
!{var offers = Offer.allOf(remedies);}
<ul class="items remedies">
  @for(var offer : offers)
    !{var purpose = offer.remedy().purpose(); var permits = offer.permits(); var form = offer.formFrom(page.address());}
    <li>
      <div>
        <b>${purpose}</b>
        @if(!permits.isEmpty())
          <p class="permits warned">@template.web.part.icon("warned")<span>Permits ${String.join(", and ", permits)}.</span></p>
        @endif
        <p><code class="command" tabindex="0">${offer.remedy().text()}</code></p>
      </div>
      @if(page.mayAct() && form.isPresent())
        <div class="buttons"><a class="button ${offer.equals(offers.get(0)) && permits.isEmpty() ? "primary" : ""}" href="${form.get()}" aria-label="${offer.verb()}: ${purpose}">${offer.verb()}…</a></div>
      @endif
    </li>
  @endfor
</ul>
