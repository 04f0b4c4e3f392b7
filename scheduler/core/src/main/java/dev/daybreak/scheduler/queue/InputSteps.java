package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;
import static dev.daybreak.migrations.jooq.Tables.WORK;

import dev.daybreak.scheduler.alert.AlertKind;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.QueuedWork;
import dev.daybreak.scheduler.query.InstanceRows;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.impl.DSL;

/**
 * The steps for work whose parents are done but whose {@code wait_for} conditions, such as a file, are not yet met.
 * Such work cannot be claimed, so it takes up no slot while it waits.
 */
public final class InputSteps {

    /**
     * Work that waits for an input.
     *
     * @param since when its input was first found missing; empty if nobody has looked yet
     * @param note the stored description of what it waits for
     */
    public record Awaiting(QueuedWork work, Optional<Instant> since, String note) {}

    private final WorkQueue queue;

    InputSteps(WorkQueue queue) {
        this.queue = queue;
    }

    /**
     * The work whose inputs should be looked at now.
     *
     * @param again whether to include work whose inputs were already found missing once
     */
    public List<Awaiting> due(WorkSource source, boolean again) {
        return select(source, WORK.AWAITS_INPUT.isTrue().and(again ? DSL.noCondition() : WORK.WAITING_SINCE.isNull()));
    }

    /** The work of these tasks whose inputs had arrived, and that now waits only for a slot. */
    public List<QueuedWork> unclaimed(WorkSource source, Collection<String> tasks) {
        return tasks.isEmpty() ? List.of() : released(source, TASK_INSTANCE.TASK.in(tasks));
    }

    /** The work that is about to get another attempt. */
    public List<QueuedWork> retrying(WorkSource source) {
        return released(source, WORK.FAILURES.gt(0).or(WORK.LOSSES.gt(0)));
    }

    private List<QueuedWork> released(WorkSource source, Condition which) {
        return select(source, WORK.AWAITS_INPUT.isFalse().and(which)).stream()
                .map(Awaiting::work)
                .toList();
    }

    private List<Awaiting> select(WorkSource source, Condition which) {
        return queue.db()
                .select(WORK, TASK_INSTANCE)
                .from(WORK)
                .join(TASK_INSTANCE)
                .on(TASK_INSTANCE.ID.eq(WORK.INSTANCE_ID))
                .where(source.due(queue.now()), which)
                .fetch(row -> new Awaiting(
                        InstanceRows.work(row.value1(), InstanceRows.key(row.value2())),
                        Optional.ofNullable(row.value1().getWaitingSince()),
                        row.value1().getNote()));
    }

    /**
     * Records what the work waits for and since when, and keeps it from being claimed. Does nothing if it has been
     * claimed already.
     */
    public void await(QueuedWork work, Instant since, String note) {
        queue.db()
                .update(WORK)
                .set(WORK.AWAITS_INPUT, true)
                .set(WORK.WAITING_SINCE, since)
                .set(WORK.NOTE, note)
                .where(WORK.ID.eq(work.id()), WORK.READY.isTrue())
                .execute();
    }

    /** Lets the work be claimed. */
    public void arrived(QueuedWork work) {
        queue.db()
                .update(WORK)
                .set(WORK.AWAITS_INPUT, false)
                .where(WORK.ID.eq(work.id()))
                .execute();
    }

    /** Fails the instance as overdue. Returns false, and changes nothing, if it has started or ended meanwhile. */
    public boolean giveUp(QueuedWork work, String reason) {
        return queue.change(change -> {
            boolean stillWaits = change.db()
                    .selectOne()
                    .from(WORK)
                    .join(TASK_INSTANCE)
                    .on(TASK_INSTANCE.ID.eq(WORK.INSTANCE_ID))
                    .where(WORK.ID.eq(work.id()), WORK.READY.isTrue(), WORK.AWAITS_INPUT.isTrue())
                    .and(TASK_INSTANCE.RUNNING_ATTEMPT.isNull())
                    .forNoKeyUpdate()
                    .fetchOptional()
                    .isPresent();
            if (stillWaits) {
                change.transitions().close(work, InstanceState.FAILED, reason, change.now());
                change.alerts().unstarted(AlertKind.OVERDUE, work, reason);
            }
            return stillWaits;
        });
    }
}
