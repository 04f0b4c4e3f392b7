package dev.daybreak.scheduler.instance;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import dev.daybreak.sql.table.PartitionFilter;
import java.util.Set;

/**
 * What an attempt knows about how it computed its output, beyond the change set. Tables go by their names' text.
 *
 * @param clock what {@code getdate()} gave
 * @param ahead whether it ran before its day or hour had come
 * @param updated the partitions that it read before it wrote their tables
 * @param deletedFrom the tables of which it read the present version only to {@code DELETE} from it
 * @param passedOver the tables whose snapshots it left as they were
 * @param staleBecause why its output is stale from the start
 */
public record Provenance(Optional<Instant> clock, boolean ahead, Map<String, PartitionFilter> updated, Set<String> deletedFrom, Set<String> passedOver, Optional<String> staleBecause) {
public static final Provenance NONE = new Provenance(Optional.empty(), false, Map.of(), Set.of(), Set.of(), Optional.empty());

public Provenance {
updated = Map.copyOf(updated);
deletedFrom = Set.copyOf(deletedFrom);
passedOver = Set.copyOf(passedOver);
}
}
