package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.SCHEDULE_PLAN;
import static dev.daybreak.migrations.jooq.Tables.WORK;

import dev.daybreak.project.Project;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.scheduler.decision.CatchUpRule;
import dev.daybreak.scheduler.instance.QueuedWork;
import java.time.Instant;
import org.jooq.Condition;
import org.jooq.impl.DSL;

/**
 * Selects the part of the queue from which a process may claim work: one request, the schedule, or what ended requests
 * have left behind a failure or a block.
 */
public final class WorkSource {
    // A live request owns its instances: the servers leave them alone until it is done with them, or stuck.
    private static final Condition NOT_OWNED = DSL.condition("""
            not exists (
                select from work rival join request owner on owner.id = rival.request_id
                where rival.instance_id = work.instance_id and rival.outcome is null and not rival.stuck
                  and owner.node_id is not null)""");

    private final Condition condition;

    private WorkSource(Condition condition) {
        this.condition = condition;
    }

    public static WorkSource request(long id) {
        return new WorkSource(WORK.REQUEST_ID.eq(id));
    }

    /**
     * The schedule's work. There is none unless the schedule was planned from this version of the project, so a server
     * never runs one version's scripts in another's order. After an outage there is also none until the catch-up policy
     * has been applied.
     */
    public static WorkSource schedule(Project project, Instant now) {
        Condition reconciled = project.config().catchUp() == ProjectConfig.CatchUp.ALL
                ? DSL.noCondition()
                : SCHEDULE_PLAN.RECONCILED_AT.ge(now.minus(CatchUpRule.MISSED_AFTER));
        return new WorkSource(WORK.REQUEST_ID
                .eq(QueuedWork.SCHEDULE)
                .and(planned(project, reconciled))
                .and(NOT_OWNED));
    }

    /** What requests that are over have left behind failures and blocks. */
    public static WorkSource leftBehind(Project project) {
        Condition heldUp =
                DSL.condition("work.request_id = any(array(select id from request where state = 'HELD_UP'))");
        return new WorkSource(heldUp.and(planned(project, DSL.noCondition())).and(NOT_OWNED));
    }

    /** The part whose time had come by some moment. */
    public WorkSource dueBy(Instant time) {
        return new WorkSource(condition.and(WORK.NOT_BEFORE.le(time)));
    }

    /** Work that waits for no other instance, and whose time has come. */
    Condition due(Instant now) {
        return condition.and(DSL.condition(WORK.READY)).and(WORK.NOT_BEFORE.le(now));
    }

    private static Condition planned(Project project, Condition plan) {
        return DSL.exists(
                DSL.selectOne().from(SCHEDULE_PLAN).where(SCHEDULE_PLAN.PROJECT_VERSION.eq(project.version()), plan));
    }
}
