package dev.daybreak.scheduler.vantage;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Range;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.dating.PartitionDays;
import dev.daybreak.scheduler.instance.TableWrite;
import dev.daybreak.sql.table.PartitionFilter;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Works out which day's partitions an instance would write when its script does not name them, as with dynamic
 * partitions. It goes by the task's last write: if that wrote the day before its bizdate, so would this instance.
 */
final class OwnDay {
    /** How far the day that a run writes may lie from its bizdate, for the partitions to count as that run's own. */
    private static final Range<Long> USUAL_OFFSET = Range.closed(-2L, 1L);

    private OwnDay() {}

    /**
     * @param last its task's last write to the table, which shows how that spells its days
     * @param read shows the spelling if the task has never written
     */
    static Optional<PartitionFilter> of(InstanceKey key, Optional<TableWrite> last, PartitionFilter read) {
        if (last.isEmpty()) {
            return read.alternatives().stream()
                    .flatMap(alternative -> alternative.conditions().stream())
                    .flatMap(condition -> Stream.ofNullable(condition.range().low())
                            .filter(low -> PartitionDays.of(low).isPresent())
                            .map(low -> PartitionDays.on(key.bizdate(), condition.column(), low)))
                    .findFirst();
        }
        return last.get().partitions().stream()
                .filter(partition -> PartitionDays.dayKey(partition).isPresent())
                .max(Comparator.comparing(
                        partition -> PartitionDays.of(partition).orElseThrow()))
                .flatMap(newest -> {
                    long offset = ChronoUnit.DAYS.between(
                            last.get().instance().bizdate(),
                            PartitionDays.of(newest).orElseThrow());
                    String dayKey = PartitionDays.dayKey(newest).orElseThrow();
                    return USUAL_OFFSET.contains(offset)
                            ? Optional.of(PartitionDays.on(
                                    key.bizdate().plusDays(offset),
                                    dayKey,
                                    requireNonNull(newest.values().get(dayKey))))
                            : Optional.empty();
                });
    }
}
