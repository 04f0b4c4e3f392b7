package dev.daybreak.scheduler.queue;

import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.sql.table.Footprint;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.ValueRange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Some partitions that an instance read or wrote.
 *
 * @param name a table's; or an instance's, which stands for a graph edge that carries no data
 */
record Access(Kind kind, String name, PartitionFilter partitions) {

    enum Kind {
        READ,
        OVERWRITE,
        APPEND
    }

    /** Ends that all of some partitions lie between, in one column. A null end is open. */
    record Bounds(
            @Nullable String column,
            @Nullable String low,
            @Nullable String high) {}

    static List<Access> of(ChangeSet changes) {
        Footprint footprint = changes.footprint();
        Set<TableName> appended = changes.appends().keySet();
        List<Access> accesses = new ArrayList<>();
        footprint.reads().forEach((table, read) -> accesses.add(new Access(Kind.READ, table.toString(), read)));
        footprint
                .writes()
                .forEach((table, written) -> accesses.add(new Access(
                        appended.contains(table) ? Kind.APPEND : Kind.OVERWRITE, table.toString(), written)));
        return accesses;
    }

    static Access toInstance(Kind kind, String instance) {
        return new Access(kind, instance, PartitionFilter.ALL);
    }

    Bounds bounds() {
        String column = partitions.alternatives().stream()
                .flatMap(alternative -> alternative.conditions().stream())
                .map(PartitionFilter.Condition::column)
                .findFirst()
                .orElse(null);
        return new Bounds(
                column,
                end(column, ValueRange::low, Comparator.naturalOrder()),
                end(column, ValueRange::high, Comparator.reverseOrder()));
    }

    private @Nullable String end(
            @Nullable String column, Function<ValueRange, @Nullable String> end, Comparator<String> outermostFirst) {
        List<String> ends = new ArrayList<>();
        for (PartitionFilter.Alternative alternative : partitions.alternatives()) {
            Optional<String> innermost = alternative.conditions().stream()
                    .filter(condition -> condition.column().equals(column)
                            && !condition.range().numeric())
                    .flatMap(condition -> Stream.ofNullable(end.apply(condition.range())))
                    .max(outermostFirst);
            if (innermost.isEmpty()) {
                return null;
            }
            ends.add(innermost.get());
        }
        return ends.stream().min(outermostFirst).orElse(null);
    }
}
