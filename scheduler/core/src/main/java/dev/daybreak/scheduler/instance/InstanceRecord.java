package dev.daybreak.scheduler.instance;

import dev.daybreak.project.calendar.InstanceKey;
import java.time.Instant;
import java.util.Optional;

/**
 * What the state holds of an instance that others may read from.
 *
 * @param state {@code WAITING} also while it runs
 * @param published whether any attempt of it has published, whatever came after
 * @param excused whether it was in trouble before the upgrade from 0.1.0
 * @param clock what {@code getdate()} gave it; empty if it has not published, or only under 0.1.0
 * @param ahead whether it last published before its day or hour had come
 */
public record InstanceRecord(
        InstanceKey key,
        InstanceState state,
        boolean published,
        boolean stale,
        boolean excused,
        Optional<Instant> clock,
        boolean ahead) {
    /** Whether it has yet to deliver its data, and nobody has said that it need not. */
    public boolean owes() {
        return !published && !excused && !state.releasesChildren();
    }
}
