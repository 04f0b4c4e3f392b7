package dev.daybreak.sql.prune;

import dev.daybreak.sql.plan.KeyCondition;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.TableName;
import java.util.List;
import java.util.Optional;

/**
 * Evaluates a condition on partition keys that {@link Pruning} cannot turn into ranges, by trying it on actual values.
 */
public interface KeyProbe {
    KeyProbe NONE = (table, condition) -> Optional.empty();

    /** The values of the condition's keys that meet it; empty if they are not known. */
    Optional<List<Partition>> meeting(TableName table, KeyCondition condition);
}
