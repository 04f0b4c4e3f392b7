package dev.daybreak.scheduler.vantage;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Suppliers;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import dev.daybreak.engine.warehouse.WorkingTable;
import dev.daybreak.engine.workspace.Revisions;
import dev.daybreak.engine.workspace.Turn;
import dev.daybreak.engine.workspace.Vantage;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.dating.Timing;
import dev.daybreak.project.task.TaskTables.Role;
import dev.daybreak.scheduler.instance.Derivation;
import dev.daybreak.scheduler.instance.Differences;
import dev.daybreak.scheduler.instance.Export;
import dev.daybreak.scheduler.instance.InstanceRecord;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.scheduler.instance.Lease;
import dev.daybreak.scheduler.instance.Refusal;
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
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Shows one attempt the tables as its daily run should have found them, even when it runs late or again, and refuses
 * the attempt where that is impossible. The other classes of this package each do one part of that.
 *
 * <p>The runner calls {@link #begin}, then {@link #enter} for each statement, then {@link #end}, and the workspace
 * calls in before each read. Any of these calls may throw {@link Refusal.Thrown}. For one thread.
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
    private final HandEdits handEdits;

    /** The statements that have yet to write each table, the running one included. */
    private final Multiset<TableName> writesToCome = HashMultiset.create();

    private final IdentityHashMap<Statement, Set<TableName>> targets = new IdentityHashMap<>();
    private final Consumer<String> log;
    private final List<String> remarks = new ArrayList<>();
    private Set<TableName> passedOver = Set.of();
    private Set<TableName> writing = Set.of();
    private List<Export> exports = List.of();
    private Optional<Deletion> deletion = Optional.empty();
    private @Nullable Rewinding rewinding;
    private @Nullable Revisions revisions;
    private @Nullable EarlierAppends appends;

    public DateVantage(Standpoint self, Lease lease, Consumer<String> log) {
        this(self, lease.work().instanceId(), lease.startedAt(), lease.number() == 1, log);
    }

    private DateVantage(Standpoint self, long instanceId, Instant now, boolean isFirst, Consumer<String> log) {
        this.log = log;
        this.self = self;
        this.instanceId = instanceId;
        this.now = now;
        this.timing = Timing.of(self.task().schedule(), self.key(), now, self.zone());
        this.earlier = isFirst
                ? Optional.empty()
                : self.queries().records().find(self.key()).filter(InstanceRecord::published);
        this.earlierWrites =
                earlier.isEmpty() ? List.of() : self.queries().writes().of(instanceId);
        this.histories = new Histories(self);
        this.holes = new Holes(self, key -> false);
        this.handEdits = new HandEdits(self);
    }

    /** The view that an attempt would have if it started now. */
    public static DateVantage ofTrial(Standpoint self, Instant now) {
        Optional<Long> id = self.queries().instances().find(self.key()).map(InstanceView::id);
        return new DateVantage(self, id.orElse(0L), now, id.isEmpty(), line -> {});
    }

    /** What {@code getdate()} and its relatives give throughout the attempt. */
    public Instant clock() {
        return self.usesRealClock() ? now : ownTime();
    }

    public Standpoint standpoint() {
        return self;
    }

    public boolean hasPublishedBefore() {
        return earlier.isPresent();
    }

    /**
     * Refuses the attempt if a parent that an annotation names has not succeeded. Call it first, for every kind of
     * task.
     */
    public void checkParents() {
        holes.checkParents();
    }

    /** Prepares the tables, and returns the statements that are to run. */
    public List<Statement> begin(Revisions tables, List<Statement> script) {
        boolean publishedBeforeUpgrade =
                earlier.filter(last -> last.clock().isEmpty() && !last.ahead()).isPresent();
        exports = new Exports(self, instanceId).of(script, publishedBeforeUpgrade);
        return beginWithoutExports(tables, script, Set.of());
    }

    /**
     * The same for a run that will deliver no UNLOAD.
     *
     * @param kept the tables that are to stay as the instance has published them
     */
    public List<Statement> beginWithoutExports(Revisions tables, List<Statement> script, Set<TableName> kept) {
        self.project()
                .knownTables()
                .guesses()
                .refuseAny(self.task().tables().uses().keySet());
        passedOver = kept;
        revisions = tables;
        appends = new EarlierAppends(self, tables);
        rewinding = new Rewinding(self, new Versions(self, histories, tables, handEdits, holes::noteStale));
        var views = new DatedViews(self, tables);
        if (timing == Timing.LATE) {
            passedOver = Sets.union(kept, new Snapshots(self, histories, tables).toKeep(script, remarks::add));
            views.standBack(script, remarks::add);
        }
        List<Statement> statements = script.stream()
                .filter(statement -> Collections.disjoint(targets(statement), passedOver))
                .toList();
        statements.forEach(statement -> writesToCome.addAll(targets(statement)));
        earlierWrites.stream()
                .filter(write -> write.kind() == TableWrite.Kind.APPEND && !passedOver.contains(write.table()))
                .forEach(appends::takeBack);
        for (TableName input : self.bound().tables(Role.INPUT)) {
            if (!writesToCome.contains(input)) {
                rewinding.showOldColumns(tables, input);
            }
        }
        return Stream.concat(views.forReading().stream(), statements.stream()).toList();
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
        if (statement instanceof Write.Delete delete) {
            deletion = Optional.of(Deletion.of(
                    delete,
                    self,
                    writing.stream()
                            .allMatch(table -> targets.values().stream()
                                            .filter(written -> written.contains(table))
                                            .count()
                                    == 1)));
        }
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
        BooleanSupplier ranWithParams =
                Suppliers.memoize(() -> self.queries().records().ranWithParams(instanceId))::get;
        for (TableName name : Sets.difference(self.bound().tables(Role.WRITTEN), passedOver)) {
            requireNonNull(revisions).table(name).ifPresent(table -> {
                if (!table.isNew()) {
                    rewinding().finish(table, earlierWrites, ranWithParams);
                    requireNonNull(appends).refuseDoubling(table, forgotten);
                }
                handEdits.refuseLosing(table);
            });
        }
    }

    @Override
    public void beforeRead(
            WorkingTable table, PartitionFilter partitions, PartitionFilter asked, Supplier<PartitionFilter> rows) {
        TableName name = table.schema().name();
        if (isAllItsOwn(table, partitions)) {
            return;
        }
        if (deletion.isPresent() && writing.contains(name)) {
            // Deleting from a table takes nothing from the rows that stay, so it matters not whether they are whole.
            rewinding().delete(deletion.get(), table, partitions);
        } else {
            new HiddenInputs(self).check(name, asked);
            holes.check(table, asked, rows);
            align(table, partitions, asked);
        }
    }

    @Override
    public Optional<List<Partition>> askedFor(
            WorkingTable table, Set<String> keys, UnaryOperator<List<Partition>> meeting) {
        return new AskedDays(self.key().bizdate()).of(table, keys, meeting);
    }

    @Override
    public Optional<Partition> latestPartition(WorkingTable table) {
        if (isAllItsOwn(table, PartitionFilter.ALL)) {
            return Vantage.super.latestPartition(table);
        }
        new HiddenInputs(self).check(table.schema().name(), PartitionFilter.ALL);
        return new LatestPartition(self, histories, holes)
                .of(table, partitions -> align(table, partitions, PartitionFilter.NONE));
    }

    @Override
    public Optional<String> instance() {
        return Optional.of(self.key().toString());
    }

    @Override
    public Turn turn() {
        return new InstanceTurn(self, timing, earlier, earlierWrites, rewinding(), log);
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
                rewinding == null ? Map.of() : rewinding.updated(),
                rewinding == null ? Set.of() : names(rewinding.deletedFrom()),
                names(passedOver),
                exports,
                stale,
                remarks,
                Map.of(),
                Differences.UNKNOWN);
    }

    private Instant ownTime() {
        return earlier.filter(last -> !last.ahead())
                .flatMap(InstanceRecord::clock)
                .orElse(
                        timing == Timing.ON_TIME
                                ? now
                                : Bizdates.instantOf(self.task().schedule().scheduledTime(self.key()), self.zone()));
    }

    private void align(WorkingTable table, PartitionFilter partitions, PartitionFilter asked) {
        if (writesToCome.contains(table.schema().name())) {
            rewinding().update(table, partitions, asked);
        } else {
            rewinding().read(table, partitions, asked);
        }
    }

    private Rewinding rewinding() {
        return requireNonNull(rewinding);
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

    private void leave() {
        writing.forEach(writesToCome::remove);
        writing = Set.of();
        deletion = Optional.empty();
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
