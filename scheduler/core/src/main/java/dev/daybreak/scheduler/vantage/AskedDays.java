package dev.daybreak.scheduler.vantage;

import com.google.common.collect.Maps;
import dev.daybreak.engine.warehouse.WorkingTable;
import dev.daybreak.project.dating.PartitionDays;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Finds the days that a computed condition such as {@code datediff(getdate(), to_date(ds, 'yyyymmdd')) < 7} asks for,
 * so that a missing day can be reported as a hole. The engine tries the condition on a made-up partition for each day
 * of a calendar. The stored partitions would not do, since the missing day is not among them; they only show how days
 * are spelled.
 */
record AskedDays(LocalDate bizdate) {
    private static final int MOST_CANDIDATES = 2_000;
    private static final int FEWEST_DAYS = 60;
    private static final int DAYS_AHEAD = 7;

    /** Empty if the condition has no lower bound within the calendar, or the keys name no day. */
    Optional<List<Partition>> of(WorkingTable table, Set<String> keys, UnaryOperator<List<Partition>> meeting) {
        // An hourly table has one spelling for each hour.
        List<Partition> spellings = table.partitions(PartitionFilter.ALL).stream()
                .map(partition -> new Partition(Maps.filterKeys(partition.values(), keys::contains)))
                .filter(partition -> PartitionDays.of(partition).isPresent())
                .map(partition -> PartitionDays.moved(partition, bizdate))
                .distinct()
                .toList();
        int days = spellings.isEmpty() ? 0 : MOST_CANDIDATES / spellings.size();
        if (days < FEWEST_DAYS) {
            return Optional.empty();
        }
        LocalDate end = bizdate.plusDays(DAYS_AHEAD + 1);
        List<Partition> met = meeting.apply(end.minusDays(days)
                .datesUntil(end)
                .flatMap(day -> spellings.stream().map(spelling -> PartitionDays.moved(spelling, day)))
                .toList());
        // A condition that picks every Monday or every month's end has no lower bound either.
        LocalDate longAgo = end.minusDays(days * 3L / 4);
        if (met.isEmpty() || met.stream().map(AskedDays::day).anyMatch(longAgo::isAfter)) {
            return Optional.empty();
        }
        // A window that is merely open towards the future does not ask for the days there.
        List<Partition> upToToday = met.stream()
                .filter(partition -> !day(partition).isAfter(bizdate))
                .toList();
        return Optional.of(upToToday.isEmpty() ? met : upToToday);
    }

    private static LocalDate day(Partition partition) {
        return PartitionDays.of(partition).orElseThrow();
    }
}
