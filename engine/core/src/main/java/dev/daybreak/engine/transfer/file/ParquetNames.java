package dev.daybreak.engine.transfer.file;

import static java.util.Objects.requireNonNull;

import dev.daybreak.engine.duckdb.DuckDbSql;
import dev.daybreak.engine.transfer.stage.Workbench;
import dev.daybreak.sql.table.Column;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the column names that a Parquet file really has from its schema. DuckDB's reader renames those that differ only
 * in case, so that {@code A} and {@code a} become {@code A} and {@code a_1}, and the wrong one could then be loaded.
 */
final class ParquetNames {
    private record Node(String name, List<Node> parts) {}

    private final DataFile file;
    private final List<Node> columns;

    ParquetNames(DataFile file, Workbench bench) {
        this.file = file;
        columns = next(bench.duckDb()
                        .texts("SELECT name, CAST(coalesce(num_children, 0) AS VARCHAR) FROM parquet_schema(%s)"
                                .formatted(DuckDbSql.toRead(file.path())))
                        .iterator())
                .parts();
    }

    /** In the file's order. A name is left empty if the file also has the very name of the column that it spells. */
    List<String> ofColumns(List<Column> wanted) {
        List<String> names = columns.stream().map(Node::name).toList();
        List<String> exact =
                wanted.stream().map(Column::name).filter(names::contains).toList();
        return names.stream()
                .map(name -> !exact.contains(name) && exact.stream().anyMatch(name::equalsIgnoreCase) ? "" : name)
                .toList();
    }

    void requireDistinctFields(int position) {
        requireDistinctFields(columns.get(position), columns.get(position).name());
    }

    private void requireDistinctFields(Node node, String column) {
        Map<String, String> seen = new HashMap<>();
        for (Node part : node.parts()) {
            String twin = seen.put(part.name().toLowerCase(Locale.ROOT), part.name());
            if (twin != null) {
                throw file.refusal("has the fields %s and %s in column %s, which cannot be told apart; rename one"
                        .formatted(twin, part.name(), column));
            }
            requireDistinctFields(part, column);
        }
    }

    /** The schema lists each node before its parts. */
    private static Node next(Iterator<List<@Nullable String>> schema) {
        List<@Nullable String> row = schema.next();
        List<Node> parts = new ArrayList<>();
        for (int left = Integer.parseInt(requireNonNull(row.get(1))); left > 0; left--) {
            parts.add(next(schema));
        }
        return new Node(requireNonNull(row.get(0)), parts);
    }
}
