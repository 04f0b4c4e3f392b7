package dev.daybreak.scheduler.quality;

import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;
import static dev.daybreak.migrations.jooq.Tables.WORK;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Comparators;
import dev.daybreak.dqc.measure.Predecessors;
import dev.daybreak.migrations.jooq.tables.TaskInstance;
import dev.daybreak.migrations.jooq.tables.Work;
import dev.daybreak.project.calendar.InstanceKey;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Table;

/**
 * The runs of a task that its request has placed before one instance. Dates that share nothing run side by side, but the
 * default checks judge a date by those before it, and a verdict must not depend on which of them finishes first.
 * Ordering all dates for that would slow every backfill, so an attempt computes its rows first, and then waits in its slot.
 *
 * <p>It waits only while work from further ahead in the request is running. The foremost of several waiting attempts
 * therefore never waits for another of them, and they cannot deadlock by taking all the slots.
 *
 * @param timeout the task's own, of which the wait takes half at most
 */
record EarlierRuns(DSLContext dsl, InstanceKey key, Optional<Duration> timeout) implements Predecessors {
    private static final Duration SHORTEST_PAUSE = Duration.ofMillis(5);
    private static final Duration LONGEST_PAUSE = Duration.ofMillis(250);

    /** Nothing runs for a moment between the end of a parent and the claim of its child. */
    private static final Duration LONGEST_LULL = Duration.ofSeconds(1);

    private static final Work OWN = WORK.as("own");
    private static final TaskInstance OWN_INSTANCE = TASK_INSTANCE.as("own_instance");

    /** What needs a person, an input or a retry may take hours, and would not hold up a later date in one slot either. */
    @Override
    public int underWay() {
        Condition needsOnlyItsTurn = WORK.OUTCOME
                .isNull()
                .and(WORK.STUCK.isFalse())
                .and(WORK.WAITING_SINCE.isNull().or(WORK.AWAITS_INPUT.isFalse()))
                .and(WORK.FAILURES.eq(0));
        return dsl.fetchCount(
                workAhead().join(TASK_INSTANCE).on(TASK_INSTANCE.ID.eq(WORK.INSTANCE_ID)),
                isAtSameTimeOfDay(TASK_INSTANCE),
                TASK_INSTANCE.BIZDATE.lt(key.bizdate()),
                WORK.RUNNING.isTrue().or(needsOnlyItsTurn));
    }

    @Override
    public void await() {
        Stopwatch waited = Stopwatch.createStarted();
        Stopwatch lull = Stopwatch.createStarted();
        while (timeout.stream().allMatch(whole -> waited.elapsed().compareTo(whole.dividedBy(2)) < 0)
                && lull.elapsed().compareTo(LONGEST_LULL) < 0
                && underWay() > 0) {
            if (dsl.fetchExists(workAhead(), WORK.RUNNING.isTrue())) {
                lull.reset().start();
            }
            // The longer the wait has been, the less a late end of it matters.
            pause(Comparators.min(
                    Comparators.max(SHORTEST_PAUSE, waited.elapsed().dividedBy(20)), LONGEST_PAUSE));
        }
    }

    /** None once the attempt has been ended from outside. */
    private Table<?> workAhead() {
        return OWN_INSTANCE
                .join(OWN)
                .on(
                        OWN.INSTANCE_ID.eq(OWN_INSTANCE.ID),
                        isAtSameTimeOfDay(OWN_INSTANCE),
                        OWN_INSTANCE.BIZDATE.eq(key.bizdate()),
                        OWN.RUNNING.isTrue())
                .join(WORK)
                .on(WORK.REQUEST_ID.eq(OWN.REQUEST_ID), WORK.ORDINAL.lt(OWN.ORDINAL));
    }

    private Condition isAtSameTimeOfDay(TaskInstance instance) {
        return instance.TASK.eq(key.task()).and(instance.SLOT.eq(key.slot()));
    }

    private static void pause(Duration time) {
        try {
            TimeUnit.MILLISECONDS.sleep(time.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted while it waited for earlier dates");
        }
    }
}
