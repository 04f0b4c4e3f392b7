package dev.daybreak.scheduler.trial;

import dev.daybreak.project.calendar.InstanceKey;

/** Is told how a trial gets on, from any thread. */
public interface TrialListener {
    TrialListener SILENT = new TrialListener() {};

    /** @param number counts from 1 */
    default void started(InstanceKey instance, int number, int total) {}

    /** Comes several times a second. */
    default void stillRunning() {}
}
