@import dev.daybreak.app.web.page.Links
@import dev.daybreak.app.web.page.Text
@import dev.daybreak.app.web.table.column.ColumnRoutes
@import dev.daybreak.app.web.table.column.LineageNode
@import dev.daybreak.project.text.Wording
@import dev.daybreak.sql.flow.TableColumn
@import java.util.List
@param ColumnRoutes.View view
@param String title
@param List<LineageNode> nodes
<div>
  <h3>${title} <span class="muted">${nodes.isEmpty() ? "no table" : Text.number(nodes.size())}</span></h3>
  @if(!nodes.isEmpty())
    <div class="scroll short framed"><table class="rows">
      <tr><th>Columns</th><th>Use</th><th>Task</th><th class="number">Steps</th></tr>
      @for(var node : nodes)
        !{var columns = node.columns();}
        <tr>
          <td>
            <a href="${view.link(columns).orElse(null)}">${columns.size() == 1 ? columns.get(0).toString() : node.table().toString()}</a>
            @if(columns.size() > 1)<span class="muted">${Wording.list(columns.stream().map(TableColumn::column).toList(), 6)}</span>@endif
          </td>
          <td>${node.use()}</td>
          <td>@for(var task : node.tasks())<a href="${Links.task(task)}">${task}</a> @endfor</td>
          <td class="number">${node.distance()}</td>
        </tr>
      @endfor
    </table></div>
  @endif
</div>
