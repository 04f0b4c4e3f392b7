package dev.daybreak.engine.workspace;

import com.google.common.collect.Sets;
import dev.daybreak.engine.StageTarget;
import dev.daybreak.engine.StagedFile;
import dev.daybreak.engine.duckdb.DuckDbSql;
import dev.daybreak.engine.mark.Marks;
import dev.daybreak.engine.mark.Range;
import dev.daybreak.engine.transfer.Transfers;
import dev.daybreak.engine.transfer.increment.Cursor;
import dev.daybreak.engine.transfer.increment.SourceQuery;
import dev.daybreak.engine.warehouse.ObjectKind;
import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.engine.warehouse.Transaction;
import dev.daybreak.engine.warehouse.WorkingTable;
import dev.daybreak.engine.workspace.LoadedRows.Winner;
import dev.daybreak.sql.plan.Increment;
import dev.daybreak.sql.plan.Plan;
import dev.daybreak.sql.plan.Target;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.time.ZonedDateTime;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Carries out LOAD: fetches the rows, applies the table's rules to them, and writes them. */
final class Loads {
    private final Transaction transaction;
    private final LiveSchemas schemas;
    private final Inputs inputs;
    private final Transfers transfers;
    private final TableWrites writes;
    private final Vantage vantage;
    private final Supplier<ZonedDateTime> now;

    /** The incremental loads that the script has run, and what they staged. */
    private final Set<String> ran = new HashSet<>();

    private final Set<StoredFile> ofOtherSources = new HashSet<>();

    /** @param now the real time, in the project's zone */
    Loads(
            Transaction transaction,
            LiveSchemas schemas,
            Inputs inputs,
            Transfers transfers,
            TableWrites writes,
            Vantage vantage,
            Supplier<ZonedDateTime> now) {
        this.transaction = transaction;
        this.schemas = schemas;
        this.inputs = inputs;
        this.transfers = transfers;
        this.writes = writes;
        this.vantage = vantage;
        this.now = now;
    }

    /** Returns the number of rows that were loaded. */
    long run(Plan.LoadFiles load) {
        Target target = load.target();
        boolean lastRowWins = !table(target).schema().primaryKey().isEmpty();
        return plain(target, transfers.load(load, stageTarget(target), lastRowWins), new Winner.Last());
    }

    long run(Plan.LoadQuery load) {
        Target target = load.target();
        return load.increment().isPresent() && transfers.readsSources()
                ? incremental(load, load.increment().get())
                : plain(target, transfers.load(load, stageTarget(target)), new Winner.Highest(Optional.empty()));
    }

    /** A table's marks go with it, and a new table of its name starts without any. */
    void moveMarks(TableName from, Optional<TableName> to) {
        transaction.object(ObjectKind.MARKS, from, Marks.class).ifPresent(marks -> {
            transaction.undefine(ObjectKind.MARKS, from);
            to.ifPresent(name -> transaction.define(ObjectKind.MARKS, name, marks));
        });
    }

    private long plain(Target target, List<StagedFile> staged, Winner winner) {
        if (target.upserts()) {
            PartitionFilter partitions = PartitionFilter.of(target.partition());
            vantage.beforeRead(table(target), partitions, partitions, () -> partitions);
        }
        return write(target, staged, winner, Optional.empty());
    }

