package dev.daybreak.scheduler.vantage;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Maps;
import dev.daybreak.engine.warehouse.PartitionWrite;
import dev.daybreak.engine.warehouse.StoredTable;
import dev.daybreak.engine.warehouse.TableEdit;
import dev.daybreak.scheduler.decision.PartitionHistory;
import dev.daybreak.scheduler.decision.TableWrites;
import dev.daybreak.scheduler.instance.TableWrite;
import dev.daybreak.sql.table.Partition;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Says which old rows a rerun's output must be compared with, to tell whether its readers become stale. Usually they
 * are the table's present rows. If a later instance has written over them, the readers of this date saw the version
 * that this instance left, so that version is compared too.
 *
 * @param contested whether a later instance has written over some of the rows, so that the table no longer shows them
 * @param ownVersion if so, the table as the instance last left it, unless that version is no longer kept
 * @param heldByLater the partitions that publishing leaves as they are
 */
public record Replaced(boolean contested, Optional<StoredTable> ownVersion, Set<Partition> heldByLater) {
    /** For a write by hand, which replaces whatever is there. */
    public static final Replaced PRESENT_ROWS = new Replaced(false, Optional.empty(), Set.of());

    public static Replaced by(Standpoint self, TableEdit edit) {
        List<Partition> partitions = edit.replaces()
                ? List.of(Partition.WHOLE_TABLE)
                : edit.writes().stream()
                        .filter(PartitionWrite::changesRows)
                        .map(PartitionWrite::partition)
                        .toList();
        TableWrites writes = new Histories(self).ifContested(edit.table(), partitions);
        Map<Partition, PartitionHistory> contested =
                Maps.filterValues(Maps.toMap(partitions, writes::of), Replaced::isContested);
        Set<Optional<String>> ownVersions = contested.values().stream()
                .map(history -> history.own().flatMap(TableWrite::after))
                .collect(toSet());
        return new Replaced(
                !contested.isEmpty(),
                ownVersions.size() == 1
                        ? ownVersions
                                .iterator()
                                .next()
                                .flatMap(own -> self.warehouse().version(edit.table(), own))
                        : Optional.empty(),
                Set.copyOf(Maps.filterValues(contested, PartitionHistory::isHeldByLater)
                        .keySet()));
    }

    /** Rows that were only added stay in sight beside those that later instances add. */
    private static boolean isContested(PartitionHistory history) {
        return !history.later().isEmpty()
                && Stream.concat(history.own().stream(), history.later().stream())
                        .anyMatch(TableWrite::replacesRows);
    }

    public boolean isHeldByLater(Partition partition) {
        return heldByLater.contains(partition) || heldByLater.contains(Partition.WHOLE_TABLE);
    }
}
