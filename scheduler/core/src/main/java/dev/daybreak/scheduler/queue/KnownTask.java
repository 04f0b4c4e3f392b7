package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.KNOWN_TASK;

import dev.daybreak.project.task.Task;
import java.util.List;
import java.util.Map;
import org.jooq.DSLContext;

/**
 * What is remembered of a task once its file is gone.
 *
 * @param outputs sorted, and spelled as in the graph
 * @param script a digest of the script if there are no outputs to recognise it by; otherwise empty
 */
record KnownTask(String name, List<String> outputs, String script, boolean manual) {
    KnownTask {
        outputs = List.copyOf(outputs);
    }

    static Map<String, KnownTask> stored(DSLContext db) {
        return db.fetch(KNOWN_TASK)
                .intoMap(
                        row -> row.getTask(),
                        row -> new KnownTask(
                                row.getTask(), List.of(row.getOutputs()), row.getScript(), row.getManual()));
    }

    boolean feeds(Task reader) {
        return !manual && reader.tables().inputs().stream().anyMatch(table -> outputs.contains(table.toString()));
    }
}