    private long incremental(Plan.LoadQuery load, Increment increment) {
        Target target = load.target();
        WorkingTable table = table(target);
        TableName name = table.schema().name();
        var query = new SourceQuery(load, increment);
        query.refuseIfPartial();
        refuseStartingAfresh(target);
        if (!ran.add(name + " " + query.name())) {
            throw new DaybreakException(
                    ErrorCode.INVALID_STATEMENT, "the script has loaded the same rows into " + name + " already");
        }
        Turn turn = vantage.turn();
        turn.begin(name);
        if (target.upserts()) {
            turn.beforeUpsert(table, PartitionFilter.of(target.partition()));
        }
        Marks marks = transaction.object(ObjectKind.MARKS, name, Marks.class).orElse(Marks.NONE);
        var run = new IncrementalRun(
                load,
                increment,
                table,
                turn,
                transfers,
                () -> stageTarget(target),
                () -> known(table, target, increment));
        IncrementalRun.Outcome outcome = run.from(marks, query, now.get());
        transaction.define(ObjectKind.MARKS, name, outcome.marks());
        Cursor cursor = new Cursor(increment.column());
        Optional<String> restored = !table.schema().primaryKey().isEmpty() && wasReadBefore(outcome.range(), increment)
                ? Optional.of(loadedBefore(table, target, cursor, outcome.range()))
                : Optional.empty();
        Set<StoredFile> stagedBefore = Set.copyOf(table.stagedFiles());
        long rows = write(target, outcome.rows(), new Winner.Highest(Optional.of(cursor)), restored);
        if (table.schema().primaryKey().isEmpty()) {
            ofOtherSources.addAll(Sets.difference(Set.copyOf(table.stagedFiles()), stagedBefore));
        }
        return rows;
    }

    private void refuseStartingAfresh(Target target) {
        TableName name = target.table().name();
        if (transaction.hasCleared(name)) {
            throw new DaybreakException(
                    ErrorCode.INVALID_STATEMENT,
                    "the script makes %s anew, so each run would load everything; keep the table, and give each run a partition"
                            .formatted(name));
        }
    }

    /**
     * The rows among which a fetched one may be found. Equal rows of another source, or about to be replaced, are not.
     */
    private List<StoredFile> knownFiles(WorkingTable table, Target target, Increment increment) {
        PartitionFilter replaced = target.overwrite() ? PartitionFilter.of(target.partition()) : PartitionFilter.NONE;
        return table.files(PartitionFilter.of(increment.everyRun())).stream()
                .filter(file -> !replaced.matches(file.partition()) && !ofOtherSources.contains(file))
                .toList();
    }

    private IncrementalRun.Known known(WorkingTable table, Target target, Increment increment) {
        List<StoredFile> files = knownFiles(table, target, increment);
        return new IncrementalRun.Known(
                inputs.tableFiles(table, files), files.stream().anyMatch(file -> table.isRewritten(file)));
    }

    /** By the instance itself, or by the later one that has made up for it. */
    private static boolean wasReadBefore(Range range, Increment increment) {
        return range.repeated().isPresent()
                || (!increment.dated() && range.upper().isPresent());
    }

    /**
     * A rerun starts from the table as it was before the first run. A row that the source has changed again since is no
     * longer in the range, so it is taken from what that run published.
     */
    private String loadedBefore(WorkingTable table, Target target, Cursor cursor, Range range) {
        PartitionFilter partitions = PartitionFilter.of(target.partition());
        List<StoredFile> files = vantage.turn()
                .published(table.schema().name())
                .filter(version -> table.definition().acceptsFilesOf(version.definition()))
                .map(version -> version.files(partitions))
                .orElseGet(() -> table.storedFiles(partitions))
                .toList();
        return "SELECT * FROM %s WHERE %s AND %s"
                .formatted(
                        DuckDbSql.scan(inputs.tableFiles(table, files)),
                        cursor.atLeast(range.lower()),
                        cursor.atMost(range.upper()));
    }

    private long write(Target target, List<StagedFile> staged, Winner winner, Optional<String> restored) {
        WorkingTable table = table(target);
        var loaded = new LoadedRows(transfers.duckDb(), inputs, table, target, staged);
        loaded.refuseNulls();
        if (table.schema().primaryKey().isEmpty()) {
            return writes.insert(table, target.partition(), target.overwrite(), staged);
        }
        if (target.upserts()) {
            table.noteRead(PartitionFilter.of(target.partition()));
        }
        writes.insert(table, target.partition(), true, loaded.merged(winner, restored, stageTarget(target)));
        return StagedFile.rowsIn(staged);
    }

    private WorkingTable table(Target target) {
        return schemas.stored(target.table().name());
    }

    private StageTarget stageTarget(Target target) {
        return writes.target(table(target).definition(), target.partition());
    }
}
