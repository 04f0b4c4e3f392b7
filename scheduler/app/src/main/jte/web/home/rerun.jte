@import dev.daybreak.app.web.home.GroupRerunRoutes
@import dev.daybreak.app.web.page.Links
@import dev.daybreak.app.web.page.Page
@import dev.daybreak.app.web.page.Text
@import dev.daybreak.project.text.Wording
@param Page page
@param GroupRerunRoutes.Plan view
!{var order = view.order(); var title = order.isEmpty() ? "Nothing to rerun" : "Rerun " + Wording.count(order.size(), "instance") + "?";}
@template.web.layout(page = page, title = title, content = @`
  <div class="heading"><h1>${title}</h1></div>
  <section id="outline" class="card">
    <form class="body" method="post">
      @if(!order.isEmpty())
        !{var outline = view.outline().orElseThrow();}
        <p class="note none"><span class="clamp">${order.get(0).reason()}</span></p>
        <h3>${outline.summary()}</h3>
        <p class="muted">Each runs for its own date and time, parents first, and what waits behind it then goes on. One that is mended or running by the time you confirm is left alone.</p>
        @for(var warning : outline.warnings().stream().limit(5).toList())
          <p class="note warned">${Text.sentence(warning)}</p>
        @endfor
        @if(outline.warnings().size() > 5)
          <p class="note warned">And ${Wording.count(outline.warnings().size() - 5, "more warning")}.</p>
        @endif
        @if(!outline.hazards().isEmpty())
          <div class="note none">
            <b>${Wording.count(outline.hazards().size(), "thing")} to know</b>
            <ul class="hazards" tabindex="0">@for(var hazard : outline.hazards())<li>${hazard}</li>@endfor</ul>
          </div>
        @endif
      @elseif(view.leftOut().isEmpty())
        <p>No instance has this cause now. They have been mended, or are being run.</p>
      @endif
      @if(!view.leftOut().isEmpty())
        <div id="left-out" class="note warned">
          <b>${Wording.count(view.leftOut().size(), "instance")} left out</b>
          <ul class="hazards" tabindex="0">
            @for(var left : view.leftOut().stream().limit(200).toList())
              <li><a href="${Links.exactly(left.member().key())}">${left.member().key().toString()}</a>: ${left.why()}.</li>
            @endfor
          </ul>
        </div>
      @endif
      @if(!order.isEmpty())
        @template.web.part.actor()
        @for(var ids : view.fields())
          <input type="hidden" name="instances" value="${ids}">
        @endfor
      @endif
      <div class="buttons">
        @if(!order.isEmpty())
          <button id="confirm" class="button primary">Rerun ${Wording.count(order.size(), "instance")}</button>
        @endif
        <a class="button" href="/">Go back</a>
      </div>
    </form>
    @if(!order.isEmpty())
      <div class="scroll tall" tabindex="0"><table class="rows">
        <tr><th>In this order</th><th>Bizdate and time</th></tr>
        @for(var member : order)
          <tr><td class="roomy"><a href="${Links.exactly(member.key())}">${member.key().task()}</a></td><td class="nowrap">${Text.when(member.key())}</td></tr>
        @endfor
      </table></div>
    @endif
  </section>
`)
