package dev.daybreak.app.web.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.overview.InstanceBrief;
import dev.daybreak.scheduler.overview.Status;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TimelineTest {
    private static final Instant MIDNIGHT = Instant.parse("2022-11-04T00:00:00Z");
    private static final Map<String, Set<String>> PARENTS =
            Map.of("join", Set.of("quick", "slow"), "report", Set.of("join"));

    @Test
    void theCriticalPathFollowsTheParentThatFinishedLast() {
        assertThat(criticalPath(
                        ran("quick", 0, 0, 5), ran("slow", 0, 0, 20), ran("join", 0, 20, 30), ran("other", 0, 0, 25)))
                .containsExactly("slow", "join");
    }

    @Test
    void itStartsWhereATaskWaitedOnlyForItsTime() {
        assertThat(criticalPath(ran("slow", 0, 0, 20), ran("join", 60, 60, 70), ran("report", 0, 70, 75)))
                .containsExactly("join", "report");
    }

    @Test
    void aParentThatRanAgainLaterIsNoCause() {
        assertThat(criticalPath(ran("quick", 0, 0, 5), ran("join", 0, 5, 50), ran("slow", 0, 10, 40)))
                .containsExactly("quick", "join");
    }

    @Test
    void whatIsRunningReachesToThePresent() {
        var running =
                new InstanceBrief(key("join"), Status.RUNNING, MIDNIGHT, Optional.of(minute(20)), Optional.empty());
        assertThat(criticalPath(ran("slow", 0, 0, 20), ran("other", 0, 0, 90), running))
                .containsExactly("slow", "join");
    }

    @Test
    void itEndsAtTheLastGoalAndNotAtWhateverRanLast() {
        assertThat(criticalPath(ran("slow", 0, 0, 20), ran("join", 0, 20, 30), ran("hourly", 60, 60, 61)))
                .containsExactly("slow", "join");
    }

    @Test
    void aLongWaitIsFoldedAndAShortOneIsNot() {
        TimeScale scale = timeline(ran("quick", 0, 0, 50), ran("slow", 0, 60, 80), ran("join", 0, 1000, 1030))
                .scale();

        assertThat(scale.folds()).extracting(TimeScale.Stretch::start).containsExactly(minute(80));
        assertThat(IntStream.of(0, 50, 60, 80, 1000, 1030)
                        .mapToObj(time -> Math.round(140 * scale.place(minute(time)))))
                .containsExactly(0L, 50L, 60L, 80L, 110L, 140L);
        assertThat(scale.at(0.5)).isEqualTo(minute(70));
    }

    private static Timeline timeline(InstanceBrief... runs) {
        return Timeline.of(
                        List.of(runs),
                        task -> PARENTS.getOrDefault(task, Set.of()),
                        task -> !task.equals("hourly"),
                        minute(100))
                .orElseThrow();
    }

    private static List<String> criticalPath(InstanceBrief... runs) {
        return timeline(runs).criticalPath().stream()
                .map(bar -> bar.run().key().task())
                .toList();
    }

    private static InstanceBrief ran(String task, int due, int start, int end) {
        return new InstanceBrief(
                key(task), Status.SUCCEEDED, minute(due), Optional.of(minute(start)), Optional.of(minute(end)));
    }

    private static InstanceKey key(String task) {
        return InstanceKey.daily(task, LocalDate.of(2022, 11, 3));
    }

    private static Instant minute(int minute) {
        return MIDNIGHT.plus(Duration.ofMinutes(minute));
    }
}
