package dev.daybreak.app.web.table.freshness;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import dev.daybreak.engine.warehouse.LaterChanges;
import dev.daybreak.project.dating.PartitionDays;
import dev.daybreak.scheduler.instance.TableWrite;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * All that one instance wrote to one table.
 *
 * @param writes one for each kind of write, as when a run appends to one partition and drops another; never empty
 */
record Output(List<TableWrite> writes) {

    TableWrite first() {
        return writes.get(0);
    }

    /** The partitions that show whether the rows are still there. Those of older days may be cleaned away at any time. */
    LaterChanges.Write newest() {
        Optional<LocalDate> latest = latestDay();
        Set<Partition> partitions = kept().filter(
                        partition -> PartitionDays.of(partition).isEmpty()
                                || PartitionDays.of(partition).equals(latest))
                .collect(toSet());
        return new LaterChanges.Write(
                first().table(), first().commit(), first().instance().task(), partitions);
    }

    /**
     * Its latest day, if that lies before its bizdate and had rows already. A run that rewrites the last few days looks
     * like this when its source lacks the newest one.
     */
    Optional<LocalDate> stalledAt() {
        return latestDay()
                .filter(day -> day.isBefore(first().instance().bizdate()))
                .filter(day -> newest().partitions().stream().allMatch(first().start()::hadRows));
    }

    /**
     * The day that it owed, if it wrote other partitions too and that day has no rows. The day is its bizdate or, if it
     * wrote none of that, its latest. The state records only whether a write had any rows at all, so the table is asked.
     */
    Optional<LocalDate> emptyDay(Predicate<PartitionFilter> hasRows) {
        LocalDate bizdate = first().instance().bizdate();
        return (keptOn(bizdate).isEmpty() ? latestDay() : Optional.of(bizdate)).filter(day -> {
            Set<Partition> owed = keptOn(day);
            return !kept().allMatch(owed::contains) && !hasRows.test(PartitionFilter.of(owed));
        });
    }

    boolean replacedAll() {
        return first().kind() == TableWrite.Kind.REPLACE && first().partitions().contains(Partition.WHOLE_TABLE);
    }

    private Optional<LocalDate> latestDay() {
        return kept().flatMap(partition -> PartitionDays.of(partition).stream()).max(Comparator.naturalOrder());
    }

    private Set<Partition> keptOn(LocalDate day) {
        return kept().filter(partition -> PartitionDays.of(partition).equals(Optional.of(day)))
                .collect(toSet());
    }

    private Stream<Partition> kept() {
        return writes.stream().flatMap(write -> Sets.difference(write.partitions(), write.dropped()).stream());
    }
}
