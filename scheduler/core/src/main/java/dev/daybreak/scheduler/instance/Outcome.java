package dev.daybreak.scheduler.instance;

import dev.daybreak.dqc.measure.QualityReport;
import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.project.config.Redaction;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Problem;
import java.util.Optional;

/** What came of running an attempt, before anything of it is stored. */
public sealed interface Outcome {

    /**
     * The script ran to its end, and its output was judged.
     *
     * @param changes empty for a task that did not open the warehouse
     */
    record Completed(Optional<ChangeSet> changes, QualityReport report, Derivation derivation) implements Outcome {
        public static Completed withoutTables(Derivation derivation) {
            return new Completed(Optional.empty(), QualityReport.EMPTY, derivation);
        }
    }

    /** The instance cannot give its date's answer as things stand. The attempt counts as never made. */
    record Refused(Refusal refusal) implements Outcome {}

    /** All that the instance would write is a snapshot that has to be kept. The attempt counts as never made. */
    record PassedOver(String why) implements Outcome {}

    /** The UNLOADs of a change set that is already published were delivered. */
    record Exported(ChangeSet changes) implements Outcome {}

    /**
     * Nothing is to be published.
     *
     * @param problem the error in the user's input, if that is the cause
     */
    record Failed(AttemptEnding ending, String message, Optional<Problem> problem) implements Outcome {

        /** The attempt was ended from outside its script. */
        public static Failed stopped(AttemptEnding ending, String message) {
            return new Failed(ending, message, Optional.empty());
        }

        public static Failed lost(String why) {
            return stopped(AttemptEnding.LOST, why);
        }

        /** A failure that names no error in the script, such as a process's exit code, and so may not happen again. */
        public static Failed retryable(String message) {
            return new Failed(AttemptEnding.FAILED, message, Optional.empty());
        }

        public static Failed from(Throwable cause) {
            return new Failed(
                    AttemptEnding.FAILED,
                    DaybreakException.describe(cause),
                    cause instanceof DaybreakException wrong ? Optional.of(wrong.problem()) : Optional.empty());
        }

        /** Whether the task's {@code retries} apply. The ending and the error's code must both allow it. */
        public boolean usesRetries() {
            return ending.usesRetries()
                    && problem.map(found -> found.code().retryable()).orElse(true);
        }

        /** The memory is shared, so the attempt that finds it used up need not be the one that has used it. */
        public boolean isOutOfMemory() {
            return problem.filter(found -> found.code() == ErrorCode.OUT_OF_MEMORY)
                    .isPresent();
        }

        public Failed redactedBy(Redaction redaction) {
            return new Failed(
                    ending,
                    redaction.apply(message),
                    problem.map(found -> Problem.error(
                            found.path(), found.position(), found.code(), redaction.apply(found.message()))));
        }
    }
}
