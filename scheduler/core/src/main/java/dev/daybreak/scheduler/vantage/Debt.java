package dev.daybreak.scheduler.vantage;

import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.instance.InstanceState;
import java.util.Optional;

/**
 * An instance that should have delivered data before a reader, and has not.
 *
 * @param state empty if it never ran, and nobody has asked for it
 */
record Debt(InstanceKey key, Optional<InstanceState> state) {
    boolean neverRan() {
        return state.isEmpty();
    }

    /** Such as {@code is blocked}. */
    String condition() {
        return state.map(known -> switch (known) {
                    case FAILED -> "failed";
                    case BLOCKED -> "is blocked";
                    case WAITING, RUNNING, SUCCEEDED, SKIPPED -> "has not finished";
                })
                .orElse("never ran");
    }
}
