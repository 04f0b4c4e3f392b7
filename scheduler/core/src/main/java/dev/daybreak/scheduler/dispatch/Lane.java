package dev.daybreak.scheduler.dispatch;

import dev.daybreak.project.Project;
import dev.daybreak.scheduler.attempt.RunOptions;
import dev.daybreak.scheduler.instance.QueuedWork;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.scheduler.queue.WorkSource;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.submission.RequestListener;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Function;

/**
 * A source of work for this process, with the settings under which that work runs. Each run or backfill is a lane. A
 * server has two more: the schedule, and the work that ended requests have left behind a failure or a block.
 *
 * @param name identifies the lane from round to round, whatever the version of the project
 * @param limit the most attempts that it may have at once
 * @param background whether it gives way to the schedule
 * @param waitTimeout how long a task waits for its inputs, unless it sets a time of its own
 */
record Lane(
        String name,
        WorkSource source,
        Project project,
        int limit,
        boolean background,
        Duration waitTimeout,
        Function<QueuedWork, RunOptions> options,
        RequestListener listener) {

    private static final Duration SERVED_WAIT = Duration.ofHours(6);

    static Lane schedule(Project project, Instant now) {
        return new Lane(
                "schedule",
                WorkSource.schedule(project, now),
                project,
                project.config().slots(),
                false,
                SERVED_WAIT,
                work -> RunOptions.SCHEDULED,
                ServerLog.LISTENER);
    }

    static Lane leftBehind(Project project, StateQueries queries) {
        return new Lane(
                "left behind",
                WorkSource.leftBehind(project),
                project,
                project.config().slots(),
                true,
                SERVED_WAIT,
                work -> options(
                        queries.requests().find(work.requestId()).orElseThrow().request(), work, queries),
                ServerLog.LISTENER);
    }

    static Lane request(long id, Request request, Project project, StateQueries queries, RequestListener listener) {
        return new Lane(
                "request " + id,
                WorkSource.request(id),
                project,
                request.parallel().orElse(project.config().slots()),
                request.kind() == Request.Kind.BACKFILL,
                Duration.ZERO,
                work -> options(request, work, queries),
                listener);
    }

    /**
     * {@code --append-again} permits adding an instance's rows one more time. So when the request is resumed, an
     * instance that it has already finished runs without the flag.
     */
    private static RunOptions options(Request request, QueuedWork work, StateQueries queries) {
        boolean usedUp =
                request.has(Request.Flag.APPEND_AGAIN) && queries.resumes().wasFinishedBefore(work);
        return RunOptions.of(usedUp ? request.without(Request.Flag.APPEND_AGAIN) : request, work);
    }
}
