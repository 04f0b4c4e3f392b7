package dev.daybreak.app.web.table.freshness;

import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.scheduler.overview.Tally;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/**
 * The facts about one task as the writer of one table, from which {@link FreshnessRule} judges the table.
 *
 * @param instance the latest instance that is due or, for a manual task, the one that wrote last
 * @param day the statuses of that instance's bizdate
 * @param ownWrite what that instance wrote
 * @param lastWrite what the latest instance that has written the table wrote, which may have run ahead of its time
 * @param inTrouble all of its instances that are failed, blocked or stale
 * @param writesUnseen whether the table is its output only because an annotation says so
 */
record WriterFacts(
        Owed owed,
        Optional<InstanceView> instance,
        Tally day,
        Optional<Write> ownWrite,
        Optional<Write> lastWrite,
        List<InstanceKey> inTrouble,
        boolean paused,
        boolean writesUnseen) {

    /**
     * What one instance wrote to the table, and what has become of it.
     *
     * @param emptyDay the day that it owed and left empty, though it wrote rows elsewhere in the table
     * @param stalledAt the day beyond which it brought no rows, if it should have
     * @param replacedAll whether nothing of earlier runs is left in the table
     * @param writtenAt when its partitions were last written, by anybody; empty if one of them is gone
     * @param changedBy who has changed its partitions since, such as {@code restore}, apart from the scheduled writers
     * @param logged whether the log of commits still reaches back to it
     */
    record Write(
            InstanceKey key,
            boolean hasRows,
            Optional<LocalDate> emptyDay,
            Optional<LocalDate> stalledAt,
            boolean replacedAll,
            Optional<Instant> writtenAt,
            Optional<String> changedBy,
            boolean logged) {}

    String task() {
        return owed.task();
    }

    /** The other runs whose rows are missing or stale. They do not matter where each run replaces the whole table. */
    List<InstanceKey> gaps() {
        return lastWrite.filter(Write::replacedAll).isPresent()
                ? List.of()
                : inTrouble.stream()
                        .filter(key -> !instance.map(InstanceView::key).equals(Optional.of(key)))
                        .toList();
    }

    /** The write that answers for the instance: its own, or a later one that has replaced the whole table. */
    Optional<Write> published() {
        return lastWrite
                .filter(write -> write.replacedAll()
                        && instance.filter(own -> hasReached(own.key())).isPresent())
                .or(() -> ownWrite);
    }

    /** Whether this instance, or a later one, has written the table. */
    boolean hasReached(InstanceKey key) {
        return lastWrite.filter(write -> write.key().compareTo(key) >= 0).isPresent();
    }
}
