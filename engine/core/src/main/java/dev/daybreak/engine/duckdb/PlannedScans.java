package dev.daybreak.engine.duckdb;

import static java.util.stream.Collectors.toSet;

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
 * Decides how each scan of one query is read: from a copy in memory if there is one, and otherwise from its files.
 *
 * <p>DuckDB orders joins by how many different values their keys have. It keeps that figure for its own tables, copies
 * included, but for Parquet files it guesses, and a wrong guess can cost half as much time again. So in a large join,
 * the scans of files are given estimates.
 */
final class PlannedScans implements StoredData {
    /** Two tables can be joined in one order only. */
    private static final int FEWEST_SCANS = 3;

    /** Estimating takes about 10 ms for each table, which a smaller join could not win back. */
    private static final long FEWEST_ROWS = 10_000_000;

    private final Function<Relation.Scan, TableFiles> inputs;
    private final BiFunction<TableFiles, Set<FileColumn>, Map<FileColumn, Long>> distinctCounts;
    private final BiFunction<TableFiles, Set<FileColumn>, Optional<TableCopy>> copies;
    private final Map<Relation.Scan, TableFiles> chosen = new HashMap<>();
    private final Supplier<FieldSources> sources;
    private final SetMultimap<Relation.Scan, FileColumn> keys = LinkedHashMultimap.create();

    PlannedScans(
            Relation query,
            Function<Relation.Scan, TableFiles> inputs,
            BiFunction<TableFiles, Set<FileColumn>, Map<FileColumn, Long>> distinctCounts,
            BiFunction<TableFiles, Set<FileColumn>, Optional<TableCopy>> copies) {
        this.inputs = inputs;
        this.distinctCounts = distinctCounts;
        this.copies = copies;
        sources = Suppliers.memoize(() -> new FieldSources(query));
        if (isLargeJoin(query)) {
            Trees.walkExpressions(query, this::noteKeys);
        }
    }

    @Override
    public String sql(Relation.Scan scan, List<Column> read) {
        TableFiles table = filesOf(scan);
        Set<String> names = read.stream().map(Column::name).collect(toSet());
        Set<FileColumn> columns = table.columns().stream()
                .filter(column -> names.contains(column.name()))
                .collect(toSet());
        Optional<TableCopy> copy = columns.size() == read.size() ? copies.apply(table, columns) : Optional.empty();
        if (copy.isPresent()) {
            return copy.get().name();
        }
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
