package dev.daybreak.scheduler.instance;

/** What came of asking the queue for work. */
public sealed interface Claim {
    /** An attempt has started. */
    record Taken(Lease lease) implements Claim {}

    /** Nothing has started. */
    enum Missed implements Claim {
        NOTHING_DUE,
        /** The most urgent work has to run alone, and the process that asked is not free for that. */
        NEEDS_SOLITUDE
    }
}
