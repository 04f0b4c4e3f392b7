@import dev.daybreak.app.web.page.Links
@import dev.daybreak.app.web.page.Page
@import dev.daybreak.app.web.table.column.ColumnRoutes
@param Page page
@param ColumnRoutes.View view
!{var table = view.table(); var column = view.column();}
@template.web.layout(page = page, title = table.name() + "." + column.name(), content = @`
  <div class="heading">
    <div>
      <p class="eyebrow">Column of <a href="${Links.table(table.name())}">${table.name().toString()}</a></p>
      <h1>${column.name()} <span class="mono muted">${column.type().toString()}</span></h1>
      <p class="muted">${column.comment()}</p>
    </div>
  </div>
  @template.web.table.lineage(page, view)
  @template.web.table.drift(page, view)
`)
