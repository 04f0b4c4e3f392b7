package dev.daybreak.scheduler.queue;

import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.engine.warehouse.Commit;
import dev.daybreak.engine.warehouse.ConflictException;
import dev.daybreak.engine.warehouse.Publication;
import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.scheduler.decision.PublishRule;
import dev.daybreak.scheduler.decision.PublishRule.Candidate;
import dev.daybreak.scheduler.decision.PublishRule.Interference;
import dev.daybreak.scheduler.decision.PublishRule.Ruling;
import dev.daybreak.scheduler.decision.PublishRule.Warrant;
import java.sql.Connection;
import java.sql.Savepoint;
import java.util.List;
import java.util.Optional;

/** What an attempt has staged, on its way into the warehouse. It puts the facts about it to {@link PublishRule}. */
final class StagedOutput {
    private final Warehouse warehouse;
    private final Optional<ChangeSet> changes;
    private final List<String> parents;
    private final Optional<String> objection;
    private Optional<Commit> prepared = Optional.empty();

    /**
     * @param changes empty for a task that did not open the warehouse
     * @param parents the instances that it follows without reading their tables
     * @param objection the check that holds it back
     */
    StagedOutput(Warehouse warehouse, Optional<ChangeSet> changes, List<String> parents, Optional<String> objection) {
        this.warehouse = warehouse;
        this.changes = changes;
        this.parents = parents;
        this.objection = objection;
    }

    Optional<ChangeSet> changes() {
        return changes;
    }

    List<String> parents() {
        return parents;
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
     * Swaps the tables' pointers if the ruling is to publish, and otherwise leaves them alone. Only the swap itself shows
     * what others have committed meanwhile, so it is made first, and taken back if the ruling then goes against it.
     */
    Ruling commitIfAllowed(QueueChange change, Warrant warrant) {
        Candidate candidate = candidate(warrant);
        Ruling undisturbed = PublishRule.decide(candidate);
        if (!undisturbed.action().publishes() || changes.isEmpty()) {
            return undisturbed;
        }
        return change.db().connectionResult(connection -> {
            Savepoint unswapped = connection.setSavepoint();
            Ruling ruling = PublishRule.decide(candidate.given(swap(connection, changes.get())));
            if (!ruling.action().publishes()) {
                connection.rollback(unswapped);
            }
            return ruling;
        });
    }

    /** Stores what follows from a publish: what it read and wrote, whom that makes stale, and the UNLOADs owed. */
    void recordPublished(QueueChange change, StaleMarks.Writer writer) {
        StaleMarks.published(change, writer, changes, parents);
        if (hasExports()) {
            change.holds().oweExports(writer.instanceId(), changes.orElseThrow());
        }
    }

    private Candidate candidate(Warrant warrant) {
        return new Candidate(warrant, objection, Interference.NONE);
    }

    private Interference swap(Connection connection, ChangeSet staged) {
        try {
            Publication found =
                    prepared.orElseGet(() -> warehouse.prepare(staged)).apply(connection);
            return new Interference(Optional.empty(), found.staleReads(), found.overtaken());
        } catch (ConflictException conflict) {
            return Interference.conflict(String.valueOf(conflict.getMessage()));
        }
    }
}
