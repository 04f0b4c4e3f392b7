package dev.daybreak.scheduler.queue;

import static java.util.stream.Collectors.joining;

import dev.daybreak.dqc.measure.QualityReport;
import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.engine.warehouse.Commit;
import dev.daybreak.engine.warehouse.ConflictException;
import dev.daybreak.engine.warehouse.Publication;
import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.attempt.Attempt;
import dev.daybreak.scheduler.decision.PublishRule;
import dev.daybreak.scheduler.decision.PublishRule.Ruling;
import dev.daybreak.scheduler.decision.PublishRule.Warrant;
import dev.daybreak.scheduler.instance.AttemptEnding;
import dev.daybreak.scheduler.instance.Differences;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.scheduler.instance.Lease;
import dev.daybreak.scheduler.instance.Outcome;
import dev.daybreak.scheduler.instance.QueuedWork;
import dev.daybreak.scheduler.instance.RefusedException;
import dev.daybreak.scheduler.instance.Remedy;
import dev.daybreak.scheduler.instance.Standing;
import dev.daybreak.scheduler.instance.Writer;
import dev.daybreak.scheduler.quality.QualityStore;
import dev.daybreak.scheduler.request.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The only way that data becomes visible. Table pointers, check results, stale marks, the instance's state and its
 * alerts commit in one transaction, or none of them does. {@link PublishRule} decides whether they may.
 *
 * <p>After a step has thrown, nobody knows whether its transaction committed. Ask {@link AttemptSteps#lookUp}, and
 * delete nothing until it has answered.
 */
public final class Publisher {
    private static final Logger LOG = LoggerFactory.getLogger(Publisher.class);

    private final WorkQueue queue;
    private final Warehouse warehouse;

    Publisher(WorkQueue queue, Warehouse warehouse) {
        this.queue = queue;
        this.warehouse = warehouse;
    }

    /** Takes the step that an outcome calls for. Empty if the lease had ended before; only the log is kept then. */
    public Optional<Standing> finish(Attempt attempt, Outcome outcome) {
        if (outcome instanceof Outcome.Failed failure) {
            return queue.attempts().retryOrFail(attempt, failure);
        }
        if (outcome instanceof Outcome.Refused refused) {
            return queue.attempts()
                    .whileLeased(attempt, change -> change.refusals().refuse(attempt.lease(), refused.refusal()));
        }
        if (outcome instanceof Outcome.PassedOver passed) {
            return queue.attempts()
                    .whileLeased(attempt, change -> change.refusals().passOver(attempt.lease(), passed.why()));
        }
        return outcome instanceof Outcome.Completed completed ? publishOrHold(attempt, completed) : delivered(attempt);
    }

    /** Ends an attempt whose script ran to its end. If it has UNLOADs, it stays RUNNING until they are delivered. */
    public Optional<Standing> publishOrHold(Attempt attempt, Outcome.Completed completed) {
        QualityReport report = completed.report();
        Optional<String> objection = report.holds() ? Optional.of(report.reason()) : Optional.empty();
        QueuedWork work = attempt.lease().work();
        var writer = new Writer(
                work.instanceId(), work.key(), work.requestId(), attempt.lease().number() == 1, attempt.project());
        var output = new StagedOutput(
                warehouse,
                writer,
                completed.changes(),
                attempt.parentsNotRead(completed.changes()),
                completed.derivation(),
                objection);
        output.prepare();
        Provenance provenance = Provenance.of(attempt);
        List<ChangeSet> spent = new ArrayList<>();
        Optional<Standing> standing = queue.change(change -> {
            Warrant warrant = Leases.holds(change, attempt.lease()) ? Warrant.LEASE : Warrant.ENDED_LEASE;
            Ruling ruling = output.commitIfAllowed(change, warrant);
            Optional<Standing> result = switch (ruling.action()) {
                case PUBLISH, PUBLISH_AS_STALE -> {
                    spent.addAll(replaceEarlier(change, attempt.lease(), report, true));
                    provenance.record(change);
                    yield Optional.of(publish(change, attempt, output, report, ruling));
                }
                case HOLD -> {
                    spent.addAll(replaceEarlier(change, attempt.lease(), report, false));
                    provenance.record(change);
                    yield Optional.of(hold(change, attempt, output, report, ruling.reason()));
                }
                case RECOMPUTE -> {
                    output.changes().ifPresent(spent::add);
                    var overtaken = Outcome.Failed.stopped(AttemptEnding.OVERTAKEN, ruling.reason());
                    yield Optional.of(Failures.retryOrFail(change, attempt, overtaken));
                }
                case DISCARD -> {
                    output.changes().ifPresent(spent::add);
                    yield Optional.empty();
                }
            };
            return AttemptSteps.closeLog(change, attempt, result);
        });
        discard(spent);
        return standing;
    }

    /** Ends an attempt that has delivered the UNLOADs of what it published. */
    public Optional<Standing> delivered(Attempt attempt) {
        List<ChangeSet> spent = new ArrayList<>();
        Optional<Standing> standing = queue.attempts().whileLeased(attempt, change -> {
            spent.addAll(change.holds().release(attempt.lease().work().instanceId()));
            return succeed(change, attempt, "");
        });
        discard(spent);
        return standing;
    }

    /**
     * Publishes what somebody wrote by hand, and returns how many instances that makes stale.
     *
     * @throws ConflictException if the statement must run again
     */
    public int publishByHand(ChangeSet changes, Differences differences) {
        Commit commit = warehouse.prepare(changes);
        return queue.change(change -> {
            Publication found = change.db().connectionResult(commit::apply);
            change.refusals().reconsiderAll();
            return StaleMarks.writtenByHand(change, changes, differences.without(found.overtaken()));
        });
    }

    /** Deletes staged files that nothing refers to any more. What this cannot delete, housekeeping does. */
    public void discard(List<ChangeSet> spent) {
        try {
            spent.forEach(warehouse::discard);
        } catch (RuntimeException e) {
            LOG.debug("Staged files are left for housekeeping", e);
        }
    }

    /**
     * Publishes an instance's held data on a person's word, and leaves its state to the caller. Returns the change set,
     * whose UNLOADs are now owed if it has any.
     */
    ChangeSet publishHeld(QueueChange change, InstanceView instance, Project project) {
        InstanceKey key = instance.key();
        Holds.Held held = change.holds()
                .find(instance.id())
                .orElseThrow(() -> new RefusedException(key + " holds no data to approve"));
        var output = new StagedOutput(
                warehouse,
                new Writer(instance.id(), key, Readings.NOBODY, false, project),
                Optional.of(held.changes()),
                held.parents(),
                held.derivation(),
                Optional.of(instance.reason()));
        Ruling ruling = output.commitIfAllowed(change, Warrant.APPROVAL);
        if (ruling.action() != PublishRule.Action.PUBLISH) {
            throw new RefusedException(
                    "the held data of " + key + " is out of date (" + ruling.reason() + "); run it again instead",
                    project.find(key.task()).stream()
                            .map(task -> change.queries().requests().asLastComputed(Request.run(key, task), true))
                            .<Remedy>map(run -> new Remedy.Run("Run it again", run))
                            .toList());
        }
        change.holds().release(instance.id());
        QualityStore.publishHeld(change.db(), key);
        output.recordPublished(change);
        return held.changes();
    }

    /** Puts this attempt's check results in place of an earlier one's. Returns what that attempt had left staged. */
    private static List<ChangeSet> replaceEarlier(
            QueueChange change, Lease lease, QualityReport report, boolean published) {
        QualityStore.record(change.db(), lease.key(), report, published);
        return lease.number() > 1 ? change.holds().release(lease.work().instanceId()) : List.of();
    }

    private static Standing publish(
            QueueChange change, Attempt attempt, StagedOutput output, QualityReport report, Ruling ruling) {
        Optional<String> stale = ruling.action() == PublishRule.Action.PUBLISH_AS_STALE
                ? Optional.of(ruling.reason())
                : output.staleBecause();
        stale.ifPresent(reason ->
                StaleMarks.mark(change.db(), List.of(attempt.lease().work().instanceId()), reason));
        output.recordPublished(change);
        change.alerts().warned(attempt.lease(), report);
        String remark = Stream.concat(Stream.of(report.reason()), output.remarks().stream())
                .filter(part -> !part.isEmpty())
                .collect(joining("; "));
        return output.hasExports() ? Standing.OWES_EXPORTS : succeed(change, attempt, remark);
    }

    private static Standing hold(
            QueueChange change, Attempt attempt, StagedOutput output, QualityReport report, String reason) {
        Lease lease = attempt.lease();
        output.toHold().ifPresent(held -> change.holds().hold(lease, held, change.now()));
        change.alerts().blocked(lease, attempt.project(), reason, report);
        attempt.log().line("blocked, nothing is published: " + reason);
        return end(change, lease, AttemptEnding.BLOCKED, reason);
    }

    private static Standing succeed(QueueChange change, Attempt attempt, String remark) {
        Standing standing = end(change, attempt.lease(), AttemptEnding.SUCCEEDED, remark);
        change.alerts().succeeded(attempt.lease());
        attempt.log().line(remark.isEmpty() ? "succeeded" : "succeeded: " + remark);
        return standing;
    }

    private static Standing end(QueueChange change, Lease lease, AttemptEnding ending, String reason) {
        change.transitions().endAttempt(lease, ending, reason, Optional.empty());
        change.transitions().close(lease.work(), ending.state(), reason, lease.startedAt());
        return new Standing(ending.state(), reason);
    }
}
