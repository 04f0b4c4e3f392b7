package dev.daybreak.scheduler.vantage;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Suppliers;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import dev.daybreak.engine.warehouse.StoredTable;
import dev.daybreak.engine.warehouse.WorkingTable;
import dev.daybreak.engine.workspace.Revisions;
import dev.daybreak.engine.workspace.Vantage;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.dating.Timing;
import dev.daybreak.project.task.TaskTables.Role;
import dev.daybreak.scheduler.instance.Derivation;
import dev.daybreak.scheduler.instance.Export;
import dev.daybreak.scheduler.instance.InstanceRecord;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.Lease;
import dev.daybreak.scheduler.instance.TableWrite;
import dev.daybreak.sql.lineage.Lineage;
import dev.daybreak.sql.lineage.TableUse;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.syntax.Write;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One attempt's view from its date. The runner calls {@link #begin}, then {@link #enter} for each statement, then
 * {@link #end}; the workspace calls the rest. Any of them may throw {@link Refusal.Thrown}. For one thread.
 */
public final class DateVantage implements Vantage {
    private final Standpoint self;
    private final long instanceId;
    private final Instant now;
    private final Timing timing;
    private final Optional<InstanceRecord> earlier;
    private final List<TableWrite> earlierWrites;
    private final Histories histories;
    private final Holes holes;
    private final Versions versions;

    /** The statements that have yet to write each table, the running one included. */
    private final Multiset<TableName> writesToCome = HashMultiset.create();

    private final Map<TableName, PartitionFilter> updated = new HashMap<>();
    private final Set<TableName> deletedFrom = new HashSet<>();
    private final Set<TableName> shownWhole = new HashSet<>();
    private final IdentityHashMap<Statement, Set<TableName>> targets = new IdentityHashMap<>();
    private final List<String> remarks = new ArrayList<>();
    private Set<TableName> passedOver = Set.of();
    private Set<TableName> writing = Set.of();
    private List<Export> exports = List.of();
    private boolean deleting;
    private @Nullable Revisions revisions;
    private @Nullable EarlierAppends appends;

    public DateVantage(Standpoint self, Lease lease) {
        this.self = self;
        this.instanceId = lease.work().instanceId();
        this.now = lease.startedAt();
        this.timing = Timing.of(self.task().schedule(), self.key(), now, self.zone());
        boolean isFirst = lease.number() == 1;
        this.earlier = isFirst
                ? Optional.empty()
                : self.queries().records().find(self.key()).filter(InstanceRecord::published);
        this.earlierWrites =
                earlier.isEmpty() ? List.of() : self.queries().writes().of(instanceId);
        this.histories = new Histories(self);
        this.holes = new Holes(self, key -> false);
        this.versions = new Versions(self, histories, holes::noteStale);
    }

    /** What {@code getdate()} and its relatives give throughout the attempt. */
    public Instant clock() {
        return self.usesRealClock() ? now : ownTime();
    }

    /** For every kind of task, before it does anything. */
    public void checkParents() {
        holes.checkParents();
    }

    /** Prepares the tables, and returns the statements that are to run. */
    public List<Statement> begin(Revisions tables, List<Statement> script) {
        revisions = tables;
        appends = new EarlierAppends(self, tables);
        boolean publishedBeforeUpgrade =
                earlier.filter(last -> last.clock().isEmpty() && !last.ahead()).isPresent();
        exports = new Exports(self, instanceId).of(script, publishedBeforeUpgrade);
        if (timing == Timing.LATE) {
            passedOver = new Snapshots(self, histories, tables).toKeep(script, remarks::add);
        }
        List<Statement> statements = script.stream()
                .filter(statement -> Collections.disjoint(targets(statement), passedOver))
                .toList();
        statements.forEach(statement -> writesToCome.addAll(targets(statement)));
        earlierWrites.stream()
                .filter(write -> write.kind() == TableWrite.Kind.APPEND && !passedOver.contains(write.table()))
                .forEach(appends::takeBack);
        for (TableName input : self.bound().tables(Role.INPUT)) {
            if (!writesToCome.contains(input)
                    && self.writersOf(input).stream()
                            .anyMatch(writer -> writer.tables().has(self.bound().template(input), Role.DROPPED_FROM))) {
                tables.table(input)
                        .flatMap(versions::withOtherColumns)
                        .ifPresent(version -> showWhole(tables, version));
            }
        }
        return statements;
    }

    /** Whether the instance has succeeded before, and all that it writes are snapshots that have to be kept. */
    public boolean hasNothingToDo() {
        return !passedOver.isEmpty()
                && writesToCome.isEmpty()
                && exports.isEmpty()
                && earlier.filter(last -> last.state() == InstanceState.SUCCEEDED)
                        .isPresent();
    }

    /** Says which statement runs next. */
    public void enter(Statement statement) {
        leave();
        writing = targets(statement);
        deleting = statement instanceof Write.Delete;
    }

    /** Puts what the script has added onto the right version of each table. Call it before the checks. */
    public void end() {
        leave();
        BooleanSupplier forgotten = Suppliers.memoize(() -> timing == Timing.LATE
                && earlier.isEmpty()
                && self.queries()
                        .records()
                        .span(self.key().task())
                        .isForgotten(self.key().bizdate()))::get;
        for (TableName name : Sets.difference(self.bound().tables(Role.WRITTEN), passedOver)) {
            requireNonNull(revisions)
                    .table(name)
                    .filter(table -> !table.isNew())
                    .ifPresent(table -> {
                        // What the last run changed must be undone, also if this one changes nothing there.
                        List<Partition> updatedBefore = earlierWrites.stream()
                                .filter(write -> write.table().equals(name)
                                        && write.kind() == TableWrite.Kind.UPDATE
                                        && write.change().isPresent())
                                .flatMap(write -> write.partitions().stream())
                                .filter(partition -> partition.values().size()
                                                == table.schema()
                                                        .partitionColumns()
                                                        .size()
                                        && !table.isCleared(partition))
                                .toList();
                        amend(
                                table,
                                Stream.concat(updatedBefore.stream(), table.appendedPartitions().stream())
                                        .distinct()
                                        .toList());
                        updatedBefore.stream().filter(table::showsOtherVersion).forEach(table::touch);
                        requireNonNull(appends).refuseDoubling(table, forgotten);
                    });
        }
    }

    @Override
    public void beforeRead(WorkingTable table, PartitionFilter partitions) {
        if (!isAllItsOwn(table, partitions)) {
            // Deleting from a table takes nothing from the rows that stay, so it matters not whether they are whole.
            if (!isDeletingFrom(table)) {
                holes.check(table, partitions);
            }
            align(table, partitions);
        }
    }

    @Override
    public Optional<Partition> latestPartition(WorkingTable table) {
        if (isAllItsOwn(table, PartitionFilter.ALL)) {
            return Vantage.super.latestPartition(table);
        }
        return new LatestPartition(self, histories, holes).of(table, partitions -> {
            if (!shownWhole.contains(table.schema().name())) {
                alignOnly(table, partitions);
            }
        });
    }

    /** What people should know of how the attempt went, besides its checks. */
    public List<String> remarks() {
        return List.copyOf(remarks);
    }

    public Derivation derivation() {
        boolean ahead = timing == Timing.AHEAD;
        Optional<String> stale = ahead
                ? Optional.of("it ran ahead of its time")
                : holes.staleInput().map(input -> "it read the output of " + input + ", which is stale");
        return new Derivation(
                Optional.of(ownTime()),
                ahead,
                updated.entrySet().stream().collect(toMap(read -> read.getKey().toString(), Map.Entry::getValue)),
                names(deletedFrom),
                names(passedOver),
                exports,
                stale,
                remarks);
    }

    private Instant ownTime() {
        return earlier.filter(last -> !last.ahead())
                .flatMap(InstanceRecord::clock)
                .orElse(
                        timing == Timing.ON_TIME
                                ? now
                                : Bizdates.instantOf(self.task().schedule().scheduledTime(self.key()), self.zone()));
    }

    private void align(WorkingTable table, PartitionFilter partitions) {
        TableName name = table.schema().name();
        if (shownWhole.contains(name)) {
            return;
        }
        if (isDeletingFrom(table)) {
            deletedFrom.add(name);
            amend(table, table.partitions(partitions));
            return;
        }
        if (writesToCome.contains(name)) {
            updated.merge(name, partitions, PartitionFilter::or);
        }
        alignOnly(table, partitions);
    }

    private void alignOnly(WorkingTable table, PartitionFilter partitions) {
        if (writesToCome.contains(table.schema().name())) {
            versions.forUpdating(table, partitions);
        } else {
            amend(table, table.appendedPartitions());
            versions.forReading(table, partitions);
        }
    }

    private void amend(WorkingTable table, List<Partition> partitions) {
        if (!partitions.isEmpty() && !table.isNew()) {
            versions.forAmending(table, partitions);
            partitions.stream()
                    .filter(table::showsOtherVersion)
                    .forEach(partition ->
                            updated.merge(table.schema().name(), PartitionFilter.of(partition), PartitionFilter::or));
        }
    }

    /** Whether the script has itself filled all that it reads, so that nothing stored matters. */
    private boolean isAllItsOwn(WorkingTable table, PartitionFilter partitions) {
        TableName name = table.schema().name();
        if (table.isNew() && requireNonNull(revisions).startsAfresh(name)) {
            return true;
        }
        int keys = table.schema().partitionColumns().size();
        return partitions.partitions().stream()
                .allMatch(named -> named.values().size() == keys && table.isCleared(named));
    }

    private boolean isDeletingFrom(WorkingTable table) {
        return deleting && writing.contains(table.schema().name());
    }

    private void showWhole(Revisions tables, StoredTable version) {
        tables.showInstead(version);
        shownWhole.add(version.definition().schema().name());
    }

    private void leave() {
        writing.forEach(writesToCome::remove);
        writing = Set.of();
        deleting = false;
    }

    private Set<TableName> targets(Statement statement) {
        return targets.computeIfAbsent(
                statement,
                unused -> Lineage.of(List.of(statement), self.project().config().names())
                        .tables(kind -> kind != TableUse.Kind.READ && kind != TableUse.Kind.CREATE));
    }

    private static Set<String> names(Set<TableName> tables) {
        return tables.stream().map(TableName::toString).collect(toSet());
    }
}
