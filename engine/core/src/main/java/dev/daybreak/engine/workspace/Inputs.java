package dev.daybreak.engine.workspace;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.base.Suppliers;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import dev.daybreak.engine.FileColumn;
import dev.daybreak.engine.StageTarget;
import dev.daybreak.engine.StagedFile;
import dev.daybreak.engine.TableFiles;
import dev.daybreak.engine.transfer.Transfers;
import dev.daybreak.engine.warehouse.ExternalTable;
import dev.daybreak.engine.warehouse.ParquetReader;
import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.engine.warehouse.Transaction;
import dev.daybreak.engine.warehouse.WorkingTable;
import dev.daybreak.sql.flow.ColumnFlow;
import dev.daybreak.sql.plan.KeyCondition;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.Trees;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.prune.Pruning;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.table.ColumnSet;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Chooses the files that each scan reads, and records the read. */
final class Inputs {

    private final Transaction transaction;
    private final LiveSchemas schemas;
    private final Transfers transfers;
    private final Vantage vantage;
    private final boolean forReader;
    private final Map<ExternalRead, TableFiles> externalRows = new HashMap<>();

    private final ListMultimap<TableName, StoredFile> scanned = ArrayListMultimap.create();

    private boolean everyColumnCounts;

    private record ExternalRead(ExternalTable table, PartitionFilter partitions) {}

    Inputs(Transaction transaction, LiveSchemas schemas, Transfers transfers, WorkspaceOptions options) {
        this.transaction = transaction;
        this.schemas = schemas;
        this.transfers = transfers;
        this.vantage = options.vantage();
        this.forReader = options.forReader();
    }

    /** What {@code odps.sql.allow.fullscan=false} asks for. */
    static void refuseFullScans(Relation relation) {
        Pruning pruning = Pruning.of(relation);
        for (Relation.Scan scan : Trees.scans(relation)) {
            if (scan.table().isPartitioned() && scan.position().isKnown() && !pruning.isFiltered(scan)) {
                throw new DaybreakException(
                        ErrorCode.INVALID_STATEMENT,
                        scan.position(),
                        scan.table().name()
                                + " is read without a partition filter; add one, or SET odps.sql.allow.fullscan=true");
            }
        }
    }

    /** Call it before each statement. What one finds holds for the rest, which may use its variables. */
    void enter(Statement statement) {
        everyColumnCounts |= ColumnFlow.selectsByExclusion(statement);
    }

    /** @param engine tries a condition on some partitions */
    Function<Relation.Scan, TableFiles> of(
            Relation relation,
            Function<Relation.Scan, Slice> slices,
            BiFunction<KeyCondition, List<Partition>, List<Partition>> engine) {
        Pruning pruning = Pruning.of(relation);
        Supplier<Pruning> asked = Suppliers.memoize(
                () -> Pruning.probing(relation, (table, condition) -> probe(table, condition, engine)));
        FileSkipping skipping = new FileSkipping(relation);
        Supplier<ColumnFlow> flow = Suppliers.memoize(() -> ColumnFlow.of(relation));
        return scan -> {
            TableName name = scan.table().name();
            Optional<ExternalTable> external = schemas.external(name);
            if (external.isPresent()) {
                if (forReader) {
                    throw ReaderRules.external(scan);
                }
                return externalRows.computeIfAbsent(
                        new ExternalRead(external.get(), pruning.partitions(scan)), this::load);
            }
            WorkingTable table = schemas.stored(name);
            Slice slice = slices.apply(scan);
            PartitionFilter partitions = pruning.partitions(scan);
            if (slice instanceof Slice.Visible) {
                vantage.beforeRead(table, partitions, asked.get().partitions(scan), () -> skipping.conditions(scan));
                table.noteRead(
                        partitions,
                        everyColumnCounts ? ColumnSet.ALL : flow.get().usedOf(scan.table()));
            }
            return tableFiles(
                    table, skipping.needed(scan, table.definition().fileColumns(), files(table, slice, partitions)));
        };
    }

