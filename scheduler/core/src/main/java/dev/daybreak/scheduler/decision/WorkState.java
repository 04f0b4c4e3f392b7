package dev.daybreak.scheduler.decision;

/**
 * Where a piece of work stands in its request. The table {@code work} repeats {@link #stuck} as a generated column, for
 * the queries that count or search many rows.
 *
 * @param open whether it has yet to end
 * @param paused whether its task is paused, or it misses an input that nobody has asked for
 */
public record WorkState(boolean open, boolean running, boolean paused, Obstacles obstacles) {

    /** It will not run until a person mends something or ends a pause. */
    public boolean stuck() {
        return open && !running && (paused || obstacles.stuckOn() != null);
    }

    /**
     * It is out of the way of those that follow it, and so is everything before it. The second half is what keeps a
     * request's order intact through work that has ended or is stuck.
     */
    public boolean settled() {
        return (!open || stuck()) && obstacles.waitsOn() == null;
    }

    public WorkState behind(Obstacles found) {
        return new WorkState(open, running, paused, found);
    }

    /** Whether the work that follows it would see any difference between the two. */
    public boolean looksLike(WorkState other) {
        return stuck() == other.stuck() && settled() == other.settled();
    }
}
