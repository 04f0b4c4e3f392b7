package dev.daybreak.app.web.remedy;

import com.google.common.collect.Maps;
import dev.daybreak.app.web.http.Backend;
import dev.daybreak.app.web.page.Mark;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.task.Task;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.scheduler.instance.Refusal;
import dev.daybreak.scheduler.instance.Remedy;
import dev.daybreak.scheduler.overview.Status;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.sql.problem.DaybreakException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What an instance's page says is wrong with the instance, and the remedies that it offers.
 *
 * @param refusal why the instance was not allowed to run, or would not be
 * @param refusedAt when the refusal ended its latest try; empty while it waits
 * @param remedies in the order in which to take or to prefer them
 */
public record Diagnosis(Optional<Refusal> refusal, Optional<Instant> refusedAt, List<Gap> gaps, List<Remedy> remedies) {
    private static final Diagnosis NONE = ofEnding(List.of());

    /**
     * A missing input, with its present status.
     *
     * @param debtor the instance that owes the data, as it stands now; empty if it has never run
     */
    public record Gap(Refusal.Hole hole, Optional<InstanceView> debtor, Mark mark) {}

    public static Diagnosis of(Backend backend, InstanceView instance) {
        Optional<Task> task = backend.project().find(instance.key().task());
        if (task.isEmpty() || instance.state() == InstanceState.RUNNING) {
            return NONE;
        }
        Request run = Request.run(instance.key(), task.get());
        if (instance.state() == InstanceState.WAITING) {
            return backend.refusals()
                    .awaiting(instance.id())
                    .or(() -> foreseen(backend, instance))
                    .map(refusal -> of(backend, run, refusal, Optional.empty()))
                    .orElse(NONE);
        }
        return backend.refusals()
                .last(instance.id())
                .map(last -> of(backend, run, last.refusal(), Optional.of(last.at())))
                .orElseGet(() -> ofEnding(new EndedRemedies(backend, instance, task.get()).all()));
    }

    public boolean isEmpty() {
        return refusal.isEmpty() && remedies.isEmpty();
    }

    public int unlistedGaps() {
        return refusal.map(found -> found.holeCount() - gaps.size()).orElse(0);
    }

    /** An instance behind a failed parent has never been claimed, and so has never been refused. */
    private static Optional<Refusal> foreseen(Backend backend, InstanceView instance) {
        try {
            return instance.stuck() ? backend.scheduler().holeBefore(instance.key()) : Optional.empty();
        } catch (DaybreakException cannotBeBound) {
            // Its own attempt will report that, and until then the root cause is all there is to say.
            return Optional.empty();
        }
    }

    private static Diagnosis ofEnding(List<Remedy> remedies) {
        return new Diagnosis(Optional.empty(), Optional.empty(), List.of(), remedies);
    }

    private static Diagnosis of(Backend backend, Request run, Refusal refusal, Optional<Instant> at) {
        List<InstanceKey> owing =
                refusal.holes().stream().flatMap(hole -> hole.owedBy().stream()).toList();
        Map<InstanceKey, InstanceView> debtors =
                Maps.uniqueIndex(backend.instances().findAll(owing), InstanceView::key);
        return new Diagnosis(
                Optional.of(refusal),
                at,
                refusal.holes().stream()
                        .map(hole -> gap(hole, hole.owedBy().map(debtors::get), at))
                        .toList(),
                refusal.remedies().stream()
                        .map(remedy -> remedy instanceof Remedy.Rerun rerun ? rerun.narrowedTo(run) : remedy)
                        .toList());
    }

    private static Gap gap(Refusal.Hole hole, Optional<InstanceView> debtor, Optional<Instant> refusedAt) {
        Optional<Mark> state = debtor.map(Diagnosis::status).map(Mark::of);
        boolean ranSince = debtor.flatMap(InstanceView::finishedAt)
                .flatMap(end -> refusedAt.map(end::isAfter))
                .orElse(false);
        boolean stillExpired = hole.expired()
                && !ranSince
                && debtor.stream().allMatch(owner -> owner.state() == InstanceState.SUCCEEDED);
        return new Gap(
                hole, debtor, stillExpired ? Mark.NONE.called("Expired") : state.orElse(Mark.NONE.called("Never ran")));
    }

    private static Status status(InstanceView instance) {
        return switch (instance.state()) {
            case WAITING -> instance.stuck() ? Status.HELD_UP : Status.WAITING;
            case RUNNING -> Status.RUNNING;
            case SUCCEEDED -> instance.stale() ? Status.STALE : Status.SUCCEEDED;
            case FAILED -> Status.FAILED;
            case BLOCKED -> Status.BLOCKED;
            case SKIPPED -> Status.SKIPPED;
        };
    }
}
