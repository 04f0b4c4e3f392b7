package dev.daybreak.scheduler.decision;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.decision.RetryPolicy.Retry;
import dev.daybreak.scheduler.instance.AttemptEnding;
import dev.daybreak.scheduler.instance.Lease;
import dev.daybreak.scheduler.instance.Outcome;
import dev.daybreak.scheduler.instance.QueuedWork;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.OutageException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetryPolicyTest {
    private static final RetryPolicy TWICE = new RetryPolicy(2, Duration.ofMinutes(5), true);

    @Test
    void aDatabaseThatIsAwayIsRetriedAndNamedInItsOwnWords() {
        Outcome.Failed failure = Outcome.Failed.from(new OutageException("connection crm: refused"));

        assertThat(TWICE.after(failure, after(1, 0)))
                .contains(new Retry(
                        Duration.ofMinutes(5),
                        false,
                        "waiting 5 min for retry 2 of 2, after: connection crm: refused"));
    }

    @Test
    void aFailureIsRetriedAsOftenAsTheTaskSays() {
        Outcome.Failed failure = Outcome.Failed.from(new IllegalStateException("it broke\nat some place"));

        assertThat(TWICE.after(failure, after(1, 0)))
                .contains(new Retry(
                        Duration.ofMinutes(5),
                        false,
                        "waiting 5 min for retry 2 of 2, after: IllegalStateException: it broke"));
        assertThat(TWICE.after(failure, after(2, 0))).isEmpty();
    }

    @Test
    void ofTheUsersErrorsOnlyThoseThatMayPassAreRetried() {
        assertThat(ErrorCode.values())
                .filteredOn(code -> TWICE.after(Outcome.Failed.from(new DaybreakException(code, "no")), after(0, 0))
                        .isPresent())
                .containsExactly(ErrorCode.BAD_FILE, ErrorCode.ENGINE_FAILURE, ErrorCode.OUT_OF_MEMORY);
    }

    @ParameterizedTest(name = "{0}: {1} times")
    @CsvSource({"LOST, 3", "INTERRUPTED, 50", "OVERTAKEN, 50", "TIMED_OUT, 0", "KILLED, 0"})
    void anAttemptThatWasStoppedRunsAgainOnlyForFree(AttemptEnding ending, int times) {
        Outcome.Failed stopped = Outcome.Failed.stopped(ending, "stopped");

        assertThat(IntStream.range(0, 100).mapToObj(losses -> TWICE.after(stopped, after(0, losses))))
                .filteredOn(Optional::isPresent)
                .hasSize(times)
                .allMatch(retry -> retry.get().free() && retry.get().delay().isZero());
        assertThat(RetryPolicy.NEVER.after(stopped, after(0, 0))).isEmpty();
    }

    @Test
    void anAttemptThatFindsTheMemoryUsedUpPaysOnlyIfItWasAlone() {
        Outcome.Failed failure = Outcome.Failed.from(new DaybreakException(ErrorCode.OUT_OF_MEMORY, "no"));
        Lease inCompany = after(0, 0);
        Lease alone = new Lease(1, 2, inCompany.work(), 0, 1, true, Instant.EPOCH);

        assertThat(RetryPolicy.ONLY_FREE_RERUNS.after(failure, inCompany))
                .map(Retry::free)
                .contains(true);
        assertThat(RetryPolicy.ONLY_FREE_RERUNS.after(failure, alone)).isEmpty();
        assertThat(TWICE.after(failure, alone)).map(Retry::free).contains(false);
    }

    private static Lease after(int failures, int losses) {
        var work = new QueuedWork(1, 0, 1, InstanceKey.daily("a", LocalDate.of(2022, 10, 1)), List.of(), false);
        return new Lease(1, failures + losses + 1, work, failures, losses, false, Instant.EPOCH);
    }
}
