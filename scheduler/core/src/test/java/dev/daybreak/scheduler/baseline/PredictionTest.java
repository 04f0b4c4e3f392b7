package dev.daybreak.scheduler.baseline;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.Site;
import dev.daybreak.scheduler.query.Job;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Times are minutes from now. */
class PredictionTest {
    private static final Instant NOW = Instant.EPOCH;

    @Test
    void aChildStartsWhenItsLastParentEnds() {
        assertThat(predict(4, job("a", 10), job("b", 30), job("c", 5).needs("a", "b")))
                .containsExactly("a 0-10", "b 0-30", "c 30-35");
    }

    @Test
    void scarceSlotsGoByPriorityAndThenByOrder() {
        assertThat(predict(1, job("a", 10), job("b", 10), job("c", 10).priority(5)))
                .containsExactly("a 10-20", "b 20-30", "c 0-10");
    }

    @Test
    void aChildThatIsReleasedTakesTheSlotBeforeLessUrgentWork() {
        assertThat(predict(
                        1,
                        job("a", 10).priority(5),
                        job("b", 10),
                        job("c", 10).priority(5).needs("a")))
                .containsExactly("a 0-10", "b 20-30", "c 10-20");
    }

    @Test
    void priorityDoesNotStopWhatIsAlreadyRunning() {
        assertThat(predict(1, job("long", 60), job("urgent", 5).priority(9).notBefore(10)))
                .containsExactly("long 0-60", "urgent 60-65");
    }

    @Test
    void aRunningJobKeepsItsSlotForTheRestOfItsUsualTimeAndAnOverdueOneEndsNow() {
        assertThat(predict(
                        2,
                        job("half", 20).runningSince(-10),
                        job("overdue", 20).runningSince(-50),
                        job("x", 30),
                        job("y", 30)))
                .containsExactly("half -10-10", "overdue -50-0", "x 0-30", "y 10-40");
    }

    @Test
    void whatNeedsAFailedOrPausedInstanceNeverRunsAndHoldsNobodyElseBack() {
        assertThat(predict(
                        1,
                        job("child", 5).needs("failed"),
                        job("grandchild", 5).needs("child"),
                        job("paused", 5).paused(),
                        job("behind", 5).needs("paused"),
                        job("first", 5),
                        job("ordered", 5).priority(9).after("grandchild", "paused", "first")))
                .containsExactly("first 0-5", "ordered 5-10");
    }

    private static List<String> predict(int slots, Draft... drafts) {
        return Prediction.of(Stream.of(drafts).map(Draft::build).toList(), slots, NOW).entrySet().stream()
                .map(entry ->
                        entry.getKey().task() + " " + minutes(entry.getValue().start()) + "-"
                                + minutes(entry.getValue().finish()))
                .sorted()
                .toList();
    }

    private static long minutes(Instant time) {
        return Duration.between(NOW, time).toMinutes();
    }

    private static Draft job(String task, int minutes) {
        return new Draft(task, Duration.ofMinutes(minutes));
    }

    private static final class Draft {
        private final String task;
        private final Duration usual;
        private int priority;
        private Instant notBefore = NOW;
        private Optional<Instant> runningSince = Optional.empty();
        private boolean paused;
        private Set<InstanceKey> needs = Set.of();
        private Set<InstanceKey> after = Set.of();

        Draft(String task, Duration usual) {
            this.task = task;
            this.usual = usual;
        }

        Draft priority(int value) {
            priority = value;
            return this;
        }

        Draft notBefore(int minute) {
            notBefore = NOW.plus(Duration.ofMinutes(minute));
            return this;
        }

        Draft runningSince(int minute) {
            runningSince = Optional.of(NOW.plus(Duration.ofMinutes(minute)));
            return this;
        }

        Draft paused() {
            paused = true;
            return this;
        }

        Draft needs(String... tasks) {
            needs = keys(tasks);
            return this;
        }

        Draft after(String... tasks) {
            after = keys(tasks);
            return this;
        }

        Job build() {
            return new Job(
                    Site.key(task, 0), priority, notBefore, runningSince, paused, Optional.of(usual), needs, after);
        }

        private static Set<InstanceKey> keys(String... tasks) {
            return Stream.of(tasks).map(task -> Site.key(task, 0)).collect(toSet());
        }
    }
}
