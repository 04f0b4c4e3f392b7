package dev.daybreak.scheduler.decision;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Sets;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.order.Precedence;
import dev.daybreak.scheduler.instance.TableWrite;
import dev.daybreak.sql.table.Partition;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Some writes to one table, from which each partition's {@link PartitionHistory} is taken. */
public final class TableWrites {
    private final ListMultimap<Partition, TableWrite> byPartition = ArrayListMultimap.create();
    private final InstanceKey self;
    private final Precedence precedence;

    public TableWrites(List<TableWrite> writes, InstanceKey self, Precedence precedence) {
        writes.forEach(write -> write.partitions().forEach(partition -> byPartition.put(partition, write)));
        this.self = self;
        this.precedence = precedence;
    }

    public PartitionHistory of(Partition partition) {
        List<TableWrite> covering = new ArrayList<>(byPartition.get(Partition.WHOLE_TABLE));
        if (!partition.equals(Partition.WHOLE_TABLE)) {
            covering.addAll(byPartition.get(partition));
        }
        return new PartitionHistory(partition, covering, self, precedence);
    }

    /** The partitions that some write names. */
    public Set<Partition> named() {
        return Sets.difference(byPartition.keySet(), Set.of(Partition.WHOLE_TABLE));
    }
}
