package dev.daybreak.scheduler.vantage;

import dev.daybreak.project.dating.PartitionDays;
import dev.daybreak.scheduler.instance.TaskSpan;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.ValueRange;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The days that a read asks of a table to which every run adds rows, and whose dates lie in an ordinary column rather
 * than a partition key. The conditions on that column tell how far back to look for holes.
 *
 * @param rows the read's conditions on all columns. A condition that is computed appears as a range without ends.
 */
record AskedRows(PartitionFilter rows) {
    static final AskedRows ALL = new AskedRows(PartitionFilter.ALL);

    /**
     * The earliest day that the conditions name. A computed condition could ask for any day, so it gives the writer's
     * first date. Empty if the read has no lower bound.
     */
    Optional<LocalDate> firstDay(Supplier<TaskSpan> writer) {
        List<ValueRange> ranges = rows.alternatives().stream()
                .flatMap(alternative -> alternative.conditions().stream())
                .map(PartitionFilter.Condition::range)
                .toList();
        return ranges.stream()
                .flatMap(range -> Stream.ofNullable(range.low()))
                .flatMap(low -> PartitionDays.firstDayFrom(low).stream())
                .min(Comparator.naturalOrder())
                .or(() -> ranges.stream().anyMatch(range -> range.low() == null && range.high() == null)
                        ? writer.get().first()
                        : Optional.empty());
    }
}
