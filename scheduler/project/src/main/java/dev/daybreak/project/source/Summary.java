package dev.daybreak.project.source;

import dev.daybreak.project.task.Task;
import dev.daybreak.project.task.TaskFunctions;
import dev.daybreak.project.task.TaskTables;
import java.time.LocalDateTime;
import java.util.Optional;

/** What a task's SQL contributes to its {@link Task}. With a summary at hand, the task can be read without parsing it. */
public record Summary(TaskTables tables, TaskFunctions functions, int priority) {

    /** Knows the summaries of scripts that were read before. Any thread may ask. */
    @FunctionalInterface
    public interface Source {
        Source NONE = (path, text, sampleTime) -> Optional.empty();

        /** @param sampleTime the time that the script's variables are bound for */
        Optional<Summary> find(String path, String text, LocalDateTime sampleTime);
    }
}
