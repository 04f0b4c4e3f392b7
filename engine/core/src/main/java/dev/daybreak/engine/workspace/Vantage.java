package dev.daybreak.engine.workspace;

import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.engine.warehouse.WorkingTable;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * The point in time from which a workspace sees the tables. The workspace asks it before each read, so it can show
 * other versions of partitions, hide some, or refuse the read by throwing.
 */
public interface Vantage {
    /** Sees the tables as they are. */
    Vantage PRESENT = new Vantage() {};

    /**
     * Called before a result comes to depend on some partitions, present or absent.
     *
     * @param asked the same, narrowed by the answers of {@link #askedFor}
     * @param rows the conditions on all columns, which take some work to find
     */
    default void beforeRead(
            WorkingTable table, PartitionFilter partitions, PartitionFilter asked, Supplier<PartitionFilter> rows) {}

    /**
     * The values of some keys, present or absent, that a condition asks for. Empty if it asks for whatever there is.
     *
     * @param meeting keeps those of some candidates that meet the condition, which only an engine can judge
     */
    default Optional<List<Partition>> askedFor(
            WorkingTable table, Set<String> keys, UnaryOperator<List<Partition>> meeting) {
        return Optional.empty();
    }

    /** The instance that is looking, such as {@code dwd_order 20221001}. Empty for a statement by hand. */
    default Optional<String> instance() {
        return Optional.empty();
    }

    default Turn turn() {
        return Turn.BY_HAND;
    }

    /** The partition whose first key is the value of {@code MAX_PT}. */
    default Optional<Partition> latestPartition(WorkingTable table) {
        return newestFirst(table).stream().findFirst();
    }

    /** The partitions that have rows, by descending first key. */
    static List<Partition> newestFirst(WorkingTable table) {
        return table.files(PartitionFilter.ALL).stream()
                .filter(file -> file.rows() > 0)
                .map(StoredFile::partition)
                .distinct()
                .sorted(Comparator.comparing(Partition::firstValue).reversed())
                .toList();
    }
}
