package dev.daybreak.scheduler.queue;

import com.google.common.collect.Multimaps;
import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.engine.warehouse.Commit;
import dev.daybreak.engine.warehouse.ConflictException;
import dev.daybreak.engine.warehouse.Publication;
import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.order.Precedence;
import dev.daybreak.scheduler.decision.PublishRule;
import dev.daybreak.scheduler.decision.PublishRule.Candidate;
import dev.daybreak.scheduler.decision.PublishRule.Interference;
import dev.daybreak.scheduler.decision.PublishRule.Ruling;
import dev.daybreak.scheduler.decision.PublishRule.Warrant;
import dev.daybreak.scheduler.instance.Derivation;
import dev.daybreak.scheduler.instance.Differences;
import dev.daybreak.scheduler.instance.TableWrite;
import dev.daybreak.scheduler.instance.Writer;
import dev.daybreak.scheduler.vantage.OwnWrites;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Takes an attempt's change set through publishing. It gathers the facts from which {@link PublishRule} decides, swaps
 * the tables' pointers if the rule allows that, and records what was read and written.
 */
final class StagedOutput {
    private final Warehouse warehouse;
    private final Writer writer;
    private final Optional<ChangeSet> changes;
    private final List<String> parents;
    private final Derivation derivation;
    private final Optional<String> objection;
    private Optional<Commit> prepared = Optional.empty();
    private Optional<OwnWrites> examined = Optional.empty();
    private Set<TableName> overtaken = Set.of();
    private long commit;

    /**
     * @param changes empty for a task that did not open the warehouse
     * @param parents the instances that it follows without reading their tables
     * @param objection the check that holds it back
     */
    StagedOutput(
            Warehouse warehouse,
            Writer writer,
            Optional<ChangeSet> changes,
            List<String> parents,
            Derivation derivation,
            Optional<String> objection) {
        this.warehouse = warehouse;
        this.writer = writer;
        this.derivation = derivation;
        this.changes = changes;
        this.parents = parents;
        this.objection = objection;
    }

    Optional<ChangeSet> changes() {
        return changes;
    }

    Optional<Holds.Held> toHold() {
        return changes.map(staged -> new Holds.Held(staged, parents, derivation));
    }

    /** Why the output is stale from the start, whatever others have committed. */
    Optional<String> staleBecause() {
        return derivation.staleBecause();
    }

    /** What people should know of the publish, besides the checks' results. */
    List<String> remarks() {
        return Stream.concat(
                        derivation.remarks().stream(), examined.stream().flatMap(writes -> writes.remarks().stream()))
                .toList();
    }

    boolean hasExports() {
        return changes.filter(staged -> !staged.exports().isEmpty()).isPresent();
    }

    /** Writes the tables' next versions ahead of time, so that the queue's lock need not be held for that. */
    void prepare() {
        if (PublishRule.decide(candidate(Warrant.LEASE)).action().publishes()) {
            try {
                prepared = changes.map(warehouse::prepare);
            } catch (ConflictException metAgainUnderTheLock) {
                prepared = Optional.empty();
            }
        }
    }

    /**
     * Swaps the tables' pointers if the ruling is to publish, and otherwise leaves them alone. Only the swap itself
     * shows what others have committed meanwhile, so it is made first, and taken back if the ruling then goes against
     * it.
     */
    Ruling commitIfAllowed(QueueChange change, Warrant warrant) {
        Candidate candidate = candidate(warrant);
        Ruling undisturbed = PublishRule.decide(candidate);
        if (!undisturbed.action().publishes() || changes.isEmpty()) {
            return undisturbed;
        }
        return change.db().connectionResult(connection -> {
            Savepoint unswapped = connection.setSavepoint();
            Ruling ruling = PublishRule.decide(candidate.given(swap(change, connection, unswapped, changes.get())));
            if (!ruling.action().publishes()) {
                connection.rollback(unswapped);
            }
            return ruling;
        });
    }

