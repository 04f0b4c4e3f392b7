package dev.daybreak.scheduler.vantage;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.daybreak.engine.warehouse.ExpiredPartition;
import dev.daybreak.engine.warehouse.WorkingTable;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.dating.PartitionDays;
import dev.daybreak.project.order.Planner;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.task.TaskTables;
import dev.daybreak.project.task.TaskTables.Role;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.decision.TableWrites;
import dev.daybreak.scheduler.instance.InstanceRecord;
import dev.daybreak.scheduler.instance.Refusal;
import dev.daybreak.scheduler.instance.Remedy;
import dev.daybreak.scheduler.instance.TableWrite;
import dev.daybreak.scheduler.instance.TaskSpan;
import dev.daybreak.scheduler.query.RecordQueries;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.ValueRange;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Refuses a read whose input has a hole: data that an earlier instance owes and has not published, or that LIFECYCLE
 * has removed. The SQL would run all the same, and a sum over seven days would quietly cover six. It also notes the
 * stale instances whose output is read, since that makes the reader stale too.
 */
public final class Holes {
    private static final int MOST_NAMED = 3;

    private record Read(TableName table, PartitionFilter partitions, AskedRows rows) {}

    private final Standpoint reader;
    private final Predicate<InstanceKey> aboutToRun;
    private final Set<Read> examined = new HashSet<>();
    private final SortedSet<InstanceKey> staleInputs = new TreeSet<>();

    /** @param aboutToRun the instances that count as delivered; for looking at a plan before it runs */
    public Holes(Standpoint reader, Predicate<InstanceKey> aboutToRun) {
        this.reader = reader;
        this.aboutToRun = aboutToRun;
    }

    void noteStale(InstanceKey input) {
        staleInputs.add(input);
    }

    /** The first stale instance whose output the reader has used, which makes its own stale too. */
    Optional<InstanceKey> staleInput() {
        return staleInputs.stream().findFirst();
    }

    /**
     * For the parents that only an annotation ties to the reader. No table shows what they owe, so their state decides.
     *
     * @throws Refusal.Thrown if one has not succeeded
     */
    public void checkParents() {
        Set<String> annotated = reader.project().graph().parents(reader.key().task()).stream()
                .filter(this::isAnnotatedParent)
                .collect(toSet());
        if (annotated.isEmpty()) {
            return;
        }
        RecordQueries queries = reader.queries().records();
        Map<InstanceKey, InstanceRecord> records =
                Maps.uniqueIndex(queries.on(annotated, reader.key().bizdate()), InstanceRecord::key);
        List<Debt> debts = new ArrayList<>();
        for (InstanceKey parent : Planner.parents(reader.project(), reader.key())) {
            InstanceRecord found = records.get(parent);
            if (found == null && annotated.contains(parent.task()) && isOwed(parent)) {
                debts.add(new Debt(parent, Optional.empty()));
            } else if (found != null && found.owes()) {
                debts.add(new Debt(parent, Optional.of(found.state())));
            } else if (found != null && found.stale()) {
                staleInputs.add(parent);
            }
        }
        refuseIfAny(
                Optional.empty(),
                debts.stream().filter(debt -> !aboutToRun.test(debt.key())).toList());
    }

    /**
     * @param rows the read's conditions on all columns
     * @throws Refusal.Thrown if some of the partitions are owed, or LIFECYCLE has removed them
     */
    public void check(WorkingTable table, PartitionFilter read, Supplier<PartitionFilter> rows) {
        TableName name = table.schema().name();
        Optional<LocalDate> firstDay = PartitionDays.earliest(read);
        AskedRows asked = firstDay.isEmpty() && reader.isAddedTo(name) ? new AskedRows(rows.get()) : AskedRows.ALL;
        if (examined.add(new Read(name, read, asked))) {
            checkWriters(table, read, firstDay, asked);
            checkLifecycle(table, read);
        }
    }

    /** For {@code MAX_PT}, whose answer would change with a newer partition. */
    void checkNewerThan(WorkingTable table, Optional<Partition> chosen) {
        String key = table.schema().partitionColumns().get(0).name();
        PartitionFilter newer = chosen.map(
                        partition -> PartitionFilter.where(key, ValueRange.above(partition.firstValue(), false, false)))
                .orElse(PartitionFilter.ALL);
        if (examined.add(new Read(table.schema().name(), newer, AskedRows.ALL))) {
            checkWriters(table, newer, Optional.empty(), AskedRows.ALL);
            checkLifecycle(table, newer);
        }
    }

    private void checkWriters(WorkingTable table, PartitionFilter read, Optional<LocalDate> firstDay, AskedRows rows) {
        TableName name = table.schema().name();
        List<Debt> debts = new ArrayList<>(new RemovedWriters(reader, table, read).debts());
        for (Task task : reader.writersOf(name)) {
            if (!task.schedule().isManual()) {
                var writer = new Debtor(reader, task, firstDay.or(() -> dayInName(name)), rows);
                var data = new OwedData(reader, writer, table, read, firstDay.isPresent());
                writer.debts().stream()
                        .filter(debt -> !aboutToRun.test(debt.key()) && data.isMissed(debt))
                        .forEach(debts::add);
                noteStale(writer.stale(), name, read);
            }
        }
        refuseIfAny(Optional.of(name), debts);
    }

    /** A table such as {@code orders_20221001} is read like that day's partition. */
    private Optional<LocalDate> dayInName(TableName table) {
        return reader.hasDateInName(table) ? Optional.of(reader.key().bizdate()) : Optional.empty();
    }

