package dev.daybreak.scheduler.query;

import static dev.daybreak.migrations.jooq.Tables.ATTEMPT;
import static dev.daybreak.migrations.jooq.Tables.CHECK_OUTCOME;
import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;
import static dev.daybreak.migrations.jooq.Tables.WORK;

import dev.daybreak.dqc.judge.CheckResult;
import dev.daybreak.dqc.judge.Explanation;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.Refusal;
import dev.daybreak.scheduler.overview.Trouble;
import dev.daybreak.scheduler.overview.Waiter;
import dev.daybreak.scheduler.state.StoredJson;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.problem.Problem;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Record;
import org.jooq.impl.DSL;

/** Reads all that needs a person, and what waits behind it, in a few queries however much that is. */
public record TroubleQueries(DSLContext db, Clock clock) {
    private static final Duration FAILURE_IS_NEWS = Duration.ofDays(7);

    // A parent is in the way if it has not succeeded, or if the waiter's own request has yet to run it again.
    private static final String WAITERS = """
            select waiter.id, waiter.bizdate, array_agg(edge.instance_id)
            from work
            join task_instance waiter on waiter.id = work.instance_id
            join work_edge edge on edge.work_id = work.id and edge.needs_success
            where work.outcome is null
              and (exists (select from work earlier where earlier.instance_id = edge.instance_id
                           and earlier.request_id = work.request_id and earlier.outcome is null)
                   or (select coalesce(outcome, '') not in ('SUCCEEDED', 'SKIPPED') from task_instance where id = edge.instance_id))
            group by waiter.id
            """;

    /**
     * Each instance once. Of what is failed or blocked and not being run again, that is all of one bizdate, what ended in
     * the last week, and anything older that still holds others up.
     */
    public List<Trouble> all(LocalDate bizdate) {
        List<Trouble> troubles = new ArrayList<>(ended(bizdate));
        troubles.addAll(waiting());
        return troubles;
    }

    public List<Waiter> waiters() {
        return db.resultQuery(WAITERS)
                .fetch(row -> new Waiter(
                        row.get(0, Long.class), row.get(1, LocalDate.class), List.of(row.get(2, Long[].class))));
    }

    static Condition endedBadly(LocalDate bizdate, Instant now) {
        return TASK_INSTANCE
                .OUTCOME
                .in(DSL.inline("FAILED"), DSL.inline("BLOCKED"))
                .and(DSL.or(
                        TASK_INSTANCE.BIZDATE.eq(bizdate),
                        TASK_INSTANCE.FINISHED_AT.gt(now.minus(FAILURE_IS_NEWS)),
                        TASK_INSTANCE.ID.in(DSL.select(WORK.STUCK_ON).from(WORK).where(WORK.OUTCOME.isNull()))))
                .andNot(InstanceRows.HAS_OPEN_WORK);
    }

    private List<Trouble> ended(LocalDate bizdate) {
        var rows = db.select(
                        TASK_INSTANCE.ID,
                        TASK_INSTANCE.TASK,
                        TASK_INSTANCE.BIZDATE,
                        TASK_INSTANCE.SLOT,
                        TASK_INSTANCE.OUTCOME,
                        TASK_INSTANCE.REASON,
                        ATTEMPT.MESSAGE,
                        ATTEMPT.ERROR_CODE,
                        ATTEMPT.ERROR_PATH,
                        ATTEMPT.ERROR_LINE,
                        ATTEMPT.ERROR_COLUMN)
                .from(TASK_INSTANCE)
                .leftJoin(ATTEMPT)
                .on(ATTEMPT.INSTANCE_ID.eq(TASK_INSTANCE.ID), ATTEMPT.NUMBER.eq(TASK_INSTANCE.ATTEMPTS))
                .where(endedBadly(bizdate, clock.instant()))
                .fetch();
        Map<Long, List<Trouble.BrokenRule>> rules = brokenRules(rows.stream()
                .filter(TroubleQueries::isBlocked)
                .map(row -> row.value1())
                .toList());
        return rows.map(row -> isBlocked(row)
                ? new Trouble.Blocked(
                        row.value1(), InstanceRows.key(row), row.value6(), rules.getOrDefault(row.value1(), List.of()))
                : new Trouble.Failed(row.value1(), InstanceRows.key(row), row.value6(), problem(row)));
    }

    private static boolean isBlocked(Record row) {
        return row.get(TASK_INSTANCE.OUTCOME).equals(InstanceState.BLOCKED.name());
    }

