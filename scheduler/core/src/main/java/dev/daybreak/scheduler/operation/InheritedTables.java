package dev.daybreak.scheduler.operation;

import static java.util.stream.Collectors.toMap;

import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.engine.workspace.StoredSchemas;
import dev.daybreak.project.LoadResult;
import dev.daybreak.project.Project;
import dev.daybreak.project.schema.KnownTables;
import dev.daybreak.project.task.TaskTables;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.table.TableName;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Upgrades the tables and views that were created by a release that did not record their {@code CREATE} statements.
 * Edits to a declaration are found by comparing it with the recorded one, so a starting point is recorded for each.
 * That is done for all tables at once: if it waited for each task's next run, an edit made meanwhile would pass for a
 * difference that was always there.
 */
public final class InheritedTables {
    private InheritedTables() {}

    /**
     * Records the starting points, and returns how the tables differ from their declarations. Later calls find nothing
     * to do.
     */
    public static List<Problem> adopt(Project project, Map<String, String> overrides, Warehouse warehouse) {
        try (StoredSchemas stored = new StoredSchemas(warehouse)) {
            Set<TableName> inherited = stored.inherited();
            if (!inherited.isEmpty()) {
                inherited.removeIf(mayBeDated(project));
            }
            if (inherited.isEmpty()) {
                return List.of();
            }
            KnownTables known = LoadResult.of(project, overrides).tablesOver(stored.stored());
            // These include any that `daybreak sql` has met meanwhile, of which only ddl/ has had its say.
            inherited.addAll(known.inherited());
            stored.remember(inherited.stream().collect(toMap(table -> table, known::startingPoint)), warehouse);
            return known.drifts().stream()
                    .filter(drift -> inherited.contains(drift.table()))
                    .map(KnownTables.Drift::problem)
                    .filter(problem -> !problem.isError())
                    .toList();
        }
    }

    /**
     * Matches the tables that may have a date in their name. Which statement declares such a table is known only when
     * that date runs, so it is adopted then.
     */
    private static Predicate<TableName> mayBeDated(Project project) {
        Set<TableName> fixed = project.knownTables().declarers().created();
        List<String> beginnings = project.tasks().stream()
                .flatMap(task -> task.tables().with(TaskTables.Role.WRITTEN).stream())
                .map(TableName::toString)
                .filter(template -> template.contains("$"))
                .map(template -> template.substring(0, template.indexOf('$')))
                .distinct()
                .toList();
        return table -> !fixed.contains(table) && beginnings.stream().anyMatch(table.toString()::startsWith);
    }
}
