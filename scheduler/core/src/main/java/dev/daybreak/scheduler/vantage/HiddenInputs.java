package dev.daybreak.scheduler.vantage;

import dev.daybreak.project.calendar.Occurrence;
import dev.daybreak.project.task.Task;
import dev.daybreak.scheduler.instance.Refusal;
import dev.daybreak.scheduler.instance.Remedy;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.util.List;
import java.util.Set;

/**
 * Refuses a read that the graph knows nothing of, if the table's writer comes later in the day's order. That happens
 * when a task reads through a view that was made by hand. The task then does not wait for the writer, and would be
 * shown the table without that day's rows.
 */
record HiddenInputs(Standpoint reader) {
    /** @throws Refusal.Thrown if nothing but chance puts a writer of these partitions after the reader */
    void check(TableName table, PartitionFilter read) {
        if (reader.task().tables().uses().containsKey(reader.bound().template(table))) {
            return;
        }
        Set<String> below =
                reader.project().graph().withDescendants(List.of(reader.key().task()));
        for (Task writer : reader.writersOf(table)) {
            if (!below.contains(writer.name()) && writesLater(writer, table, read)) {
                throw Refusal.of(
                                "%s is read through a view that the project does not declare, so this task does not wait for %s"
                                        .formatted(table, writer.name()),
                                List.of(
                                        new Remedy.Edit(
                                                "Declare the view under ddl/, or add to the script",
                                                "--@extra_input=" + table),
                                        reader.remedies().again("Then run this again")))
                        .thrown();
            }
        }
    }

    private boolean writesLater(Task writer, TableName table, PartitionFilter read) {
        return writer.occurrences(reader.key().bizdate()).stream()
                .map(Occurrence::key)
                .anyMatch(key -> reader.precedence().isAfter(key, reader.key())
                        && reader.plannedWrites(key, table).overlaps(read));
    }
}
