@import dev.daybreak.app.web.page.Text
@import dev.daybreak.app.web.table.catalogue.CatalogueEntry
@import dev.daybreak.project.text.Wording
@param CatalogueEntry table
@if(table.kind() == CatalogueEntry.Kind.VIEW || table.kind() == CatalogueEntry.Kind.EXTERNAL_TABLE)
  <span class="tag">${Text.label(table.kind())}</span>
@elseif(!table.isPublished())
  <span class="tag">Not stored</span>
@elseif(table.stored().size() > 1)
  <span class="tag">${Wording.count(table.stored().size(), "date")}</span>
@endif
