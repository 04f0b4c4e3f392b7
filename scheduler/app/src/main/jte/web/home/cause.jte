@import dev.daybreak.app.web.home.CauseRow
@import dev.daybreak.app.web.page.Links
@import dev.daybreak.app.web.page.Page
@import dev.daybreak.app.web.page.Text
@import dev.daybreak.project.text.Wording
@param Page page
@param CauseRow row
@param int mostMembers = 10
!{var danger = row.danger(page.times()); var explanation = row.explanation(); var owners = row.owners();}
<li id="cause-${row.cause().id()}" class="cause">
  @template.web.part.symbol(row.mark())
  <div>
    <a class="name" href="${row.link()}">${row.title()}</a>
    <span class="muted">${row.mark().label()}@if(row.size() > 1) for one cause@endif${row.dates().map(dates -> " · " + dates).orElse("")}@if(!owners.isEmpty()) · ${owners}@endif @if(row.size() == 1 && row.isRemoved(row.first().key())) · its task was removed@endif</span>
    <p class="why clamp" title="${row.reason()}">${row.reason()}</p>
    @if(!explanation.isEmpty())
      <p class="explanation">${explanation}</p>
    @endif
    <p class="stakes">@if(!danger.isEmpty())<b>${danger}</b> · @endif${row.holdsUp()}</p>
    @if(row.size() > 1 && mostMembers > 0)
      <details id="members-${row.cause().id()}">
        <summary>Show the ${Wording.count(row.size(), "instance")}${row.examples()}</summary>
        <p class="links">
          @for(var member : row.cause().members().stream().limit(mostMembers).toList())
            <a href="${Links.exactly(member.key())}">${member.key().toString()}</a>
          @endfor
          <a class="all" href="${row.address("")}">All ${Text.number(row.size())}, with their messages</a>
        </p>
      </details>
    @endif
  </div>
  @if(page.mayAct())
    !{var buttons = row.buttons();}
    @if(!buttons.isEmpty())
      <div class="buttons">
        @for(var button : buttons)
          <a class="button" href="${button.address()}">${button.label()}</a>
        @endfor
      </div>
    @endif
  @endif
</li>
