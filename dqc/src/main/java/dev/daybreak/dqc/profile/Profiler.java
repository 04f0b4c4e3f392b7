package dev.daybreak.dqc.profile;

import dev.daybreak.dqc.scan.CellValues;
import dev.daybreak.dqc.scan.CheckedRows;
import dev.daybreak.dqc.scan.DatedPartitions;
import dev.daybreak.dqc.scan.Syntax;
import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.engine.workspace.Slice;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Suggestions;
import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import dev.daybreak.sql.type.DataType;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Profiles one table, with a scan for each day and one for each column that looks like a list of choices. */
public final class Profiler {

    private final Workspace workspace;
    private final TableSchema table;
    private final List<Partition> stored;
    private final Optional<DatedPartitions> dated;

    private Profiler(Workspace workspace, TableSchema table) {
        this.workspace = workspace;
        this.table = table;
        this.stored = rowsOf(PartitionFilter.ALL).files().stream()
                .map(StoredFile::partition)
                .distinct()
                .toList();
        this.dated = DatedPartitions.find(table, stored, PartitionFilter.ALL, LocalDate.EPOCH);
    }

    /** Refuses a name that is no table. */
    public static Profiler of(Workspace workspace, TableName name) {
        Schemas schemas = workspace.schemas();
        return new Profiler(workspace, schemas.find(name).orElseThrow(() -> {
            List<String> known =
                    schemas.names().stream().map(TableName::toString).toList();
            return new DaybreakException(
                    ErrorCode.USAGE,
                    schemas.findView(name).isPresent()
                            ? name + " is a view; profile the tables that it reads"
                            : "no table " + name + Suggestions.didYouMean(name.toString(), known));
        }));
    }

    /**
     * Profiles the latest {@code dayCount} stored days.
     *
     * @param until the last date to look at; empty for the latest
     */
    public TableProfile profile(Optional<LocalDate> until, int dayCount) {
        List<DayProfile> days = new ArrayList<>();
        PartitionFilter everyDay = PartitionFilter.ALL;
        if (dated.isPresent()) {
            NavigableMap<LocalDate, PartitionFilter> byDate =
                    dated.get().byBizdate(stored).headMap(until.orElse(LocalDate.MAX), true);
            if (byDate.isEmpty()) {
                throw new DaybreakException(ErrorCode.USAGE, table.name() + " has no partition on or before that date");
            }
            LocalDate first = byDate.descendingKeySet().stream()
                    .limit(dayCount)
                    .min(LocalDate::compareTo)
                    .orElseThrow();
            byDate.tailMap(first).forEach((date, partitions) -> days.add(describe(Optional.of(date), partitions)));
            everyDay = PartitionFilter.anyOf(byDate.tailMap(first).values().stream());
        } else {
            days.add(describe(Optional.empty(), everyDay));
        }
        CheckedRows history = rowsOf(everyDay);
        List<Proposal> proposals = Stream.concat(
                        new VolumeProposals(days, otherKeys()).all(),
                        new ColumnProposals(days, otherKeys(), column -> values(history, column)).all())
                .toList();
        return new TableProfile(table.name(), days, proposals);
    }

    private DayProfile describe(Optional<LocalDate> date, PartitionFilter partitions) {
        CheckedRows rows = rowsOf(partitions);
        List<Expression> aggregates = table.columns().stream()
                .flatMap(column -> aggregates(column).values().stream())
                .toList();
        var cells = rows.fetch(Syntax.select(aggregates, Syntax.table(table.name())))
                .get(0)
                .iterator();
        List<ColumnStatistics> columns = new ArrayList<>();
        for (Column column : table.columns()) {
            Map<Statistic, @Nullable Object> found = new LinkedHashMap<>();
            aggregates(column).keySet().forEach(statistic -> found.put(statistic, cells.next()));
            columns.add(new ColumnStatistics(
                    column,
                    Objects.requireNonNullElse((Long) found.get(Statistic.NULLS), 0L),
                    (Long) found.get(Statistic.DISTINCT),
                    (Long) found.get(Statistic.DISTINCT_PER_PARTITION),
                    found.get(Statistic.MIN),
                    found.get(Statistic.MAX),
                    CellValues.number(found.get(Statistic.MEAN))));
        }
        List<StoredFile> files = rows.files();
        return new DayProfile(
                date,
                files.stream()
                        .filter(file -> file.rows() > 0)
                        .map(StoredFile::partition)
                        .distinct()
                        .toList(),
                files.stream().mapToLong(StoredFile::rows).sum(),
                files.stream().mapToLong(StoredFile::bytes).sum(),
                columns);
    }

    private Map<Statistic, Expression> aggregates(Column column) {
        Expression value = Syntax.column(column.name());
        DataType type = column.type();
        Map<Statistic, Expression> aggregates = new LinkedHashMap<>();
        aggregates.put(Statistic.NULLS, Syntax.call("count_if", Syntax.isNull(value)));
        if (type.isNumeric() || type.isText() || type.isTemporal() || type == DataType.Primitive.BOOLEAN) {
            aggregates.put(Statistic.DISTINCT, Syntax.countDistinct(List.of(value)));
        }
        if (type.isNumeric() || type.isText() || type.isTemporal()) {
            aggregates.put(Statistic.MIN, Syntax.call("min", value));
            aggregates.put(Statistic.MAX, Syntax.call("max", value));
        }
        if (type.isNumeric()) {
            aggregates.put(Statistic.MEAN, Syntax.call("avg", value));
        }
        if (ColumnProposals.couldBeKey(type) && !otherKeys().isEmpty()) {
            List<Expression> key = Stream.concat(
                            Stream.of(value), otherKeys().stream().map(Syntax::column))
                    .toList();
            aggregates.put(Statistic.DISTINCT_PER_PARTITION, Syntax.countDistinct(key));
        }
        return aggregates;
    }

    /** A column's values, or one more than would make a list of choices. */
    private List<String> values(CheckedRows rows, Column column) {
        List<Expression> value = List.of(Syntax.column(column.name()));
        Syntax.Select query = Syntax.select(value, Syntax.table(table.name()))
                .where(Syntax.noneNull(value))
                .groupBy(value)
                .limit(ColumnProposals.MOST_CHOICES + 1L);
        return rows.fetch(query).stream()
                .map(row -> String.valueOf(row.get(0)))
                .sorted()
                .toList();
    }

    /** The partition keys that divide one day. */
    private List<String> otherKeys() {
        return table.partitionColumns().stream()
                .map(Column::name)
                .filter(name -> dated.filter(key -> key.column().equals(name)).isEmpty())
                .toList();
    }

    private CheckedRows rowsOf(PartitionFilter partitions) {
        return new CheckedRows(workspace, table.name(), new Slice.Stored(partitions));
    }

    private enum Statistic {
        NULLS,
        DISTINCT,
        DISTINCT_PER_PARTITION,
        MIN,
        MAX,
        MEAN
    }
}
