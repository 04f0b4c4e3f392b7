package dev.daybreak.sql.prune;

import dev.daybreak.sql.plan.KeyCondition;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.TableName;
import java.util.List;
import java.util.Optional;

/** Answers for the conditions on partition keys that pruning cannot work out by itself. */
public interface KeyProbe {
    KeyProbe NONE = (table, condition) -> Optional.empty();

    /** The values of the condition's keys that meet it; empty if they are not known. */
    Optional<List<Partition>> meeting(TableName table, KeyCondition condition);
}
