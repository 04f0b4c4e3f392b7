package dev.daybreak.scheduler.instance;

/** The queue's answer when a process asks for an instance to run. */
public sealed interface Claim {
    /** An attempt has started. */
    record Taken(Lease lease) implements Claim {}

    /** Nothing has started. */
    enum Missed implements Claim {
        NOTHING_DUE,
        /** The most urgent work has to run alone in its process, and the process that asked is not free to do that. */
        NEEDS_SOLITUDE
    }
}