    List<StoredFile> files(WorkingTable table, Slice slice, PartitionFilter partitions) {
        if (slice instanceof Slice.Stored stored) {
            // A table that the attempt has rebuilt numbers its columns afresh, so the old files may not fit it.
            return transaction
                    .published(table.schema().name())
                    .filter(published -> !table.isNew() || table.definition().acceptsFilesOf(published.definition()))
                    .map(published -> published.files(stored.partitions().and(partitions)))
                    .orElse(List.of());
        }
        if (slice instanceof Slice.Touched) {
            table.noteJudgedWhole();
            Set<Partition> touched = Set.copyOf(table.stagedPartitions());
            return table.files(partitions).stream()
                    .filter(file -> touched.contains(file.partition()))
                    .toList();
        }
        return slice instanceof Slice.Staged
                ? table.stagedFiles().stream()
                        .filter(file -> partitions.matches(file.partition()))
                        .toList()
                : table.files(partitions);
    }

    /** In the order of their partitions, so that a result never depends on the order in which they were published. */
    TableFiles tableFiles(WorkingTable table, List<StoredFile> files) {
        Map<String, List<StoredFile>> byPartition = files.stream()
                .filter(file -> file.rows() > 0)
                .collect(groupingBy(file -> file.partition().toString(), TreeMap::new, Collectors.toList()));
        List<StoredFile> ordered =
                byPartition.values().stream().flatMap(List::stream).toList();
        TableName name = table.schema().name();
        scanned.putAll(name, ordered);
        return new TableFiles(
                table.definition().fileColumns(),
                transaction.pathsToRead(name, ordered),
                !table.definition().evolved(),
                contentsOf(ordered));
    }

    /** An engine may sample the files whose contents it is told, which is not safe with huge rows. */
    private static List<TableFiles.Contents> contentsOf(List<StoredFile> files) {
        return files.stream().anyMatch(StoredFile::hasHugeRows)
                ? List.of()
                : files.stream()
                        .map(file -> new TableFiles.Contents(file.rows(), file.ranges()))
                        .toList();
    }

    /**
     * Runs a query whose files have been chosen. An engine cannot tell a damaged file from a bad value, and knows no tables, so an error that points to
     * no place in the script is first sought in the files that the query read.
     */
    <T> T reading(Supplier<T> query, ParquetReader reader) {
        try {
            return query.get();
        } catch (RuntimeException e) {
            // The search reads whole files and may write them off, which a reader must not be able to set going.
            if (!forReader && mayComeFromAFile(e)) {
                transaction.blame(Multimaps.asMap(scanned), e, reader);
            }
            throw e;
        } finally {
            scanned.clear();
        }
    }

    /** Whether a file that was chosen has rows so large that the engine's batches of them could exhaust the memory. */
    boolean hasHugeRows() {
        return scanned.values().stream().anyMatch(StoredFile::hasHugeRows);
    }

    private static boolean mayComeFromAFile(RuntimeException failure) {
        return failure instanceof DaybreakException wrong
                ? !wrong.problem().position().isKnown()
                        && (wrong.problem().code() == ErrorCode.BAD_VALUE
                                || wrong.problem().code() == ErrorCode.ENGINE_FAILURE)
                : !(failure instanceof CancellationException);
    }

    private Optional<List<Partition>> probe(
            TableName name, KeyCondition condition, BiFunction<KeyCondition, List<Partition>, List<Partition>> engine) {
        try {
            return transaction
                    .table(name)
                    .flatMap(table -> vantage.askedFor(
                            table, condition.keys().keySet(), candidates -> engine.apply(condition, candidates)));
        } catch (DaybreakException notForEveryValue) {
            // The query may guard the condition with another. If it does not, it will report the error itself.
            return Optional.empty();
        }
    }

    private TableFiles load(ExternalRead read) {
        ExternalTable table = read.table();
        List<FileColumn> columns = FileColumn.numbered(table.schema().allColumns());
        StageTarget target = new StageTarget(transaction.scratch(), columns, List.of(), List.of());
        return new TableFiles(
                columns,
                transfers.read(table.files(), table.schema(), read.partitions(), target).stream()
                        .map(StagedFile::path)
                        .toList());
    }
}
