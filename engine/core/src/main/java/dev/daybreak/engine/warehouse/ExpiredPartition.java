package dev.daybreak.engine.warehouse;

import dev.daybreak.sql.table.Partition;

/**
 * A partition that LIFECYCLE has removed.
 *
 * @param excused whether 0.1.0 removed it, which did not keep what the schedule was about to read
 */
public record ExpiredPartition(Partition partition, boolean excused) {}
