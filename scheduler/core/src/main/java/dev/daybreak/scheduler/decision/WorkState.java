package dev.daybreak.scheduler.decision;

/**
 * The state of one piece of queued work, as far as {@link WaitRule} needs it to decide who waits for whom. The table
 * {@code work} repeats {@link #stuck} as a generated column, for the queries that count or search many rows, so the two
 * definitions must change together.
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
     * Whether later work need not wait its turn behind this work: it has ended or is stuck, and nothing before it still
     * needs time. The second condition keeps a request's order intact. If A, B and C run in that order and B is stuck,
     * C still waits for A.
     */
    public boolean settled() {
        return (!open || stuck()) && obstacles.waitsOn() == null;
    }

    public WorkState behind(Obstacles found) {
        return new WorkState(open, running, paused, found);
    }

    /** Whether the two states look the same to later work, so that a change from one to the other affects nobody. */
    public boolean looksLike(WorkState other) {
        return stuck() == other.stuck() && settled() == other.settled();
    }
}
