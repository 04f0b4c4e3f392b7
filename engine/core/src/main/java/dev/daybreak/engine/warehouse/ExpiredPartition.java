package dev.daybreak.engine.warehouse;

import dev.daybreak.sql.table.Partition;

/**
 * A partition that LIFECYCLE has removed.
 *
 * @param excused whether release 0.1.0 removed it. That release also expired partitions that the schedule was about to
 *     read, so an instance's first run outside a backfill is not refused for lacking it.
 */
public record ExpiredPartition(Partition partition, boolean excused) {}
