package dev.daybreak.scheduler.queue;

import dev.daybreak.project.task.Task;

/** A task that has a past and no file, as far as it can be compared with a new one. */
interface FormerTask {
    String name();

    /** False if it had none. */
    boolean hadTheOutputsOf(Task task);

    boolean hadTheScriptOf(Task task);
}
