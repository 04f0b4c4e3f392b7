package dev.daybreak.sql.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;
import org.junit.jupiter.api.Test;

class PartitionFilterTest {
    private static final Arbitrary<String> VALUES = Arbitraries.of("1", "02", "2", "9", "10", "20221001");

    @Test
    void aWindowOverlapsOnlyItsOwnDays() {
        PartitionFilter week = PartitionFilter.where("ds", ValueRange.above("20221001", false, false))
                .and(PartitionFilter.where("ds", ValueRange.below("20221008", true, false)));

        assertThat(week.overlaps(day("20221001"))).isFalse();
        assertThat(week.overlaps(day("20221002"))).isTrue();
        assertThat(week.overlaps(day("20221008"))).isTrue();
        assertThat(week.overlaps(day("20221009"))).isFalse();
    }

    @Test
    void aNumberMatchesEverySpellingOfItself() {
        PartitionFilter seven = PartitionFilter.where("ds", ValueRange.exactly("7", true));

        assertThat(seven.overlaps(day("007"))).isTrue();
        assertThat(seven.overlaps(day("8"))).isFalse();
    }

    @Property(seed = "1", tries = 500)
    void filtersThatShareAPartitionOverlap(
            @ForAll("filters") PartitionFilter one,
            @ForAll("filters") PartitionFilter other,
            @ForAll("partitions") Partition partition) {
        boolean inBoth = one.matches(partition) && other.matches(partition);

        assertThat(one.and(other).matches(partition)).isEqualTo(inBoth);
        assertThat(!inBoth || one.overlaps(other)).isTrue();
    }

    /** A long filter is searched through an index, and its short parts are not. */
    @Property(seed = "1", tries = 100)
    void aLongFilterAnswersAsItsPartsDo(
            @ForAll("manyFilters") List<PartitionFilter> parts, @ForAll("manyFilters") List<PartitionFilter> probes) {
        PartitionFilter whole = PartitionFilter.anyOf(parts.stream());

        for (PartitionFilter probe : probes) {
            assertThat(whole.overlaps(probe)).isEqualTo(parts.stream().anyMatch(probe::overlaps));
            for (Partition partition : probe.partitions()) {
                assertThat(whole.matches(partition))
                        .isEqualTo(parts.stream().anyMatch(part -> part.matches(partition)));
            }
        }
    }

    @Provide
    Arbitrary<List<PartitionFilter>> manyFilters() {
        Arbitrary<String> values = Arbitraries.integers().between(0, 59).map(n -> (n % 2 == 0 ? "" : "0") + n / 2);
        Arbitrary<ValueRange> ranges = Arbitraries.frequencyOf(
                Tuple.of(20, values.map(value -> ValueRange.exactly(value, false))),
                Tuple.of(3, values.map(value -> ValueRange.exactly(value, true))),
                Tuple.of(1, values.map(value -> ValueRange.above(value, false, false))));
        return Combinators.combine(ranges, ranges)
                .as((day, shop) -> PartitionFilter.where("ds", day).and(PartitionFilter.where("shop", shop)))
                .list()
                .ofSize(80);
    }

    @Provide
    Arbitrary<PartitionFilter> filters() {
        Arbitrary<Boolean> flag = Arbitraries.of(true, false);
        return Combinators.combine(VALUES.injectNull(0.3), flag, VALUES.injectNull(0.3), flag, flag)
                .as(ValueRange::new)
                .map(range -> PartitionFilter.where("ds", range))
                .list()
                .ofMaxSize(3)
                .reduce(PartitionFilter.NONE, PartitionFilter::or);
    }

    @Provide
    Arbitrary<Partition> partitions() {
        return VALUES.map(value -> new Partition(Map.of("ds", value)));
    }

    private static PartitionFilter day(String value) {
        return PartitionFilter.of(new Partition(Map.of("ds", value)));
    }
}
