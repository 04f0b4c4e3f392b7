package dev.daybreak.scheduler.instance;

import static java.util.Objects.requireNonNullElse;

import dev.daybreak.sql.table.ColumnSet;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Facts about how an attempt computed its output that its change set does not show. They accompany the output until it
 * is published, and decide what is recorded for later reruns and which readers become stale. Tables are given by their
 * names as text.
 *
 * @param clock the value that {@code getdate()} returned in the attempt
 * @param ahead whether the attempt ran before its day or hour had come
 * @param updated for each table that the attempt wrote, the partitions of it that the attempt had read before
 * @param deletedFrom the tables of which it read the present version only to {@code DELETE} from it
 * @param passedOver the tables that the attempt left as they were, such as a past date's snapshot
 * @param exports one for each UNLOAD, in order
 * @param staleBecause why its output is stale from the start
 * @param remarks what people should know of it, besides the checks' results
 * @param columnsRead the columns that the output depends on; all count in a table that is not named
 * @param differences how the output differs from what the instance had published before
 */
public record Derivation(
        Optional<Instant> clock,
        boolean ahead,
        Map<String, PartitionFilter> updated,
        Set<String> deletedFrom,
        Set<String> passedOver,
        List<Export> exports,
        Optional<String> staleBecause,
        List<String> remarks,
        Map<String, ColumnSet> columnsRead,
        Differences differences) {
    public static final Derivation NONE = new Derivation(
            Optional.empty(),
            false,
            Map.of(),
            Set.of(),
            Set.of(),
            List.of(),
            Optional.empty(),
            List.of(),
            Map.of(),
            Differences.UNKNOWN);

    public Derivation {
        updated = Map.copyOf(updated);
        deletedFrom = Set.copyOf(deletedFrom);
        passedOver = Set.copyOf(passedOver);
        exports = List.copyOf(exports);
        remarks = List.copyOf(remarks);
        // Data that an earlier release held back has neither.
        columnsRead = Map.copyOf(requireNonNullElse(columnsRead, Map.of()));
        differences = requireNonNullElse(differences, Differences.UNKNOWN);
    }

    public Derivation with(Map<TableName, ColumnSet> read, Differences found) {
        Map<String, ColumnSet> byName = new HashMap<>();
        read.forEach((table, columns) -> byName.put(table.toString(), columns));
        return new Derivation(
                clock, ahead, updated, deletedFrom, passedOver, exports, staleBecause, remarks, byName, found);
    }
}
