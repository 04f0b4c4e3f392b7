package dev.daybreak.dqc.explain;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SuspectsTest {
    private static final int CASES = 300;

    @Test
    void aPlantedSegmentComesFirstAndAnEvenChangeNamesNone() {
        int named = 0;
        int even = 0;
        for (int seed = 0; seed < CASES; seed++) {
            var random = new SplittableRandom(seed);
            double[] sizes = random.doubles(random.nextInt(2, 12), 200, 3000).toArray();
            int planted = random.nextInt(sizes.length);
            double kept = random.nextDouble(0, 0.5);
            Map<Integer, Figure> reference = day(sizes, segment -> 1, random);
            List<Shift<Integer>> others = Stream.generate(
                            () -> new Shift<>(Parts.ROWS, day(sizes, segment -> 1, random), reference))
                    .limit(4)
                    .toList();

            named += suspects(day(sizes, segment -> segment == planted ? kept : 1, random), reference, others)
                                    .indexOf(planted)
                            == 0
                    ? 1
                    : 0;
            even += suspects(day(sizes, segment -> kept + 0.3, random), reference, others)
                            .isEmpty()
                    ? 1
                    : 0;
        }

        assertThat(named).isGreaterThan(CASES * 90 / 100);
        assertThat(even).isGreaterThan(CASES * 95 / 100);
    }

    @Test
    void theLargestSegmentIsNotBlamedForItsSize() {
        assertThat(suspects(Map.of(1, rows(4500), 2, rows(480)), Map.of(1, rows(9000), 2, rows(1000)), List.of()))
                .isEmpty();
    }

    @Test
    void aFewRowsProveNothing() {
        assertThat(suspects(Map.of(1, rows(1), 2, rows(3)), Map.of(1, rows(4), 2, rows(3)), List.of()))
                .isEmpty();
    }

    @Test
    void severalSegmentsComeLargestShareFirst() {
        assertThat(suspects(
                        Map.of(2, rows(500), 3, rows(1000), 4, rows(990), 5, rows(1005)),
                        Map.of(1, rows(800), 2, rows(1000), 3, rows(1000), 4, rows(1000), 5, rows(1000)),
                        List.of()))
                .containsExactly(1, 2);
    }

    @Test
    void manySmallSegmentsCanCarryAChangeTogether() {
        Map<Integer, Figure> day = IntStream.range(0, 24).boxed().collect(toMap(hour -> hour, hour -> rows(50)));

        assertThat(suspects(Maps.filterKeys(day, hour -> hour < 12), day, List.of()))
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(12, 24).boxed().toList());
    }

    private static List<Integer> suspects(
            Map<Integer, Figure> today, Map<Integer, Figure> reference, List<Shift<Integer>> others) {
        return Suspects.in(new Shift<>(Parts.ROWS, today, reference))
                .filter(suspects -> suspects.standOut(others))
                .map(Suspects::segments)
                .orElse(List.of());
    }

    /** Each segment has the noise of counting, and 1% of its own. */
    private static Map<Integer, Figure> day(double[] sizes, IntToDoubleFunction factor, SplittableRandom random) {
        return IntStream.range(0, sizes.length).boxed().collect(toMap(segment -> segment, segment -> {
            double mean = sizes[segment] * factor.applyAsDouble(segment);
            return rows(Math.max(0, Math.rint(random.nextGaussian(mean, Math.sqrt(mean) + mean / 100))));
        }));
    }

    private static Figure rows(double count) {
        return new Figure(count, count, count, count);
    }
}
