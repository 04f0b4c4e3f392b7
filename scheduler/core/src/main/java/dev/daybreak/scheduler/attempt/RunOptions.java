package dev.daybreak.scheduler.attempt;

import dev.daybreak.project.config.ProjectConfig.ClockMode;
import dev.daybreak.project.config.ProjectConfig.MaxPt;
import dev.daybreak.scheduler.instance.QueuedWork;
import dev.daybreak.scheduler.request.Request;
import java.util.Map;
import java.util.Optional;

/**
 * What a request changes about how its instances run.
 *
 * @param request empty for the schedule
 */
public record RunOptions(Optional<Request> request) {
    public static final RunOptions SCHEDULED = new RunOptions(Optional.empty());

    /**
     * The options for one piece of a request's work. A later instance that was added only to bring it up to date was
     * not asked for, so it runs as the schedule would run it.
     */
    public static RunOptions of(Request request, QueuedWork work) {
        return work.replay() ? SCHEDULED : new RunOptions(Optional.of(request));
    }

    public Map<String, String> params() {
        return request.map(Request::params).orElse(Map.of());
    }

    public Optional<MaxPt> maxPt() {
        return request.flatMap(Request::maxPt);
    }

    public Optional<ClockMode> clock() {
        return request.flatMap(Request::clock);
    }

    /**
     * Whether this is a {@code --resume}, in which an instance whose tables are published only delivers its remaining
     * UNLOADs.
     */
    public boolean resumes() {
        return has(Request.Flag.RESUME);
    }

    public boolean profiles() {
        return has(Request.Flag.PROFILE);
    }

    public boolean appendsAgain() {
        return has(Request.Flag.APPEND_AGAIN);
    }

    private boolean has(Request.Flag flag) {
        return request.filter(asked -> asked.has(flag)).isPresent();
    }
}
