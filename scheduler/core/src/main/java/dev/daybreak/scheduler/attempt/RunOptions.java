package dev.daybreak.scheduler.attempt;

import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.config.ProjectConfig.ClockMode;
import dev.daybreak.project.config.ProjectConfig.MaxPt;
import dev.daybreak.scheduler.request.Request;
import java.util.Map;
import java.util.Optional;

/**
 * What a request changes about how its instances run.
 *
 * @param resumes whether an instance that only owes its UNLOADs does no more than those
 */
public record RunOptions(
        Map<String, String> params,
        Optional<MaxPt> maxPt,
        Optional<ClockMode> clock,
        boolean refuseExpired,
        boolean resumes,
        boolean profiles) {
    public static final RunOptions SCHEDULED =
            new RunOptions(Map.of(), Optional.empty(), Optional.empty(), false, false, false);

    public RunOptions {
        params = Map.copyOf(params);
    }

    /** A date beyond the request's range is run only to restore an undated table, and so runs as it did before. */
    public static RunOptions of(Request request, InstanceKey instance) {
        if (instance.bizdate().isAfter(request.to())) {
            return SCHEDULED;
        }
        return new RunOptions(
                request.params(),
                request.maxPt(),
                request.clock(),
                request.kind() == Request.Kind.BACKFILL && !request.has(Request.Flag.FORCE),
                request.has(Request.Flag.RESUME),
                request.has(Request.Flag.PROFILE));
    }
}