    /** An instance can fail without an attempt, as when it is refused. Its last attempt then tells of an earlier failure. */
    private static Optional<Problem> problem(Record row) {
        return Optional.ofNullable(row.get(ATTEMPT.ERROR_CODE))
                .filter(code -> row.get(TASK_INSTANCE.REASON).contains(row.get(ATTEMPT.MESSAGE)))
                .map(code -> Problem.error(
                        row.get(ATTEMPT.ERROR_PATH),
                        new Position(row.get(ATTEMPT.ERROR_LINE), row.get(ATTEMPT.ERROR_COLUMN)),
                        new StoredCode(code),
                        row.get(ATTEMPT.MESSAGE)));
    }

    private Map<Long, List<Trouble.BrokenRule>> brokenRules(List<Long> instances) {
        if (instances.isEmpty()) {
            return Map.of();
        }
        return db.select(
                        TASK_INSTANCE.ID,
                        CHECK_OUTCOME.TABLE_NAME,
                        CHECK_OUTCOME.RULE,
                        CHECK_OUTCOME.GROUP_NAME,
                        CHECK_OUTCOME.COLUMN_NAME,
                        CHECK_OUTCOME.MESSAGE,
                        CHECK_OUTCOME.EXPLANATION)
                .from(TASK_INSTANCE)
                .join(CHECK_OUTCOME)
                .using(TASK_INSTANCE.TASK, TASK_INSTANCE.BIZDATE, TASK_INSTANCE.SLOT)
                .where(InstanceRows.among(TASK_INSTANCE.ID, instances), CHECK_OUTCOME.HOLDS.isTrue())
                .orderBy(CHECK_OUTCOME.ORDINAL)
                .fetchGroups(TASK_INSTANCE.ID, TroubleQueries::brokenRule);
    }

    private static Trouble.BrokenRule brokenRule(Record row) {
        Explanation explanation = Optional.ofNullable(row.get(CHECK_OUTCOME.EXPLANATION))
                .map(stored -> StoredJson.read(stored, Explanation.class))
                .orElse(Explanation.NONE);
        String table = row.get(CHECK_OUTCOME.TABLE_NAME);
        String rule = row.get(CHECK_OUTCOME.RULE);
        return new Trouble.BrokenRule(
                table,
                rule,
                row.get(CHECK_OUTCOME.COLUMN_NAME),
                CheckResult.summary(table, rule, row.get(CHECK_OUTCOME.GROUP_NAME), row.get(CHECK_OUTCOME.MESSAGE)),
                explanation);
    }

    /** An instance is left out while some request is about to run it all the same, as a run of a paused task does. */
    private List<Trouble> waiting() {
        Condition lacksInput = DSL.and(
                DSL.condition(WORK.READY), DSL.condition(WORK.AWAITS_INPUT), WORK.NOT_BEFORE.le(clock.instant()));
        var other = WORK.as("other");
        return db.select(
                        TASK_INSTANCE.ID,
                        TASK_INSTANCE.TASK,
                        TASK_INSTANCE.BIZDATE,
                        TASK_INSTANCE.SLOT,
                        WORK.PAUSED,
                        WORK.MISSING,
                        WORK.REFUSAL,
                        WORK.NOTE)
                .distinctOn(TASK_INSTANCE.ID)
                .from(WORK)
                .join(TASK_INSTANCE)
                .on(TASK_INSTANCE.ID.eq(WORK.INSTANCE_ID))
                .where(WORK.OUTCOME.isNull(), TASK_INSTANCE.RUNNING_ATTEMPT.isNull())
                .and(lacksInput.or(DSL.or(WORK.PAUSED.isTrue(), WORK.MISSING.isNotNull())
                        .andNotExists(DSL.selectOne()
                                .from(other)
                                .where(
                                        other.INSTANCE_ID.eq(WORK.INSTANCE_ID),
                                        other.OUTCOME.isNull(),
                                        other.STUCK.isFalse()))))
                .orderBy(TASK_INSTANCE.ID, WORK.REQUEST_ID.desc())
                .fetch(TroubleQueries::waiting);
    }

    private static Trouble waiting(Record row) {
        long id = row.get(TASK_INSTANCE.ID);
        InstanceKey key = InstanceRows.key(row);
        if (row.get(WORK.PAUSED)) {
            return new Trouble.Paused(id, key);
        }
        if (row.get(WORK.MISSING) != null) {
            return new Trouble.Hole(id, key, StoredJson.read(row.get(WORK.REFUSAL), Refusal.class));
        }
        String note = row.get(WORK.NOTE);
        return new Trouble.AwaitingInput(id, key, note.startsWith("waiting for") ? note : "waiting for its input");
    }
}
