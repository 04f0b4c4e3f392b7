package dev.daybreak.sql.problem;

import java.util.function.Supplier;

/**
 * Limits the work of resolving and printing SQL from outside the project, such as a reader's query. That work is done
 * in Daybreak's own process, where nothing can kill it, and a short text can expand to a huge plan: each
 * {@code CASE x WHEN} inside another repeats all of {@code x}. So code that builds or walks a plan calls
 * {@link #spend}, which throws once the budget is used up. A step is about one visit to a node.
 */
public final class Effort {
    /** What it costs to make a part of a plan, which unlike a visit takes memory that stays in use. */
    public static final int BUILDING = 50;

    private static final ThreadLocal<Effort> BOUNDED = new ThreadLocal<>();

    private long left;

    private Effort(long steps) {
        left = steps;
    }

    /** Does some work on this thread, which fails with a {@link DaybreakException} once it has spent so many steps. */
    public static <T> T within(long steps, Supplier<T> work) {
        BOUNDED.set(new Effort(steps));
        try {
            return work.get();
        } finally {
            BOUNDED.remove();
        }
    }

    public static boolean isBounded() {
        return BOUNDED.get() != null;
    }

    /** Does nothing outside {@link #within}. */
    public static void spend(int steps) {
        Effort effort = BOUNDED.get();
        if (effort != null) {
            effort.left -= steps;
            if (effort.left < 0) {
                throw new DaybreakException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "this query is too large once its views, variables, patterns and nested parts are written out;"
                                + " simplify it, or use daybreak sql");
            }
        }
    }
}
