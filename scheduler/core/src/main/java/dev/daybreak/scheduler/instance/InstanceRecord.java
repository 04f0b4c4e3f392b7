package dev.daybreak.scheduler.instance;

import dev.daybreak.project.calendar.InstanceKey;
import java.time.Instant;
import java.util.Optional;

/**
 * The stored facts about an instance that tell whether its data is there to be read. Before a task reads an input, the
 * records of the input's writers show whether any of it is missing or stale.
 *
 * @param state how the instance last ended; {@code WAITING} if it never has, or if it failed or was blocked and is
 *     queued again; never {@code RUNNING}
 * @param published whether any attempt of it has published, whatever came after
 * @param excused whether it was already failed, blocked, stuck or stale before the upgrade from 0.1.0; it then holds up
 *     no reader
 * @param clock the value that {@code getdate()} returned in it; empty if it has not published, or only under 0.1.0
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
