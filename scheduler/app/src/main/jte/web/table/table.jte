@import com.google.common.collect.Iterables
@import dev.daybreak.app.web.page.Links
@import dev.daybreak.app.web.page.Page
@import dev.daybreak.app.web.page.Text
@import dev.daybreak.app.web.table.PartitionSize
@import dev.daybreak.app.web.table.TableRoutes
@import dev.daybreak.project.text.Wording
@import dev.daybreak.sql.table.Column
@import dev.daybreak.sql.table.TableSchema
@param Page page
@param TableRoutes.View view
!{var partitioned = view.schema().filter(TableSchema::isPartitioned).isPresent();}
@template.web.layout(page = page, title = view.name().toString(), content = @`
  <div class="heading">
    <div>
      <p class="eyebrow"><a href="/tables">Table</a></p>
      <h1>${view.name().toString()}</h1>
      <p class="muted">${view.schema().map(TableSchema::comment).orElse("")}</p>
    </div>
    <dl class="figures">
      @if(!view.partitions().isEmpty())
        <div><dt>Rows</dt><dd>${Text.number(view.partitions().stream().mapToLong(PartitionSize::rows).sum())}</dd></div>
        <div><dt>Size</dt><dd>${Text.bytes(view.partitions().stream().mapToLong(PartitionSize::bytes).sum())}</dd></div>
      @endif
      @if(view.schema().isPresent() && view.schema().get().lifecycleDays().isPresent())
        <div><dt>Lifecycle</dt><dd>${Wording.count(view.schema().get().lifecycleDays().getAsInt(), "day")}</dd></div>
      @endif
    </dl>
  </div>
  <div class="columns">
    <div class="stack">
      @template.web.table.metrics(page, view.metrics())
      <section id="preview" class="card">
        @if(view.preview().isPresent())
          !{var preview = view.preview().get(); var rows = preview.rows();}
          <header>
            <h2>Preview <span class="muted">${preview.partition().name()}${partitioned ? " · " : ""}${rows.values().size()} of ${Wording.count(preview.partition().rows(), "row")}</span></h2>
            <a class="button" href="${Links.with(Links.table(view.name()) + "/rows.csv", "partition", preview.partition().name())}">Download CSV</a>
          </header>
          <div class="scroll">@template.web.part.data(rows.columns().stream().map(Column::name).toList(), preview.cells())</div>
        @else
          <header><h2>Preview</h2></header>
          <p class="empty">No rows are stored under this name.</p>
        @endif
      </section>
      @if(view.schema().isPresent())
        !{var schema = view.schema().get();}
        <section id="schema" class="card">
          <header><h2>Columns <span class="muted">${schema.allColumns().size()}</span></h2></header>
          <div class="scroll"><table class="rows">
            <tr><th>Name</th><th>Type</th><th>Comment</th></tr>
            @for(var column : schema.allColumns())
              <tr>
                <td class="nowrap"><code>${column.name()}</code> @if(schema.partitionColumns().contains(column))<span class="tag">Partition</span>@endif</td>
                <td class="mono muted">${column.type().toString()}</td>
                <td class="roomy">${column.comment()}</td>
              </tr>
            @endfor
          </table></div>
        </section>
      @endif
    </div>
    <div class="stack">
      @template.web.part.neighbours("Written by", view.producers())
      @template.web.part.neighbours("Read by", view.readers())
      @if(partitioned && !view.partitions().isEmpty())
        !{var listed = view.partitions().stream().limit(100).toList();}
        <section id="partitions" class="card">
          <header><h2>Partitions <span class="muted">${Text.number(view.partitions().size())}</span></h2></header>
          <div class="scroll tall"><table class="rows">
            <tr><th>Partition</th><th class="number">Rows</th></tr>
            @for(var partition : listed)
              <tr aria-current="${partition.equals(view.preview().get().partition()) ? "true" : null}">
                <td><a href="${page.with("partition", partition.name())}#preview">${partition.name()}</a></td>
                <td class="number" title="${Text.bytes(partition.bytes())}">${Text.number(partition.rows())}</td>
              </tr>
            @endfor
            @if(view.partitions().size() > listed.size())
              <tr><td colspan="2" class="muted">and ${Text.number(view.partitions().size() - listed.size())} more, down to ${Iterables.getLast(view.partitions()).name()}</td></tr>
            @endif
          </table></div>
        </section>
      @endif
    </div>
  </div>
`)
