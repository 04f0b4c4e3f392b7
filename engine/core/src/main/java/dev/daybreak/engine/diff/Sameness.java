package dev.daybreak.engine.diff;

import static dev.daybreak.sql.function.Dialect.DUCKDB;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.daybreak.engine.EngineSession;
import dev.daybreak.engine.duckdb.DuckDbSql;
import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.engine.warehouse.TableRows;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.ColumnSet;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableSchema;
import dev.daybreak.sql.type.DataType.Primitive;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Tells whether a query that reads only some columns could notice that a table's rows were replaced. If it could not, a
 * rerun need not make that reader stale. The rows are cut down to those columns and compared whole, in any order;
 * comparing column by column would miss values that changed places between rows. The answer is exact, with no hashing
 * and no allowance for rounding. This class is not thread-safe.
 */
public final class Sameness {
    private final Sides whole;
    private final Supplier<Sides> uncommon;
    private final Supplier<EngineSession> session;
    private final Map<ColumnSet, PartitionFilter> answers = new HashMap<>();

    public Sameness(Sides sides, Supplier<EngineSession> session) {
        this.whole = sides;
        this.uncommon = Suppliers.memoize(sides::withoutCommonFiles);
        this.session = session;
    }

    /** The partitions in which a reader of these columns finds other rows. They name only keys that are among them. */
    public PartitionFilter differing(ColumnSet columns) {
        boolean followsFromMore = answers.entrySet().stream()
                .anyMatch(known -> known.getValue().equals(PartitionFilter.NONE)
                        && known.getKey().plus(columns).equals(known.getKey()));
        return followsFromMore ? PartitionFilter.NONE : answers.computeIfAbsent(columns, this::compare);
    }

    private PartitionFilter compare(ColumnSet columns) {
        if (!looksTheSameTo(columns)) {
            return PartitionFilter.ALL;
        }
        Set<Partition> differing = new HashSet<>();
        if (columns.all() && whole.after().schema().isPartitioned()) {
            differing.addAll(Sets.symmetricDifference(partitionsOf(whole.before()), partitionsOf(whole.after())));
        }
        Map<Partition, Long> surplus = new HashMap<>();
        whole.before().files().forEach(file -> surplus.merge(seen(file, columns), -file.rows(), Long::sum));
        whole.after().files().forEach(file -> surplus.merge(seen(file, columns), file.rows(), Long::sum));
        differing.addAll(Maps.filterValues(surplus, rows -> rows != 0).keySet());
        List<Column> used = whole.after().schema().allColumns().stream()
                .filter(column -> columns.contains(column.name()))
                .toList();
        Sides open = uncommon.get().where(file -> !differing.contains(seen(file, columns)));
        if (!used.isEmpty() && open.files().findAny().isPresent()) {
            differing.addAll(withOtherRows(open, used));
        }
        return PartitionFilter.of(differing);
    }

    /**
     * Any change but a column added at the end can alter what a {@code *} means, even for a reader of other columns.
     */
    private boolean looksTheSameTo(ColumnSet columns) {
        TableSchema before = whole.before().schema();
        TableSchema after = whole.after().schema();
        int kept = before.columns().size();
        return kept <= after.columns().size()
                && Column.bare(before.columns())
                        .equals(Column.bare(after.columns().subList(0, kept)))
                && Column.bare(before.partitionColumns()).equals(Column.bare(after.partitionColumns()))
                && after.columns().stream().skip(kept).noneMatch(added -> columns.contains(added.name()))
                && columns.names().stream().allMatch(name -> before.column(name).isPresent());
    }

    private List<Partition> withOtherRows(Sides sides, List<Column> used) {
        List<Column> keys = sides.after().schema().partitionColumns().stream()
                .filter(used::contains)
                .map(key -> new Column(key.name(), Primitive.STRING))
                .toList();
        String names = DuckDbSql.names(used);
        String sql = """
                SELECT DISTINCT TRUE%s FROM (SELECT %s, -1 AS "#side" FROM %s UNION ALL SELECT %2$s, 1 FROM %s)
                GROUP BY %s HAVING sum("#side") <> 0""".formatted(
                keys.stream().map(key -> ", " + DUCKDB.quote(key.name())).collect(joining()),
                names,
                sides.scan(sides.before()),
                sides.scan(sides.after()),
                used.stream().map(Sameness::grouping).collect(joining(", ")));
        List<Column> result = Stream.concat(Stream.of(new Column("differs", Primitive.BOOLEAN)), keys.stream())
                .toList();
        return sides.sessionAmong(session.get()).query(sql, result, Integer.MAX_VALUE).values().stream()
                .map(row -> new Partition(IntStream.range(0, keys.size())
                        .boxed()
                        .collect(toMap(i -> keys.get(i).name(), i -> String.valueOf(row.get(i + 1))))))
                .toList();
    }

    /** Grouping takes -0.0 for 0.0, which a reader can tell apart. */
    private static String grouping(Column column) {
        String name = DUCKDB.quote(column.name());
        if (column.type().isFloating()) {
            return "%1$s, %1$s = 0 AND signbit(%1$s)".formatted(name);
        }
        return Values.hasFloats(column.type()) ? "%1$s, CAST(%1$s AS VARCHAR)".formatted(name) : name;
    }

    private static Partition seen(StoredFile file, ColumnSet columns) {
        return new Partition(Maps.filterKeys(file.partition().values(), columns::contains));
    }

    private static Set<Partition> partitionsOf(TableRows rows) {
        return rows.files().stream().map(StoredFile::partition).collect(toSet());
    }
}
