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
 * What a read asks of a log: a table to which every run adds, and whose days lie in an ordinary column.
 *
 * @param rows the read's conditions on all columns, where one that is computed has a range without ends
 */
record AskedRows(PartitionFilter rows) {
    static final AskedRows ALL = new AskedRows(PartitionFilter.ALL);

    /** Empty if the read takes whatever there is. A computed condition may ask for any of the writer's dates. */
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