    private void checkLifecycle(WorkingTable table, PartitionFilter read) {
        if (goesOnRegardless() || holdsAllOf(table, read)) {
            return;
        }
        TableName name = table.schema().name();
        List<Partition> gone = reader.warehouse().expired(name, read).stream()
                .filter(expired -> !expired.excused() || isRerunOrBackfill())
                .map(ExpiredPartition::partition)
                .filter(partition -> !table.differsFromStored(partition))
                .filter(partition -> PartitionDays.of(partition)
                        .filter(reader.key().bizdate()::isBefore)
                        .isEmpty())
                .filter(partition -> writersOf(name, partition).stream().noneMatch(aboutToRun))
                .toList();
        if (gone.isEmpty()) {
            return;
        }
        List<InstanceKey> writers = gone.stream()
                .flatMap(partition -> writersOf(name, partition).stream())
                .sorted()
                .toList();
        List<Remedy> remedies = new ArrayList<>();
        if (!writers.isEmpty()) {
            remedies.add(reader.remedies()
                    .backfill(
                            "Compute it again",
                            Lists.transform(writers, InstanceKey::task),
                            writers.get(0).bizdate(),
                            writers.get(writers.size() - 1).bizdate(),
                            Request.Flag.UPSTREAM));
            remedies.add(reader.remedies().again("Then run this again"));
        }
        remedies.add(reader.remedies().with("Publish without it", Request.Flag.FORCE));
        String reason = "LIFECYCLE has removed "
                + Wording.list(Lists.transform(gone, partition -> Standpoint.name(name, partition)), MOST_NAMED);
        InstanceKey watched = writers.isEmpty() ? reader.key() : writers.get(writers.size() - 1);
        List<Refusal.Hole> holes = gone.stream()
                .limit(Refusal.MOST_HOLES)
                .map(partition -> new Refusal.Hole(
                        Standpoint.name(name, partition),
                        writersOf(name, partition).stream().findFirst(),
                        true))
                .toList();
        throw new Refusal(reason, remedies, List.of(), Optional.of(watched), holes, gone.size()).thrown();
    }

    /** True for the usual read, of single partitions that are there. */
    private static boolean holdsAllOf(WorkingTable table, PartitionFilter read) {
        if (!table.schema().isPartitioned()) {
            return !table.isNew();
        }
        int keys = table.schema().partitionColumns().size();
        return read.partitions().stream()
                .allMatch(named -> named.values().size() == keys
                        && table.storedFiles(PartitionFilter.of(named))
                                .findAny()
                                .isPresent());
    }

    /** The instance whose partition it is, or else the one that last wrote it. */
    private List<InstanceKey> writersOf(TableName table, Partition partition) {
        List<Task> tasks = reader.writersOf(table).stream()
                .filter(task -> !task.schedule().isManual())
                .toList();
        List<InstanceKey> recorded = reader
                .queries()
                .writes()
                .to(table, List.of(partition), Optional.empty(), reader.requestId())
                .stream()
                .filter(write ->
                        write.covers(partition) && !reader.precedence().isAfter(write.instance(), reader.key()))
                .map(TableWrite::instance)
                .filter(key -> tasks.stream().anyMatch(task -> task.name().equals(key.task())))
                .max(Comparator.naturalOrder())
                .stream()
                .toList();
        return !recorded.isEmpty()
                ? recorded
                : PartitionDays.of(partition).stream()
                        .flatMap(day -> tasks.stream().map(task -> InstanceKey.daily(task.name(), day)))
                        .toList();
    }

    private boolean isRerunOrBackfill() {
        return reader.request()
                        .filter(asked -> asked.kind() == Request.Kind.BACKFILL)
                        .isPresent()
                || reader.queries()
                        .records()
                        .find(reader.key())
                        .filter(InstanceRecord::published)
                        .isPresent();
    }

    /** A stale instance counts only where the reader gets its rows, and not those of an instance that replaced them. */
    private void noteStale(List<InstanceKey> stale, TableName table, PartitionFilter read) {
        if (stale.isEmpty()) {
            return;
        }
        List<TableWrite> writes = reader.queries()
                .writes()
                .to(table, List.of(), Optional.of(stale.get(0).bizdate()), reader.requestId());
        var histories = new TableWrites(writes, reader.key(), reader.precedence());
        writes.stream()
                .filter(write -> stale.contains(write.instance()))
                .filter(write -> write.partitions().stream()
                        .anyMatch(partition -> read.matches(partition)
                                && histories.of(partition).showsThrough(write)))
                .forEach(write -> staleInputs.add(write.instance()));
    }

    private boolean isAnnotatedParent(String parent) {
        TaskTables theirs = reader.project().task(parent).tables();
        TaskTables own = reader.task().tables();
        return own.inputs().stream()
                .anyMatch(table -> theirs.has(table, Role.OUTPUT)
                        && (theirs.has(table, Role.ANNOTATED) || own.has(table, Role.ANNOTATED)));
    }

    private boolean isOwed(InstanceKey parent) {
        TaskSpan span = reader.queries().records().span(parent.task());
        return !reader.project()
                        .task(parent.task())
                        .occurrences(parent.bizdate())
                        .get(0)
                        .skipped()
                && !span.isBeforeFirst(parent.bizdate())
                && !span.isForgotten(parent.bizdate());
    }

    private boolean goesOnRegardless() {
        return reader.has(Request.Flag.FORCE) || reader.task().options().allowsMissingInput();
    }

    private void refuseIfAny(Optional<TableName> input, List<Debt> debts) {
        if (!debts.isEmpty() && !goesOnRegardless()) {
            throw new HoleReport(
                            reader,
                            input,
                            debts.stream()
                                    .sorted(Comparator.comparing(Debt::key))
                                    .toList())
                    .refusal()
                    .thrown();
        }
    }
}
