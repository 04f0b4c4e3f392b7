package dev.daybreak.scheduler.trial;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.daybreak.engine.diff.DiffOptions;
import dev.daybreak.engine.diff.TableDiff;
import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.engine.warehouse.TableRows;
import dev.daybreak.engine.workspace.Comparisons;
import dev.daybreak.project.BoundTask;
import dev.daybreak.project.Project;
import dev.daybreak.project.columns.TableKeys;
import dev.daybreak.scheduler.trial.Course.Run;
import dev.daybreak.scheduler.trial.TrialReport.Compared;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Collects a trial's differences, by comparing each instance's rows with and without the edit. They go into the report,
 * and into {@link Reach}, which decides from them which later instances have to be tried.
 */
final class Findings {
    private final TrialRequest request;
    private final Project project;
    private final Comparisons rows;
    private final Reach reach = new Reach();
    private final List<Compared> tables = new ArrayList<>();
    private final List<ChangeSet> changes = new ArrayList<>();

    /** @param rows compares rows, in a workspace that shows the published tables and stays open */
    Findings(TrialRequest request, Project project, Comparisons rows) {
        this.request = request;
        this.project = project;
        this.rows = rows;
    }

    Reach reach() {
        return reach;
    }

    List<Compared> tables() {
        return List.copyOf(tables);
    }

    /** Returns the change sets of the runs with the edit, also those that a check would hold back. */
    List<ChangeSet> changes() {
        return List.copyOf(changes);
    }

    void compare(BoundTask task, BeforeAndAfter versions, String remark) {
        Run run = versions.run();
        changes.add(run.changes());
        for (TableName table : versions.tables()) {
            BeforeAndAfter.Rows sides = versions.of(table);
            sides.after().or(sides::before).ifPresent(either -> {
                TableRows before = sides.before().orElseGet(either::withoutRows);
                TableRows after = sides.after().orElseGet(either::withoutRows);
                DiffOptions options = request.comparing().by(keyOf(table, task, after.schema()));
                tables.add(new Compared(run.key(), table, rows.diff(before, after, options), remark));
                if (sides.before().isPresent() && sides.after().isPresent()) {
                    reach.noteRows(
                            table,
                            rows.sameness(before, after),
                            run.own().builders().get(table));
                } else {
                    reach.noteChanged(table, false);
                }
            });
        }
        compareExports(versions, remark);
        run.changes().objects().stream()
                .filter(edit -> edit.kind().isRelation() && !rows.changesNothing(edit))
                .forEach(edit -> reach.noteChanged(edit.name(), false));
    }

    /**
     * Compares the rows of UNLOADs. What was delivered cannot be read back, so only a run of the old script can serve
     * as the "before".
     */
    private void compareExports(BeforeAndAfter versions, String remark) {
        Map<TableName, TableRows> after = rows.exportsOf(versions.run().changes());
        Map<TableName, TableRows> before =
                versions.old().map(old -> rows.exportsOf(old.changes())).orElse(Map.of());
        for (TableName name : Sets.union(after.keySet(), before.keySet())) {
            TableRows none =
                    requireNonNull(after.getOrDefault(name, before.get(name))).withoutRows();
            TableDiff diff =
                    rows.diff(before.getOrDefault(name, none), after.getOrDefault(name, none), request.comparing());
            tables.add(new Compared(
                    versions.run().key(),
                    name,
                    diff,
                    versions.old().isPresent()
                            ? remark
                            : "the old script could not be run, so all rows count as added"));
        }
    }

    private List<String> keyOf(TableName table, BoundTask task, TableSchema schema) {
        List<String> given = request.keys().get(table);
        return given == null
                ? TableKeys.of(project, task.template(table), schema)
                : given.stream()
                        .map(name -> name.strip().toLowerCase(Locale.ROOT))
                        .toList();
    }
}
