package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.KNOWN_TASK;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.daybreak.project.fingerprint.Fingerprints;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.task.TaskTables;
import dev.daybreak.sql.table.TableName;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import org.jooq.DSLContext;

/**
 * What the state remembers of each task, so that it still knows the task after its file is gone. That serves to
 * recognise a rename, and to find the readers that a removed task's failure should still hold up.
 *
 * @param outputs sorted, and spelled as in the graph
 * @param script a digest of the script's text
 * @param manual whether nothing waits for it, because it is manual or all its outputs are excluded from the graph
 */
record KnownTask(String name, List<String> outputs, String script, boolean manual) implements FormerTask {
    private static final String STORE = """
            insert into known_task
            select task, string_to_array(outputs, chr(10)), script, manual
            from unnest(?::text[], ?::text[], ?::text[], ?::boolean[]) as seen(task, outputs, script, manual)
            on conflict (task) do update set outputs = excluded.outputs, script = excluded.script, manual = excluded.manual
            """;

    /** Every request and every plan asks about all tasks, and a digest has to read the whole script. */
    private static final LoadingCache<Task, KnownTask> OF_LOADED =
            CacheBuilder.newBuilder().weakKeys().build(CacheLoader.from(KnownTask::describe));

    KnownTask {
        outputs = List.copyOf(outputs);
    }

    static KnownTask of(Task task) {
        return OF_LOADED.getUnchecked(task);
    }

    private static KnownTask describe(Task task) {
        boolean manual = task.schedule().isManual() || task.tables().outputs().isEmpty();
        return new KnownTask(task.name(), outputsOf(task), Fingerprints.ofText(task.kind(), task.text()), manual);
    }

    static Map<String, KnownTask> stored(DSLContext db) {
        return db.fetch(KNOWN_TASK)
                .intoMap(
                        row -> row.getTask(),
                        row -> new KnownTask(
                                row.getTask(), List.of(row.getOutputs()), row.getScript(), row.getManual()));
    }

    static void store(DSLContext db, List<KnownTask> tasks) {
        db.execute(
                STORE,
                tasks.stream().map(KnownTask::name).toArray(String[]::new),
                tasks.stream().map(task -> String.join("\n", task.outputs())).toArray(String[]::new),
                tasks.stream().map(KnownTask::script).toArray(String[]::new),
                tasks.stream().map(KnownTask::manual).toArray(Boolean[]::new));
    }

    boolean feeds(Task reader) {
        return !manual && reader.tables().inputs().stream().anyMatch(table -> outputs.contains(table.toString()));
    }

    @Override
    public boolean hadTheOutputsOf(Task task) {
        return !outputs.isEmpty() && outputs.equals(outputsOf(task));
    }

    @Override
    public boolean hadTheScriptOf(Task task) {
        return outputs.equals(outputsOf(task)) && script.equals(Fingerprints.ofText(task.kind(), task.text()));
    }

    private static List<String> outputsOf(Task task) {
        SortedSet<TableName> tables = task.tables().outputs();
        return (tables.isEmpty() ? task.tables().with(TaskTables.Role.EXCLUDED_OUTPUT) : tables)
                .stream().map(TableName::toString).toList();
    }
}
