package dev.daybreak.scheduler.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.engine.warehouse.TestClock;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.Site;
import dev.daybreak.scheduler.simulation.Year.Stretch;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * {@code -Ddaybreak.year -Ddaybreak.projects=20 -Ddaybreak.tasks=8} makes the long run, and {@code -Ddaybreak.seed}
 * another one.
 */
class SimulationTest {
    private static final int TASKS = Integer.getInteger("daybreak.tasks", 4);

    static Stream<Arguments> runs() {
        int first = Integer.getInteger("daybreak.seed", 1);
        return IntStream.range(first, first + Integer.getInteger("daybreak.projects", 1))
                .boxed()
                .flatMap(seed -> stretches(seed).stream().map(stretch -> Arguments.of(seed, stretch)));
    }

    private static List<Stretch> stretches(int seed) {
        return Boolean.getBoolean("daybreak.year")
                ? List.of(Stretch.WHOLE)
                : Stretch.aroundClockChanges(RandomProject.of(seed, TASKS).zone());
    }

    @ParameterizedTest
    @MethodSource("runs")
    void eachTimeRunsOnceWithoutDeadlockAndGivesTheSameResultsAtOneAndEightSlots(
            int seed, Stretch stretch, @TempDir Path directory) {
        List<Map<InstanceKey, Long>> results = IntStream.of(1, 8)
                .parallel()
                .mapToObj(slots -> simulate(seed, stretch, slots, directory.resolve("slots-" + slots)))
                .toList();

        assertThat(results.get(1)).isEqualTo(results.get(0));
    }

    private static Map<InstanceKey, Long> simulate(int seed, Stretch stretch, int slots, Path directory) {
        var clock = new TestClock(Instant.EPOCH);
        try (Site site = new Site(directory, clock)) {
            var year = new Year(site, clock, RandomProject.of(seed, TASKS), stretch, seed, slots);
            Map<InstanceKey, Long> results = year.live();
            System.out.println("project " + seed + " at " + slots + " slots: " + year.account());
            return results;
        }
    }
}
