package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;
import static dev.daybreak.migrations.jooq.Tables.WORK;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import dev.daybreak.migrations.jooq.tables.records.TaskInstanceRecord;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.QueuedWork;
import dev.daybreak.scheduler.query.InstanceRows;
import dev.daybreak.scheduler.watermark.Watermarks;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.jooq.Condition;
import org.jooq.Result;
import org.jooq.impl.DSL;

/**
 * Repairs the schedule after the system clock was ahead and has been set back. Under the wrong clock the schedule ran
 * instances before their data could exist, and would otherwise count them as done. Their results are marked stale, and
 * they run again when their time really comes.
 */
public final class ClockSteps {
    /** A clock that is set back by less has only been corrected, and no time runs twice for that. */
    public static final Duration TOLERANCE = Duration.ofMinutes(5);

    private static final String REASON = "it ran under a clock that was ahead";

    private final WorkQueue queue;

    ClockSteps(WorkQueue queue) {
        this.queue = queue;
    }

    /** Makes the schedule run again the times that it dealt with before they had really come, and raises an alert. */
    public void takeBackFuture(ZoneId zone) {
        queue.run(change -> {
            Instant now = change.now();
            Instant future = now.plus(TOLERANCE);
            var watermarks = new Watermarks(change.db());
            Instant reached = watermarks.plan().reconciledAt();
            // A time that came while the clock was wrong has been used up too, though it is past by now.
            Instant lastSound = requireNonNullElse(
                    change.db()
                            .select(DSL.max(TASK_INSTANCE.STARTED_AT))
                            .from(TASK_INSTANCE)
                            .where(TASK_INSTANCE.STARTED_AT.le(future), recent(now, zone))
                            .fetchOne(0, Instant.class),
                    now);
            Condition usedUp = TASK_INSTANCE
                    .SERVED
                    .isTrue()
                    .and(TASK_INSTANCE.STARTED_AT.gt(future))
                    .and(TASK_INSTANCE.SCHEDULED_AT.gt(Comparators.min(lastSound, now)))
                    .and(recent(now, zone));
            Result<TaskInstanceRecord> early = change.db().fetch(TASK_INSTANCE, usedUp);
            if (early.isEmpty() && !reached.isAfter(future)) {
                return;
            }
            Instant from = early.stream()
                    .map(instance -> instance.getScheduledAt().minusMillis(1))
                    .reduce(now, Comparators::min);
            owe(change, early.getValues(TASK_INSTANCE.ID), now);
            watermarks.rewind(from, Bizdates.at(from, zone));
            change.alerts()
                    .clockWasAhead(
                            early.stream().map(TaskInstanceRecord::getStartedAt).reduce(reached, Comparators::max),
                            early.size());
        });
    }

    private static void owe(QueueChange change, List<Long> ran, Instant now) {
        change.db()
                .update(TASK_INSTANCE)
                .set(TASK_INSTANCE.SERVED, false)
                .set(TASK_INSTANCE.RAN_AHEAD, true)
                .setNull(TASK_INSTANCE.STALE_THROUGH)
                .set(
                        TASK_INSTANCE.STALE_REASON,
                        DSL.when(TASK_INSTANCE.OUTCOME.eq(InstanceState.SUCCEEDED.name()), REASON)
                                .otherwise(TASK_INSTANCE.STALE_REASON))
                .where(InstanceRows.among(TASK_INSTANCE.ID, ran))
                .execute();
        change.db()
                .update(TASK_INSTANCE)
                .set(TASK_INSTANCE.SERVED, false)
                .where(TASK_INSTANCE.SCHEDULED_AT.gt(now), TASK_INSTANCE.OUTCOME.eq(InstanceState.SKIPPED.name()))
                .execute();
        // The next plan queues what is really due. Work that is left would keep retry times from the wrong clock.
        change.transitions()
                .withdraw(WORK.REQUEST_ID
                        .eq(QueuedWork.SCHEDULE)
                        .and(WORK.INSTANCE_ID.in(DSL.select(TASK_INSTANCE.ID)
                                .from(TASK_INSTANCE)
                                .where(TASK_INSTANCE.SCHEDULED_AT.gt(now)))));
        change.db()
                .update(WORK)
                .set(WORK.NOT_BEFORE, now)
                .where(WORK.FAILURES.gt(0), WORK.NOT_BEFORE.gt(now))
                .execute();
    }

    /** Keeps the search to an index. No clock stays wrong for a month unnoticed. */
    private static Condition recent(Instant now, ZoneId zone) {
        return TASK_INSTANCE.BIZDATE.ge(Bizdates.at(now, zone).minusMonths(1));
    }
}
