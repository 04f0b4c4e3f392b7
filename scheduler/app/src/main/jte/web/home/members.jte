@import dev.daybreak.app.web.home.CauseRoutes
@import dev.daybreak.app.web.page.Links
@import dev.daybreak.app.web.page.Page
@param Page page
@param CauseRoutes.Members view
@template.web.layout(page = page, title = "One cause", refresh = 10, content = @`
  <div class="heading"><h1>Instances with one cause</h1></div>
  <section id="members" class="card">
    @if(view.row().isEmpty())
      <p class="empty">No instance has this cause now. <a href="/">Go to the overview</a></p>
    @else
      <ul class="items">@template.web.home.cause(page = page, row = view.row().get(), mostMembers = 0)</ul>
      <table class="rows stacks">
        <tr><th>Instance</th><th>Why</th></tr>
        @for(var member : view.members().items())
          <tr id="instance-${member.id()}">
            <td class="nowrap"><a href="${Links.exactly(member.key())}">${member.key().toString()}</a>@if(view.row().get().isRemoved(member.key())) <span class="tag">removed</span>@endif</td>
            <td class="wide"><p class="clamp">${member.reason()}</p></td>
          </tr>
        @endfor
      </table>
      @template.web.part.paging(page, view.members())
    @endif
  </section>
`)
