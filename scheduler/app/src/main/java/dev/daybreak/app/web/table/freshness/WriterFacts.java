package dev.daybreak.app.web.table.freshness;

import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.scheduler.overview.Tally;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * All that is known of one task as the writer of one table.
 *
 * @param instance the one that is owed or, for a manual task, the one that wrote last
 * @param day the statuses of that instance's bizdate
 * @param inTrouble all of its instances that are failed, blocked or stale
 * @param writesUnseen whether the table is its output only because an annotation says so
 */
record WriterFacts(
        Owed owed,
        Optional<InstanceView> instance,
        Tally day,
        Optional<LastWrite> lastWrite,
        List<InstanceKey> inTrouble,
        boolean paused,
        boolean writesUnseen) {

    /**
     * The write of the task's latest instance that has written the table.
     *
     * @param replaced whether the earlier rows of its partitions played no part
     * @param writtenAt empty if its partition is gone
     * @param changedBy such as {@code restore}, if that has changed its partitions since
     */
    record LastWrite(
            InstanceKey key,
            boolean hasRows,
            boolean replaced,
            boolean wholeTable,
            Optional<Instant> writtenAt,
            Optional<String> changedBy) {

        /** Whether nothing of earlier runs is left in the table. */
        boolean replacedAll() {
            return replaced && wholeTable;
        }
    }

    String task() {
        return owed.task();
    }

    /** The other runs whose rows are missing or stale. They do not matter where each run replaces the whole table. */
    List<InstanceKey> gaps() {
        return lastWrite.filter(LastWrite::replacedAll).isPresent()
                ? List.of()
                : inTrouble.stream()
                        .filter(key -> !instance.map(InstanceView::key).equals(Optional.of(key)))
                        .toList();
    }

    /** Whether this instance, or a later one, has written the table. */
    boolean hasPublished(InstanceKey key) {
        return lastWrite.filter(write -> write.key().compareTo(key) >= 0).isPresent();
    }
}
