package dev.daybreak.scheduler.query;

import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.scheduler.request.Progress;
import dev.daybreak.scheduler.request.RequestState;
import java.time.Duration;
import java.util.List;

/**
 * How a request ended.
 *
 * @param rootCauses the instances that failed or are blocked, and those outside the request that hold it up
 * @param heldUp the instances that wait behind those
 * @param outdated how many of the instances that it kept were computed by another version of their task
 */
public record RequestSummary(
        long requestId,
        RequestState state,
        Progress progress,
        Duration elapsed,
        List<InstanceView> rootCauses,
        List<InstanceView> heldUp,
        int outdated) {

    public RequestSummary {
        rootCauses = List.copyOf(rootCauses);
        heldUp = List.copyOf(heldUp);
    }

    /** Whether everything that was asked for is done: exit code 0. */
    public boolean succeeded() {
        return state == RequestState.FINISHED && progress.failed() + progress.blocked() == 0;
    }
}
