package dev.daybreak.scheduler.operation;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.daybreak.engine.Engines;
import dev.daybreak.engine.diff.DiffOptions;
import dev.daybreak.engine.diff.TableDiff;
import dev.daybreak.engine.transfer.stage.Names;
import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.engine.warehouse.TableHistory;
import dev.daybreak.engine.warehouse.TableRows;
import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.columns.TableKeys;
import dev.daybreak.project.dating.PartitionDays;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.attempt.Workspaces;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.sql.plan.FileLayout;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Suggestions;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import dev.daybreak.sql.type.DataType;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.Stream;

/** Compares a table with its past, its held version, another table or a file. It changes nothing. */
public final class TableComparer implements AutoCloseable {
    /** @param bizdate that of the partitions which were compared, if they are one day's */
    public record Result(Optional<LocalDate> bizdate, String before, String after, TableDiff diff) {
        public String sides() {
            return before + " → " + after;
        }
    }

    private final Project project;
    private final Warehouse warehouse;
    private final Workspaces workspaces;
    private final TableName table;
    private final Optional<LocalDate> bizdate;
    private final DiffOptions options;
    private volatile Workspace workspace;

    /** @param options without a key, the table's declared one serves */
    public TableComparer(
            Project project,
            Warehouse warehouse,
            Engines engines,
            TableName table,
            Optional<LocalDate> bizdate,
            DiffOptions options) {
        this.project = project;
        this.warehouse = warehouse;
        this.workspaces = new Workspaces(warehouse, engines);
        this.table = table;
        this.bizdate = bizdate;
        this.options = options;
        this.workspace = workspaces.withoutScripts(project.config());
    }

    public Result withPast(long commit) {
        Optional<TableRows> past =
                new TableHistory(warehouse, table).before(commit).map(old -> TableRows.of(old, PartitionFilter.ALL));
        Optional<TableRows> present = workspace.comparisons().published(table, PartitionFilter.ALL);
        TableRows either = present.or(() -> past).orElseThrow(() -> unknown(table));
        return compareDays(
                "before commit " + commit,
                past.orElseGet(either::withoutRows),
                "now",
                present.orElseGet(either::withoutRows));
    }

    /** Of several held versions, the bizdate must choose one. */
    public Result withHeld(StateQueries queries, Optional<LocalTime> at) {
        SortedMap<InstanceKey, ChangeSet> held = Maps.filterEntries(
                queries.holds().heldByInstance(),
                entry -> entry.getValue().tables().stream()
                                .anyMatch(edit -> edit.table().equals(table))
                        && bizdate.stream().allMatch(entry.getKey().bizdate()::equals)
                        && at.stream().allMatch(entry.getKey().slot()::equals));
        if (held.size() != 1) {
            throw new DaybreakException(
                    ErrorCode.USAGE,
                    held.isEmpty()
                            ? "no check holds back rows of " + table
                                    + bizdate.map(date -> " for " + Bizdates.format(date))
                                            .orElse("")
                            : "rows of " + table + " are held by " + Wording.list(List.copyOf(held.keySet()), 10)
                                    + "; choose with --bizdate, and --at if need be");
        }
        ChangeSet changes = requireNonNull(held.get(held.firstKey()));
        warehouse.checkHeld(changes);
        workspace.close();
        workspace = workspaces.showing(project.config(), changes);
        PartitionFilter written = changes.footprint().writes().getOrDefault(table, PartitionFilter.NONE);
        Optional<TableRows> published = workspace.comparisons().published(table, written);
        Optional<TableRows> next = workspace.comparisons().present(table, written);
        TableRows either = next.or(() -> published).orElseThrow(() -> unknown(table));
        return new Result(
                Optional.of(held.firstKey().bizdate()),
                "published",
                "held",
                diff(published.orElseGet(either::withoutRows), next.orElseGet(either::withoutRows)));
    }

    public Result withTable(TableName other) {
        return compareDays(table.toString(), stored(table), other.toString(), stored(other));
    }

    /** The file is read as a LOAD into the table would read it. Its own partition columns, if it has any, are compared too. */
    public Result withFile(FileLayout file, String name) {
        TableRows own = ofTheDay(stored(table));
        TableSchema schema = own.schema();
        boolean byPosition = file.properties().getOrDefault("header", "").equalsIgnoreCase("false");
        Names names = workspace.comparisons().namesIn(file, byPosition ? schema.columns() : schema.allColumns());
        List<Column> missing = names.missing(schema.allColumns());
        List<Column> columns = Stream.concat(
                        schema.allColumns().stream().filter(column -> !missing.contains(column)),
                        names.besides(schema.allColumns()).stream()
                                .map(extra -> new Column(extra.strip(), DataType.Primitive.STRING)))
                .distinct()
                .toList();
        requireRows(own, own);
        return new Result(
                bizdate,
                table.toString(),
                name,
                diff(own, workspace.comparisons().read(file, table, columns)));
    }

    /** For any thread. */
    public void cancel() {
        workspace.cancel();
    }

    @Override
    public void close() {
        workspace.close();
    }

    private Result compareDays(String beforeName, TableRows before, String afterName, TableRows after) {
        requireRows(ofTheDay(before), ofTheDay(after));
        return new Result(bizdate, beforeName, afterName, diff(ofTheDay(before), ofTheDay(after)));
    }

    /** A mistyped date must not pass for proof that nothing differs. */
    private void requireRows(TableRows one, TableRows other) {
        if (bizdate.isPresent()
                && one.schema().isPartitioned()
                && one.files().isEmpty()
                && other.files().isEmpty()) {
            throw new DaybreakException(
                    ErrorCode.UNKNOWN_PARTITION,
                    table + " has no partition that names the day " + Bizdates.format(bizdate.get()));
        }
    }

    private TableDiff diff(TableRows before, TableRows after) {
        TableKeys.checked(options.key(), before.schema());
        List<String> key = options.key().isEmpty()
                ? TableKeys.of(project, table, before.schema())
                : TableKeys.checked(options.key(), after.schema());
        return workspace
                .comparisons()
                .diff(withoutKeysUnknownTo(after, before), withoutKeysUnknownTo(before, after), options.by(key));
    }

    /** An export of one partition, or a copy of it, usually lacks the partition's keys. That is no difference. */
    private static TableRows withoutKeysUnknownTo(TableRows other, TableRows rows) {
        List<Column> unknown = rows.schema().partitionColumns().stream()
                .filter(key -> other.schema().column(key.name()).isEmpty())
                .toList();
        return unknown.isEmpty() ? rows : rows.keeping(column -> !unknown.contains(column));
    }

    private TableRows ofTheDay(TableRows rows) {
        return bizdate.isEmpty() || !rows.schema().isPartitioned()
                ? rows
                : rows.where(file -> PartitionDays.of(file.partition()).equals(bizdate));
    }

    private TableRows stored(TableName name) {
        return workspace.comparisons().published(name, PartitionFilter.ALL).orElseThrow(() -> unknown(name));
    }

    private DaybreakException unknown(TableName name) {
        List<String> known =
                workspace.schemas().names().stream().map(TableName::toString).toList();
        return new DaybreakException(
                ErrorCode.UNKNOWN_TABLE,
                known.contains(name.toString())
                        ? name + " stores no rows of its own; copy them into a table with CREATE TABLE … AS"
                        : "no table " + name + Suggestions.didYouMean(name.toString(), known));
    }
}
