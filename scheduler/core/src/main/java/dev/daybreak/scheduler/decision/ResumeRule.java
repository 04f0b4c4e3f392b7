package dev.daybreak.scheduler.decision;

import java.util.Optional;

/**
 * Decides, for each instance of a stopped request that is resumed, whether it has to run. An instance that the request
 * finished is kept, and so is one that has since been computed just as the request asked. A success from before the
 * request never counts, because the request was made in order to replace it.
 *
 * @param reloads whether the request has {@code --reload}; another run may then have succeeded without replacing the
 *     snapshots
 * @param rerunsOutdated whether an instance that the request finished runs again if it is now outdated
 */
public record ResumeRule(boolean reloads, boolean rerunsOutdated) {

    /** How far the request came with an instance. */
    public enum Reached {
        /** It succeeded, or the request was content with an earlier success. */
        FINISHED,
        /** It was computed, and a check held its data back. */
        BLOCKED,
        /** It failed, was refused, was never started, or was ended by somebody else. */
        OWED
    }

    /**
     * How an instance stands now.
     *
     * @param newer whether its result was begun, or marked, after the request was first made
     * @param outdated whether the request would compute it with another script or other values
     * @param stale whether it is stale, and running it now would mend that
     */
    public record Result(
            boolean succeeded, boolean newer, boolean marked, boolean outdated, boolean stale, boolean owesExports) {}

    public enum Action {
        /** It runs only if something that the request has yet to run makes it stale. */
        KEEP,
        /** It runs unless it is fresh again by its turn. */
        REFRESH,
        RUN,
        /** Its tables are published, so only its UNLOADs are left. */
        DELIVER,
        /** It was finished, and is past {@code retention.history}. A rerun could not take its rows back. */
        LEAVE_OUT
    }

    /** @param now empty if the state has no such instance */
    public Action decide(Reached reached, Optional<Result> now) {
        if (now.isEmpty()) {
            return reached == Reached.FINISHED ? Action.LEAVE_OUT : Action.RUN;
        }
        Result result = now.get();
        if (!result.succeeded()) {
            return result.owesExports() && isAsAsked(reached, result) ? Action.DELIVER : Action.RUN;
        }
        boolean stands =
                reached == Reached.FINISHED ? !(rerunsOutdated && result.outdated()) : isAsAsked(reached, result);
        if (!stands) {
            return Action.RUN;
        }
        return result.stale() ? Action.REFRESH : Action.KEEP;
    }

    private boolean isAsAsked(Reached reached, Result result) {
        return result.newer() && !result.outdated() && (!reloads || result.marked() || reached == Reached.BLOCKED);
    }
}
