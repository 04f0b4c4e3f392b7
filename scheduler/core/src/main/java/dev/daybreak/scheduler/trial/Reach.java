package dev.daybreak.scheduler.trial;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.daybreak.engine.diff.Sameness;
import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.columns.TaskReads;
import dev.daybreak.project.order.PlannedInstance;
import dev.daybreak.sql.table.ColumnSet;
import dev.daybreak.sql.table.Footprint;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * Tracks how far an edit's effect has spread in a trial. It records which partitions and columns differ so far, so that
 * a later instance is tried only if it reads something that differs. It also records the instances that failed, were
 * blocked or were not run, since their readers cannot be tried.
 */
final class Reach {
    /**
     * A difference in one table.
     *
     * @param differing for some columns, the partitions in which their readers find other rows
     * @param throughGate whether it only comes through a gate, a task that computes nothing and stands for its inputs;
     *     a script that depends on tables alone is affected only if it reads the changed table itself
     */
    private record Change(Function<ColumnSet, PartitionFilter> differing, boolean throughGate) {}

    private final ListMultimap<TableName, Change> changes = ArrayListMultimap.create();
    private final Map<InstanceKey, TableName> builders = new HashMap<>();
    private final Map<InstanceKey, Footprint> stopped = new LinkedHashMap<>();
    private final Map<InstanceKey, String> rootCauses = new HashMap<>();
    private Footprint recomputed = Footprint.NOTHING;

    /** @param builtOn the later instances that were computed from the rows that are replaced */
    void noteRows(TableName table, Sameness sameness, Set<InstanceKey> builtOn) {
        changes.put(table, new Change(sameness::differing, false));
        if (!builtOn.isEmpty() && !sameness.differing(ColumnSet.ALL).equals(PartitionFilter.NONE)) {
            builtOn.forEach(builder -> builders.put(builder, table));
        }
    }

    /** Notes that a table or view counts as wholly changed, because its old and new rows cannot be compared. */
    void noteChanged(TableName name, boolean throughGate) {
        changes.put(name, new Change(columns -> PartitionFilter.ALL, throughGate));
    }

    /** Notes that an old script ran again, so that what its readers have published may no longer be the "before". */
    void noteRecomputed(ChangeSet old) {
        recomputed = recomputed.plus(old.footprint());
    }

    /** @param cause such as {@code orders 20221001 has failed} */
    void noteStopped(PlannedInstance instance, String cause) {
        stopped.put(instance.key(), instance.footprint());
        rootCauses.put(instance.key(), cause);
    }

    /** Says why an instance cannot be tried, if an instance that it needs or reads from has been stopped. */
    Optional<String> obstacleOf(PlannedInstance instance) {
        return stopped.entrySet().stream()
                .filter(earlier -> instance.needs().contains(earlier.getKey())
                        || instance.footprint().readsWritesOf(earlier.getValue()))
                .findFirst()
                .map(earlier -> rootCauses.get(earlier.getKey()));
    }

    /** An input that really differs for an instance. */
    Optional<TableName> differingInput(InstanceKey key, TaskReads reads) {
        return Optional.ofNullable(builders.get(key))
                .or(() -> new TreeSet<>(reads.tables().keySet())
                        .stream()
                                .filter(table -> {
                                    TaskReads.Read read =
                                            requireNonNull(reads.tables().get(table));
                                    return changes.get(table).stream()
                                            .filter(change -> !(change.throughGate() && reads.sealed()))
                                            .anyMatch(change -> change.differing()
                                                    .apply(read.columns())
                                                    .overlaps(read.partitions()));
                                })
                                .findFirst());
    }

    boolean readsRecomputed(PlannedInstance instance) {
        return instance.footprint().readsWritesOf(recomputed);
    }
}
