package dev.daybreak.scheduler.quality;

import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;
import static dev.daybreak.migrations.jooq.Tables.WORK;

import com.google.common.base.Stopwatch;
import dev.daybreak.migrations.jooq.tables.records.WorkRecord;
import dev.daybreak.project.calendar.InstanceKey;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.jooq.Condition;
import org.jooq.DSLContext;

/**
 * The runs of a task that its request has placed before one instance. Dates that share nothing run side by side, but an
 * empty output is judged by the dates before it, and its verdict must not depend on which of them finishes first.
 * Ordering all dates for that would slow every backfill, so only an attempt with an empty output waits, in its slot.
 *
 * <p>It waits only while work from further ahead in the request is running. The foremost of several waiting attempts
 * therefore never waits for another of them, and they cannot deadlock by taking all the slots.
 */
record EarlierRuns(DSLContext dsl, InstanceKey key) {

    private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);
    private static final Duration POLL = Duration.ofMillis(20);

    /** Nothing runs for a moment between the end of a parent and the claim of its child. */
    private static final Duration LONGEST_LULL = Duration.ofSeconds(1);

    /** @param timeout the task's own, of which the wait takes half at most */
    void await(Optional<Duration> timeout) {
        Duration limit = timeout.map(whole -> whole.dividedBy(2))
                .filter(half -> half.compareTo(LONGEST_WAIT) < 0)
                .orElse(LONGEST_WAIT);
        Stopwatch waited = Stopwatch.createStarted();
        Stopwatch lull = Stopwatch.createStarted();
        while (waited.elapsed().compareTo(limit) < 0 && lull.elapsed().compareTo(LONGEST_LULL) < 0) {
            Optional<Condition> ahead = ownWork()
                    .map(own -> WORK.REQUEST_ID.eq(own.getRequestId()).and(WORK.ORDINAL.lt(own.getOrdinal())))
                    .filter(this::hasEarlierDateUnderWay);
            if (ahead.isEmpty()) {
                return;
            }
            if (dsl.fetchExists(WORK, ahead.get(), WORK.RUNNING.isTrue())) {
                lull.reset().start();
            }
            pause();
        }
    }

    /** Empty once the attempt has been ended from outside. */
    private Optional<WorkRecord> ownWork() {
        return dsl.select(WORK)
                .from(WORK)
                .join(TASK_INSTANCE)
                .on(TASK_INSTANCE.ID.eq(WORK.INSTANCE_ID))
                .where(atSameTimeOfDay(), TASK_INSTANCE.BIZDATE.eq(key.bizdate()), WORK.RUNNING.isTrue())
                .limit(1)
                .fetchOptional(row -> row.value1());
    }

    /** What needs a person, an input or a retry may take hours, and would not hold up a later date in one slot either. */
    private boolean hasEarlierDateUnderWay(Condition ahead) {
        Condition needsOnlyItsTurn = WORK.OUTCOME
                .isNull()
                .and(WORK.STUCK.isFalse())
                .and(WORK.WAITING_SINCE.isNull().or(WORK.AWAITS_INPUT.isFalse()))
                .and(WORK.FAILURES.eq(0));
        return dsl.fetchExists(
                WORK.join(TASK_INSTANCE).on(TASK_INSTANCE.ID.eq(WORK.INSTANCE_ID)),
                ahead,
                atSameTimeOfDay(),
                TASK_INSTANCE.BIZDATE.lt(key.bizdate()),
                WORK.RUNNING.isTrue().or(needsOnlyItsTurn));
    }

    private Condition atSameTimeOfDay() {
        return TASK_INSTANCE.TASK.eq(key.task()).and(TASK_INSTANCE.SLOT.eq(key.slot()));
    }

    private static void pause() {
        try {
            TimeUnit.MILLISECONDS.sleep(POLL.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted while it waited for earlier dates");
        }
    }
}
