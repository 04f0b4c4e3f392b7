package dev.daybreak.scheduler.overview;

import dev.daybreak.dqc.judge.Explanation;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.instance.Refusal;
import dev.daybreak.sql.problem.Problem;
import java.util.List;
import java.util.Optional;

/**
 * An instance that cannot go on for a reason of its own: it failed, is blocked by a check, lacks an input or is paused.
 * An instance that only waits behind one of these is not a trouble, so that people are shown causes and not their
 * effects.
 */
public sealed interface Trouble {
    /** Returns the instance's id. */
    long id();

    InstanceKey key();

    /** What is wrong, in one line. */
    String reason();

    Kind kind();

    /** The most urgent comes first. */
    enum Kind {
        FAILED,
        BLOCKED,
        HOLE,
        PAUSED,
        AWAITING_INPUT;

        /** Whether the instance has had its run, so that there is one to repeat. */
        public boolean hasEnded() {
            return this == FAILED || this == BLOCKED;
        }
    }

    /** @param problem the error in the script or its input, if that is what the reason tells of */
    record Failed(long id, InstanceKey key, String reason, Optional<Problem> problem) implements Trouble {
        @Override
        public Kind kind() {
            return Kind.FAILED;
        }
    }

    /** @param rules those that hold its data back */
    record Blocked(long id, InstanceKey key, String reason, List<BrokenRule> rules) implements Trouble {
        @Override
        public Kind kind() {
            return Kind.BLOCKED;
        }
    }

    /** @param summary the table, the rule and the finding */
    record BrokenRule(String table, String rule, String column, String summary, Explanation explanation) {}

    /** It waits for an input that nobody has asked for. */
    record Hole(long id, InstanceKey key, Refusal refusal) implements Trouble {
        @Override
        public String reason() {
            return refusal.reason();
        }

        @Override
        public Kind kind() {
            return Kind.HOLE;
        }
    }

    record Paused(long id, InstanceKey key) implements Trouble {
        @Override
        public String reason() {
            return "paused";
        }

        @Override
        public Kind kind() {
            return Kind.PAUSED;
        }
    }

    /** It is due, and lacks only what its {@code wait_for} names. */
    record AwaitingInput(long id, InstanceKey key, String reason) implements Trouble {
        @Override
        public Kind kind() {
            return Kind.AWAITING_INPUT;
        }
    }
}
