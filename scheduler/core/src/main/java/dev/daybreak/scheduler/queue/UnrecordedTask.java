package dev.daybreak.scheduler.queue;

import com.google.common.collect.Sets;
import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.project.BoundTask;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.fingerprint.Fingerprints;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.task.TaskTables.Role;
import dev.daybreak.scheduler.query.InstanceRows;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.table.TableName;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A removed task for which no {@link KnownTask} was stored, as in a state from release 0.1.0. To recognise it under a
 * new name, its outputs and script are taken from one of its instances.
 *
 * @param written the tables that the instance published or holds
 * @param script what it ran, with the variables bound; empty once its log has been removed
 */
record UnrecordedTask(Project project, InstanceKey key, Set<TableName> written, String script) implements FormerTask {
    // The latest instance that wrote tables, or else the latest that ran. A name with a space is an instance's.
    private static final String TELLING_INSTANCE = """
            select task, bizdate, slot, written, change_set,
                   coalesce((select script from attempt where instance_id = ran.id order by number desc limit 1), '') as script
            from (select *, array(select name from instance_access
                                  where instance_id = task_instance.id and kind <> 'READ' and name not like '% %') as written
                  from task_instance where task = ? and attempts > 0) ran
            left join held_data on held_data.instance_id = ran.id
            order by cardinality(written) > 0 or change_set is not null desc, bizdate desc, slot desc
            limit 1
            """;

    static List<UnrecordedTask> find(StateQueries queries, Project project, Set<String> recorded) {
        return queries.instances().removedFrom(project).stream()
                .filter(name -> !recorded.contains(name))
                .flatMap(name -> queries.db().fetchOptional(TELLING_INSTANCE, name).stream())
                .map(row -> new UnrecordedTask(
                        project, InstanceRows.key(row), writtenBy(row), row.get("script", String.class)))
                .toList();
    }

    private static Set<TableName> writtenBy(org.jooq.Record row) {
        String held = row.get("change_set", String.class);
        return held != null
                ? ChangeSet.fromJson(held).footprint().writes().keySet()
                : Stream.of(row.get("written", String[].class))
                        .map(TableName::of)
                        .collect(Collectors.toSet());
    }

    @Override
    public String name() {
        return key.task();
    }

    /**
     * Tables that an annotation names, or that are created and left empty, leave no trace and so cannot be compared.
     */
    @Override
    public boolean hadTheOutputsOf(Task task) {
        try {
            return couldHaveWrittenThem(inItsPlace(task));
        } catch (DaybreakException needsAParam) {
            return false;
        }
    }

    private boolean couldHaveWrittenThem(BoundTask bound) {
        Set<TableName> mayWrite = bound.tables(Role.WRITTEN);
        Set<TableName> fills = Sets.difference(
                Sets.intersection(bound.tables(Role.OUTPUT), mayWrite), bound.tables(Role.ONLY_CREATED));
        return !written.isEmpty() && mayWrite.containsAll(written) && written.containsAll(fills);
    }

    @Override
    public boolean hadTheScriptOf(Task task) {
        try {
            String now = inItsPlace(task).source().text();
            return !script.isEmpty()
                    && Fingerprints.ofText(task.kind(), script).equals(Fingerprints.ofText(task.kind(), now));
        } catch (DaybreakException needsAParam) {
            return false;
        }
    }

    private BoundTask inItsPlace(Task task) {
        return project.bind(task, new InstanceKey(task.name(), key.bizdate(), key.slot()), Map.of());
    }
}
