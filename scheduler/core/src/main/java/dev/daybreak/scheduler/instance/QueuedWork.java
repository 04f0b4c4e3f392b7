package dev.daybreak.scheduler.instance;

import dev.daybreak.project.calendar.InstanceKey;
import java.util.List;

/**
 * An entry of the queue, called "work": one instance that one request wants run. Several requests may want the same
 * instance, and each then has an entry of its own. The schedule counts as a request, with the id {@link #SCHEDULE}.
 *
 * @param replay whether the instance was not asked for, and runs only because it builds on one that was
 */
public record QueuedWork(
        long id, long requestId, long instanceId, InstanceKey key, List<String> owners, boolean replay) {

    /** The id of the request that stands for the schedule. */
    public static final long SCHEDULE = 0;

    public QueuedWork {
        owners = List.copyOf(owners);
    }

    public boolean isScheduled() {
        return requestId == SCHEDULE;
    }
}
