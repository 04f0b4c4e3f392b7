package dev.daybreak.scheduler.instance;

import dev.daybreak.sql.table.PartitionFilter;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What an attempt knows about how it computed its output, beyond the change set. Tables go by their names' text.
 *
 * @param clock what {@code getdate()} gave
 * @param ahead whether it ran before its day or hour had come
 * @param updated the partitions that it read before it wrote their tables
 * @param deletedFrom the tables of which it read the present version only to {@code DELETE} from it
 * @param passedOver the tables whose snapshots it left as they were
 * @param exports one for each UNLOAD, in order
 * @param staleBecause why its output is stale from the start
 * @param remarks what people should know of it, besides the checks' results
 */
public record Derivation(
        Optional<Instant> clock,
        boolean ahead,
        Map<String, PartitionFilter> updated,
        Set<String> deletedFrom,
        Set<String> passedOver,
        List<Export> exports,
        Optional<String> staleBecause,
        List<String> remarks) {
    public static final Derivation NONE = new Derivation(
            Optional.empty(), false, Map.of(), Set.of(), Set.of(), List.of(), Optional.empty(), List.of());

    public Derivation {
        updated = Map.copyOf(updated);
        deletedFrom = Set.copyOf(deletedFrom);
        passedOver = Set.copyOf(passedOver);
        exports = List.copyOf(exports);
        remarks = List.copyOf(remarks);
    }
}
