package dev.daybreak.app.web.table;

import static java.util.Comparator.comparing;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Comparators;
import dev.daybreak.project.dating.PartitionDays;
import dev.daybreak.sql.table.Partition;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.Optional;

/** @param name such as {@code ds=20221001/venture=SG}; empty for an unpartitioned table */
public record PartitionSize(Partition partition, String name, Optional<LocalDate> day, long rows, long bytes) {
    /** By day, whichever key names it, and then key by key. */
    static final Comparator<PartitionSize> LATEST_FIRST = comparing(
                    (PartitionSize size) -> size.day().orElse(LocalDate.MIN))
            .thenComparing(
                    size -> size.partition().values().values(),
                    Comparators.lexicographical(PartitionSize::compareValues))
            .reversed();

    private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');

    static PartitionSize of(Partition partition, long rows, long bytes) {
        return new PartitionSize(partition, partition.toString(), PartitionDays.of(partition), rows, bytes);
    }

    boolean isBeneath(Partition prefix) {
        return partition.values().entrySet().containsAll(prefix.values().entrySet());
    }

    /** Whole numbers go by their size and come before text, so that hour 10 follows hour 9. */
    private static int compareValues(String one, String other) {
        int bySize = Integer.compare(digits(one), digits(other));
        return bySize != 0 ? bySize : one.compareTo(other);
    }

    private static int digits(String value) {
        return DIGIT.matchesAllOf(value) ? value.length() : Integer.MAX_VALUE;
    }
}
