package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.REQUEST;

import com.google.common.collect.Lists;
import dev.daybreak.dqc.measure.QualityReport;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.text.ShellWords;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.scheduler.alert.AlertBuilder;
import dev.daybreak.scheduler.alert.AlertKind;
import dev.daybreak.scheduler.alert.Causes;
import dev.daybreak.scheduler.alert.outbox.Outbox;
import dev.daybreak.scheduler.instance.AttemptEnding;
import dev.daybreak.scheduler.instance.Lease;
import dev.daybreak.scheduler.instance.OriginRerun;
import dev.daybreak.scheduler.instance.Outcome;
import dev.daybreak.scheduler.instance.QueuedWork;
import dev.daybreak.scheduler.instance.Refusal;
import dev.daybreak.scheduler.instance.Remedy;
import dev.daybreak.scheduler.quality.QualityFacts;
import dev.daybreak.scheduler.request.Progress;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.request.RequestState;
import dev.daybreak.scheduler.request.RequestView;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jooq.Condition;
import org.jspecify.annotations.Nullable;

/**
 * Writes the alerts that the steps raise, into the outbox and in the step's own transaction. The alerts of a backfill
 * join one batch, which is sent as a summary when the backfill ends.
 */
record InstanceAlerts(QueueChange change, Outbox outbox) {

    void succeeded(Lease lease) {
        String how = "Attempt " + lease.number() + " succeeded.";
        outbox.resolve(Alert.incidentOf(lease.key()), how, () -> batch(lease.work()));
        if (lease.work().isScheduled()) {
            outbox.endRepeats(lease.key().task());
        }
    }

    /** Tells those who were alerted to the instance how it was mended. */
    void recovered(InstanceKey instance, String how) {
        outbox.resolve(Alert.incidentOf(instance), how);
    }

    /** For every publish. Its findings take the place of those of an earlier attempt. */
    void warned(Lease lease, QualityReport report) {
        if (lease.number() > 1) {
            outbox.outdateWarnings(lease.key());
        }
        if (!report.problems().isEmpty()) {
            outbox.add(
                    withEvidence(about(AlertKind.WARNING, lease), lease, report).build());
        }
    }

    /** Where a check holds the data, its finding takes the place of the reason. */
    void blocked(Lease lease, Project project, String reason, QualityReport report) {
        AlertBuilder alert =
                about(AttemptEnding.BLOCKED.alert(), lease).summary(reason).heldUp(heldUp(lease.key()));
        alert.commandsFirst(Lists.transform(
                new OriginRerun(project, lease.key()).after(report.results()),
                rerun -> new Alert.Command(rerun.purpose(), rerun.arguments())));
        outbox.add(
                (report.holds() ? withEvidence(alert, lease, report) : alert.causes(Causes.ofMessage(reason))).build());
    }

    void failed(Lease lease, Outcome.Failed failure) {
        outbox.add(about(failure.ending().alert(), lease)
                .summary(failure.message())
                .causes(failure.problem().map(Causes::ofProblem).orElseGet(() -> Causes.ofMessage(failure.message())))
                .fact("Attempt", String.valueOf(lease.number()))
                .fact("Ran for", Wording.duration(Duration.between(lease.startedAt(), change.now())))
                .heldUp(heldUp(lease.key()))
                .build());
    }

    /** For an instance that fails without an attempt. */
    void unstarted(AlertKind kind, QueuedWork work, String reason) {
        outbox.add(about(kind, work, "work " + work.id())
                .summary(reason)
                .causes(Causes.ofMessage(reason))
                .heldUp(heldUp(work.key()))
                .build());
    }

    void refused(AlertKind kind, Lease lease, Refusal refusal) {
        outbox.add(explained(about(kind, lease), lease.key(), refusal));
    }

    void missing(QueuedWork work, InstanceKey cause, Refusal refusal) {
        outbox.add(explained(
                Alert.because(AlertKind.MISSING_INPUT, cause, work.key())
                        .owners(work.owners())
                        .batch(batch(work)),
                work.key(),
                refusal));
    }

    void clockWasAhead(Instant reached, int instances) {
        outbox.add(Alert.of(AlertKind.PLATFORM, "clock " + reached, "the clock was ahead")
                .summary("The clock has gone back by " + Wording.duration(Duration.between(change.now(), reached))
                        + ". What ran before its time is stale, and runs again when that time comes.")
                .fact("Instances", String.valueOf(instances))
                .build());
    }

    /** Releases what a backfill has held back. Does nothing for a run, or where all went well. */
    void requestEnded(RequestView request) {
        Progress progress = request.progress();
        outbox.summarise(
                batchOf(request.id()),
                "`%s` %s: %d of %d instances succeeded, %d failed, %d blocked, %d not run."
                        .formatted(
                                ShellWords.daybreak(request.request().arguments()),
                                request.state().told(),
                                progress.succeeded() + progress.kept(),
                                progress.total() - progress.skipped(),
                                progress.failed(),
                                progress.blocked(),
                                progress.waiting()));
    }

    void silence(String task) {
        outbox.silence(task);
    }

    private Alert explained(AlertBuilder alert, InstanceKey instance, Refusal refusal) {
        alert.withoutCommands()
                .summary(refusal.reason())
                .causes(Causes.ofMessage(refusal.reason()))
                .heldUp(heldUp(instance));
        for (Remedy remedy : refusal.remedies()) {
            if (remedy instanceof Remedy.Edit) {
                alert.fact(remedy.purpose(), remedy.text());
            } else {
                alert.command(remedy.purpose(), remedy.arguments().toArray(String[]::new));
            }
        }
        return alert.build();
    }

    private AlertBuilder withEvidence(AlertBuilder alert, Lease lease, QualityReport report) {
        return QualityFacts.describe(change.queries().checks(), lease.key(), report, alert)
                .causes(Causes.ofChecks(report));
    }

    private AlertBuilder about(AlertKind kind, Lease lease) {
        return about(kind, lease.work(), "attempt " + lease.attemptId());
    }

    private AlertBuilder about(AlertKind kind, QueuedWork work, String occurrence) {
        return Alert.about(kind, change.queries().instances().nameOf(work.key()), occurrence, valuesOf(work))
                .owners(work.owners())
                .batch(batch(work));
    }

    /** A replay does not take the values of the request that caused it. */
    private List<String> valuesOf(QueuedWork work) {
        return work.isScheduled() || work.replay()
                ? List.of()
                : change.queries()
                        .requests()
                        .find(work.requestId())
                        .orElseThrow()
                        .request()
                        .valueArguments();
    }

    private List<String> heldUp(InstanceKey instance) {
        return Lists.transform(change.queries().instances().heldUpBy(instance), InstanceKey::toString);
    }

    private @Nullable String batch(QueuedWork work) {
        Condition activeBackfill = REQUEST.ID
                .eq(work.requestId())
                .and(REQUEST.KIND.eq(Request.Kind.BACKFILL.name()))
                .and(REQUEST.STATE.eq(RequestState.ACTIVE.name()));
        return !work.isScheduled() && change.db().fetchExists(REQUEST, activeBackfill)
                ? batchOf(work.requestId())
                : null;
    }

    private static String batchOf(long requestId) {
        return "backfill " + requestId;
    }
}
