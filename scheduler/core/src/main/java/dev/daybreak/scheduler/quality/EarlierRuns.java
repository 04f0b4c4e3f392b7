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
 * Lets an attempt wait for the earlier dates of its task in the same request. Independent dates run side by side, but
 * the default checks judge a date by those before it, and a verdict must not depend on which finishes first. Running
 * all dates in order would slow every backfill, so an attempt computes its rows first, and waits in its slot only
 * before it is judged.
 *
 * <p>It waits only while some work that comes earlier in the request is running. The first of several waiting attempts
 * therefore never waits for the others, and they cannot deadlock by taking all the slots.
 *
 * @param timeout the task's timeout, of which the wait takes half at most
 */
record EarlierRuns(DSLContext dsl, InstanceKey key, Optional<Duration> timeout) implements Predecessors {
    private static final Duration SHORTEST_PAUSE = Duration.ofMillis(5);
    private static final Duration LONGEST_PAUSE = Duration.ofMillis(250);

    /** Nothing runs for a moment between the end of a parent and the claim of its child. */
    private static final Duration LONGEST_LULL = Duration.ofSeconds(1);

    private static final Work OWN = WORK.as("own");
    private static final TaskInstance OWN_INSTANCE = TASK_INSTANCE.as("own_instance");

    /**
     * Counts the earlier dates that are running, or only need their turn. Those that wait for a person, an input or a
     * retry are left out, since that may take hours, and a backfill with one slot would pass them too.
     */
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

    /**
     * The work that comes before this attempt's in its request. There is none once the attempt has been ended from
     * outside.
     */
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
