package dev.daybreak.engine.diff;

import static dev.daybreak.sql.function.Dialect.DUCKDB;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.daybreak.engine.EngineSession;
import dev.daybreak.engine.Rows;
import dev.daybreak.engine.diff.TableDiff.ColumnChange;
import dev.daybreak.engine.diff.TableDiff.Sample;
import dev.daybreak.engine.warehouse.TableRows;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.type.DataType.Primitive;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Finds the differences between two sets of rows, for a person to read. */
public final class Differ {
    private record Paired(List<SharedColumn> key, Tally tally) {}

    private final Sides whole;
    private final Sides sides;
    private final DiffOptions options;
    private final Supplier<EngineSession> session;
    private final List<SharedColumn> columns;
    private final RowPairs pairing;

    public Differ(Sides whole, DiffOptions options, Supplier<EngineSession> session) {
        this.whole = whole;
        this.sides = whole.withoutCommonFiles();
        this.options = options;
        this.session = () -> whole.sessionAmong(session.get());
        this.columns = SharedColumn.of(whole.before().schema(), whole.after().schema());
        this.pairing = new RowPairs(sides, columns, options.tolerance());
    }

    /** A key that one of the sides lacks is passed over. */
    public TableDiff diff() {
        List<SharedColumn> named = shared(options.key());
        Paired paired = pair(named.size() == options.key().size() ? named : List.of());
        Tally tally = paired.tally();
        return new TableDiff(
                paired.key().stream().map(SharedColumn::name).toList(),
                whole.before().count(),
                whole.after().count(),
                tally.added(),
                tally.removed(),
                tally.changed(),
                tally.rounding(),
                columnChanges(tally),
                tally.added() == tally.removed() ? Tally.chosen(columns, tally.unbalanced()) : List.of(),
                options.samples() == 0 ? List.of() : tally.samples());
    }

    private Paired pair(List<SharedColumn> key) {
        if (columns.isEmpty()) {
            return new Paired(
                    key, Tally.of(whole.after().count(), whole.before().count(), 0));
        }
        if (sides.files().findAny().isEmpty()) {
            return new Paired(key, Tally.of(0, 0, columns.size()));
        }
        if (key.isEmpty()) {
            return new Paired(key, tally(pairing.asMultisets(), key));
        }
        List<List<SharedColumn>> keys = keysFrom(key);
        for (List<SharedColumn> candidate : keys) {
            Optional<Tally> found = byUniqueKey(candidate);
            if (found.isPresent()) {
                return new Paired(candidate, found.get());
            }
        }
        List<SharedColumn> longest = keys.get(keys.size() - 1);
        return new Paired(longest, tally(pairing.byRepeatingKey(longest), longest));
    }

    /**
     * A key promises only to tell the rows of one partition apart, so the partition keys may have to join it. The first of
     * them is usually the date, and rows of different dates are never paired.
     */
    private List<List<SharedColumn>> keysFrom(List<SharedColumn> key) {
        List<String> partitionKeys = whole.after().schema().partitionColumns().stream()
                .map(Column::name)
                .toList();
        return Stream.of(partitionKeys.subList(0, Math.min(1, partitionKeys.size())), partitionKeys)
                .map(added -> Stream.concat(key.stream(), shared(added).stream().filter(this::varies))
                        .distinct()
                        .toList())
                .distinct()
                .toList();
    }

    private boolean varies(SharedColumn partitionKey) {
        return sides.files()
                        .map(file ->
                                Optional.ofNullable(file.partition().values().get(partitionKey.name())))
                        .distinct()
                        .count()
                > 1;
    }

    /** A row that finds two partners is counted twice, which shows in the totals. */
    private Optional<Tally> byUniqueKey(List<SharedColumn> key) {
        Rows unique =
                session.get().query(pairing.seemsUniqueBefore(key), List.of(new Column("n", Primitive.BOOLEAN)), 1);
        if (!Boolean.TRUE.equals(unique.values().get(0).get(0))) {
            return Optional.empty();
        }
        Tally found = Tally.of(pairing.byUniqueKey(key), columns, key, options, earlyChanges(key), session.get());
        boolean eachRowOnce = found.pairs() + found.removed() == sides.before().count()
                && found.pairs() + found.added() == sides.after().count();
        return eachRowOnce ? Optional.of(found) : Optional.empty();
    }

    /** Where many rows of a large table have changed, its first rows give enough samples of them. */
    private List<Sample> earlyChanges(List<SharedColumn> key) {
        if (sides.before().count() <= 10 * RowPairs.ROWS_SAMPLED) {
            return List.of();
        }
        Tally first = tally(pairing.firstByUniqueKey(key), key);
        return first.changed() < options.samples() ? List.of() : first.samples().subList(0, options.samples());
    }

    private Tally tally(String pairs, List<SharedColumn> key) {
        return Tally.of(pairs, columns, key, options, List.of(), session.get());
    }

    private List<ColumnChange> columnChanges(Tally tally) {
        List<ColumnChange> changes = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            SharedColumn column = columns.get(i);
            long rows = tally.changedIn().get(i);
            if (rows > 0 || column.isRetyped()) {
                changes.add(new ColumnChange(
                        column.name(),
                        column.isRetyped() ? ColumnChange.Kind.RETYPED : ColumnChange.Kind.VALUES,
                        rows,
                        Optional.of(column.before()),
                        Optional.of(column.after())));
            }
        }
        valuesOfUnshared(whole.after())
                .forEach((column, rows) -> changes.add(new ColumnChange(
                        column.name(), ColumnChange.Kind.ADDED, rows, Optional.empty(), Optional.of(column.type()))));
        valuesOfUnshared(whole.before())
                .forEach((column, rows) -> changes.add(new ColumnChange(
                        column.name(), ColumnChange.Kind.REMOVED, rows, Optional.of(column.type()), Optional.empty())));
        return changes;
    }

    private Map<Column, Long> valuesOfUnshared(TableRows side) {
        List<Column> own = side.schema().allColumns().stream()
                .filter(column -> shared(List.of(column.name())).isEmpty())
                .toList();
        Map<Column, Long> values = new LinkedHashMap<>();
        if (!own.isEmpty()) {
            String sql = own.stream()
                    .map(column -> "count(" + DUCKDB.quote(column.name()) + ")")
                    .collect(joining(", ", "SELECT ", " FROM " + whole.scan(side)));
            List<Column> counts = own.stream()
                    .map(column -> new Column(column.name(), Primitive.BIGINT))
                    .toList();
            Rows found = session.get().query(sql, counts, 1);
            for (int i = 0; i < own.size(); i++) {
                values.put(
                        own.get(i), (Long) requireNonNull(found.values().get(0).get(i)));
            }
        }
        return values;
    }

    private List<SharedColumn> shared(List<String> names) {
        return names.stream()
                .flatMap(name -> columns.stream().filter(column -> column.name().equals(name)))
                .toList();
    }
}
