package dev.daybreak.scheduler.queue;

import dev.daybreak.project.task.Task;

/**
 * A task that has stored history but no longer has a file. {@link Renames} compares it with the project's new tasks, to
 * tell whether one of them is the same task under another name.
 */
interface FormerTask {
    String name();

    /** Whether both write the same tables. False if the former task wrote none. */
    boolean hadTheOutputsOf(Task task);

    boolean hadTheScriptOf(Task task);
}
