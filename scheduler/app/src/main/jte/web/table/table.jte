@import dev.daybreak.app.web.page.Links
@import dev.daybreak.app.web.page.Page
@import dev.daybreak.app.web.page.Text
@import dev.daybreak.app.web.table.PartitionSize
@import dev.daybreak.app.web.table.TableRoutes
@import dev.daybreak.app.web.table.catalogue.CatalogueEntry
@import dev.daybreak.project.text.Wording
@param Page page
@param TableRoutes.View view
!{var table = view.table(); var name = table.latestName(); var schema = table.shape().table();}
@template.web.layout(page = page, title = name.toString(), content = @`
  <div class="heading">
    <div>
      <p class="eyebrow"><a href="/tables">${table.kind() == CatalogueEntry.Kind.UNKNOWN ? "Table" : Text.label(table.kind())}</a></p>
      <h1>${name.toString()}</h1>
      <p class="muted">${table.comment()}</p>
    </div>
    <div class="aside">
      <dl class="figures">
        @if(!view.partitions().isEmpty())
          <div><dt>Rows</dt><dd>${Text.number(view.partitions().stream().mapToLong(PartitionSize::rows).sum())}</dd></div>
          <div><dt>Size</dt><dd>${Text.bytes(view.partitions().stream().mapToLong(PartitionSize::bytes).sum())}</dd></div>
        @endif
        @if(schema.isPresent() && schema.get().lifecycleDays().isPresent())
          <div><dt>Lifecycle</dt><dd>${Wording.count(schema.get().lifecycleDays().getAsInt(), "day")}</dd></div>
        @endif
      </dl>
      @if(table.kind() == CatalogueEntry.Kind.TABLE && table.isPublished())
        <a class="button" href="${Links.versions(name)}">Compare versions</a>
      @endif
    </div>
  </div>
  <div class="columns">
    <div class="stack">
      @template.web.table.freshness(page, table, view.freshness())
      @template.web.table.preview(page, view)
      @if(!table.columns().isEmpty())
        <section id="schema" class="card">
          <header><h2>Columns <span class="muted">${table.columns().size()}</span></h2><span class="muted">Each leads to its lineage and its drift</span></header>
          <div class="scroll"><table class="rows stacks">
            <tr><th>Name</th><th>Type</th><th>Comment</th></tr>
            @for(var column : table.columns())
              <tr>
                <td class="nowrap"><a href="${Links.column(table.name(), column.name())}"><code>${column.name()}</code></a> @if(table.partitionKeys().contains(column))<span class="tag">Partition</span>@endif</td>
                <td class="mono muted">${column.type().toString()}</td>
                <td class="roomy">${column.comment()}</td>
              </tr>
            @endfor
          </table></div>
        </section>
      @endif
      @template.web.table.metrics(page, view.metrics())
    </div>
    <div class="stack">
      @template.web.part.neighbours("Written by", view.producers())
      @template.web.part.neighbours("Read by", view.readers())
      @template.web.table.partitions(view)
    </div>
  </div>
`)