    /** Stores what follows from a publish: what it read and wrote, whom that makes stale, and the UNLOADs owed. */
    void recordPublished(QueueChange change) {
        OwnWrites own = examined.orElseGet(() -> new OwnWrites(change.queries(), writer, derivation));
        WriteRecords.store(change, writer, derivation, own.writes(), commit);
        List<Access> accesses = new ArrayList<>(changes.map(staged -> Access.of(staged, derivation.columnsRead()))
                .orElse(List.of()));
        accesses.add(Access.toInstance(Access.Kind.OVERWRITE, writer.key().toString()));
        parents.forEach(parent -> accesses.add(Access.toInstance(Access.Kind.READ, parent)));
        boolean mayHaveReaders = Access.record(change.db(), writer, accesses);
        Differences found = derivation.differences().without(overtaken);
        StaleMarks.published(
                change,
                writer,
                mayHaveReaders,
                changesNothing(change, found) ? found.withUnchanged(writer.key().toString()) : found,
                Set.copyOf(Multimaps.filterKeys(own.builders(), table -> !found.isUnchanged(table))
                        .values()));
        if (hasExports()) {
            ChangeSet published = changes.orElseThrow().sparing(own.spared());
            change.holds().oweExports(writer.instanceId(), published);
            Deliveries.owe(change.db(), writer.instanceId(), published, derivation.exports());
        }
    }

    /**
     * Whether this publish leaves a child fresh that depends on the instance without reading its tables. That needs all
     * outputs to be compared and found unchanged, which is impossible for a shell task or an UNLOAD. A gate stands for
     * its own inputs, so it counts as changed if it was stale.
     */
    private boolean changesNothing(QueueChange change, Differences found) {
        boolean isGate = writer.project()
                .find(writer.key().task())
                .map(task -> task.tables().hasGateOutput())
                .orElse(true);
        return found.compared()
                && !hasExports()
                && changes.stream()
                        .flatMap(staged -> staged.footprint().writes().keySet().stream())
                        .allMatch(found::isUnchanged)
                && !(isGate && change.queries().records().wasStaleAtLastClaim(writer.instanceId()));
    }

    /**
     * Finds an earlier instance that first published some of this attempt's input while the attempt ran. The search for
     * holes may have seen it as succeeded although the attempt's snapshot lacked its rows, so the result cannot be
     * trusted.
     */
    private Optional<InstanceKey> holeFilledMeanwhile(QueueChange change, ChangeSet staged, Publication found) {
        return found.staleReads().stream()
                .flatMap(table -> change.queries().writes().firstPublishedSince(table, staged.snapshot()).stream())
                .filter(write -> PartitionFilter.of(write.partitions())
                        .overlaps(staged.reads().getOrDefault(write.table(), PartitionFilter.NONE)))
                .map(TableWrite::instance)
                .filter(key -> !new Precedence(writer.project()).isAfter(key, writer.key()))
                .findFirst();
    }

    private Candidate candidate(Warrant warrant) {
        return new Candidate(warrant, objection, Interference.NONE);
    }

    /**
     * Applies the change set, and returns what others have committed meanwhile. If a later instance has already written
     * some of the same partitions, its rows must stay. The swap is then made again without those partitions, and the
     * full version is set aside for the readers of this date.
     */
    private Interference swap(QueueChange change, Connection connection, Savepoint unswapped, ChangeSet staged)
            throws SQLException {
        try {
            Commit full = prepared.orElseGet(() -> warehouse.prepare(staged));
            Publication found = full.apply(connection);
            Optional<InstanceKey> filled = holeFilledMeanwhile(change, staged, found);
            if (filled.isPresent()) {
                return Interference.conflict(filled.get() + " was published while it ran");
            }
            var own = new OwnWrites(change.queries(), writer, derivation);
            own.examine(staged, full);
            examined = Optional.of(own);
            commit = found.commit();
            overtaken = found.overtaken();
            if (!own.spared().isEmpty()) {
                connection.rollback(unswapped);
                commit = warehouse
                        .prepare(staged.sparing(own.spared()))
                        .apply(connection)
                        .commit();
                own.spared().keySet().forEach(table -> full.setAside(connection, table, commit));
            }
            return new Interference(Optional.empty(), found.staleReads(), found.overtaken());
        } catch (ConflictException conflict) {
            return Interference.conflict(String.valueOf(conflict.getMessage()));
        }
    }
}
