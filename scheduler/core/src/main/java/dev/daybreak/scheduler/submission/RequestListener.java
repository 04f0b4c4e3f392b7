package dev.daybreak.scheduler.submission;

import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.instance.InstanceState;
import java.time.Duration;

/** Hears what happens to a request. It is called from several threads, and must not block. */
public interface RequestListener {
    RequestListener SILENT = new RequestListener() {};

    default void started(InstanceKey instance) {}

    /**
     * An attempt has ended, or an instance has failed without one.
     *
     * @param state {@code WAITING} if the instance will be tried again
     * @param reason why it did not succeed, or the checks that warned; otherwise empty
     */
    default void ended(InstanceKey instance, InstanceState state, String reason, Duration elapsed) {}

    /** Something that the user should know, such as a parent outside the selection that has not succeeded. */
    default void warned(String message) {}
}
