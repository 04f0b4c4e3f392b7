package dev.daybreak.engine.duckdb;

import com.google.common.base.Suppliers;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import dev.daybreak.engine.ColumnRange;
import dev.daybreak.engine.FileColumn;
import dev.daybreak.engine.TableFiles;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.SqlComparison;
import dev.daybreak.sql.plan.Trees;
import dev.daybreak.sql.print.FieldSources;
import dev.daybreak.sql.print.StoredColumn;
import dev.daybreak.sql.print.StoredData;
import dev.daybreak.sql.table.Column;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The scans of one query, with what is known about their data. DuckDB orders joins by how many different values their
 * keys have. It keeps that figure for its own tables, but for Parquet files it guesses, and a wrong guess can double a
 * query's time. So the scans of a large join are given estimates.
 */
final class PlannedScans implements StoredData {
    /** Two tables can be joined in one order only. */
    private static final int FEWEST_SCANS = 3;

    /** A smaller join is over before an estimate has paid for itself. */
    private static final long FEWEST_ROWS = 1_000_000;

    private final Function<Relation.Scan, TableFiles> inputs;
    private final BiFunction<TableFiles, Set<FileColumn>, Map<FileColumn, Long>> distinctCounts;
    private final Map<Relation.Scan, TableFiles> chosen = new HashMap<>();
    private final Supplier<FieldSources> sources;
    private final SetMultimap<Relation.Scan, FileColumn> keys = LinkedHashMultimap.create();

    PlannedScans(
            Relation query,
            Function<Relation.Scan, TableFiles> inputs,
            BiFunction<TableFiles, Set<FileColumn>, Map<FileColumn, Long>> distinctCounts) {
        this.inputs = inputs;
        this.distinctCounts = distinctCounts;
        sources = Suppliers.memoize(() -> new FieldSources(query));
        if (isLargeJoin(query)) {
            Trees.walkExpressions(query, this::noteKeys);
        }
    }

    @Override
    public String sql(Relation.Scan scan, List<Column> read) {
        TableFiles table = filesOf(scan);
        return keys.containsKey(scan) && table.knownRows() > 0
                ? DuckDbSql.scan(table, distinctCounts.apply(table, keys.get(scan)))
                : DuckDbSql.scan(table);
    }

    /** It is known for a stored column whose files all have bounds for it. */
    @Override
    public Optional<BigDecimal> largest(Field field) {
        return sources.get()
                .of(field)
                .flatMap(stored -> inFiles(stored).flatMap(column -> largest(filesOf(stored.scan()), column)));
    }

    private static Optional<BigDecimal> largest(TableFiles table, FileColumn column) {
        if (table.contents().isEmpty()) {
            return Optional.empty();
        }
        BigDecimal largest = BigDecimal.ZERO;
        for (TableFiles.Contents file : table.contents()) {
            ColumnRange range = file.ranges().get(column.id());
            if (range == null) {
                return Optional.empty();
            }
            largest = largest.max(new BigDecimal(range.least()).abs()).max(new BigDecimal(range.greatest()).abs());
        }
        return Optional.of(largest);
    }

    private boolean isLargeJoin(Relation query) {
        List<Relation.Scan> scans = Trees.scans(query);
        return scans.size() >= FEWEST_SCANS
                && Trees.has(query, Relation.Join.class::isInstance)
                && scans.stream().mapToLong(scan -> filesOf(scan).knownRows()).sum() >= FEWEST_ROWS;
    }

    /** DuckDB uses the estimate for a column wherever it is tested for equality, in a join or in a filter. */
    private void noteKeys(Expr expression) {
        if (expression instanceof Expr.Compare compare && compare.operator() == SqlComparison.EQUAL) {
            noteKey(compare.left());
            noteKey(compare.right());
        } else if (expression instanceof Expr.Subquery subquery && subquery.kind() == Expr.Subquery.Kind.IN) {
            subquery.probes().forEach(this::noteKey);
            subquery.relation().fields().forEach(field -> noteKey(field.ref()));
        }
    }

    private void noteKey(Expr value) {
        if (value instanceof Expr.Cast cast) {
            noteKey(cast.operand());
        } else if (value instanceof Expr.Ref ref && !ref.type().isComplex()) {
            sources.get()
                    .of(ref.field())
                    .ifPresent(stored -> inFiles(stored).ifPresent(column -> keys.put(stored.scan(), column)));
        }
    }

    private Optional<FileColumn> inFiles(StoredColumn stored) {
        return filesOf(stored.scan()).columns().stream()
                .filter(column -> column.name().equals(stored.column().name())
                        && column.type().equals(stored.column().type()))
                .findFirst();
    }

    private TableFiles filesOf(Relation.Scan scan) {
        return chosen.computeIfAbsent(scan, inputs);
    }
}
