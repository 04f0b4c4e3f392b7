package dev.daybreak.scheduler.query;

import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.fingerprint.Overrides;
import dev.daybreak.project.text.ShellWords;
import dev.daybreak.scheduler.decision.ResumeRule;
import dev.daybreak.scheduler.decision.ResumeRule.Action;
import dev.daybreak.scheduler.decision.ResumeRule.Reached;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.QueuedWork;
import dev.daybreak.scheduler.instance.RefusedException;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.request.RequestState;
import dev.daybreak.scheduler.request.RequestView;
import dev.daybreak.scheduler.state.StoredJson;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jooq.DSLContext;
import org.jooq.Record;
import org.jooq.impl.DSL;

/** Reads what it takes to finish a request that was stopped, or that ended with failures. */
public record ResumeQueries(DSLContext db, Clock clock) {
    // It reads how each instance last ended, since one that another request has queued has lost nothing by that.
    private static final String FACTS = """
            select task, bizdate, slot, instance.id, instance.outcome, fingerprint, ran_ahead, scheduled_at, replay,
                   case when own or entry.outcome = 'KEPT' or entry.outcome is null and only_if_stale then 'FINISHED'
                        when entry.outcome = 'BLOCKED' then 'BLOCKED' else 'OWED' end as reached,
                   result_after >= {1} as newer, stale_reason is not null as stale,
                   instance.id in (select instance_id from pending_export) as owes_exports
            from entry left join task_instance instance using (task, bizdate, slot)
            """;

    private static final String SAME_VALUES =
            "(%1$s.options -> 'params', %1$s.options -> 'maxPt', %1$s.options -> 'clock')"
                    + " = ({0}::jsonb -> 'params', {0}::jsonb -> 'maxPt', {0}::jsonb -> 'clock')";

    private static final String OVERTAKEN =
            """
            select distinct instance.id
            from request stopped
            join request_instance entry on entry.request_id = stopped.id and entry.bizdate between {1} and {2}
            join task_instance instance using (task, bizdate, slot)
            where %s and not entry.own and not entry.replay
              and coalesce(entry.outcome, '') not in ('KEPT', 'SKIPPED')
              and not entry.only_if_stale and instance.result_after >= stopped.id
              and not exists (
                select from attempt join request since on since.id = attempt.request_id
                where attempt.instance_id = instance.id and ending in ('SUCCEEDED', 'BLOCKED')
                  and since.id >= stopped.id and %s)
            """.formatted(SAME_VALUES.formatted("stopped"), SAME_VALUES.formatted("since"));

    /**
     * The request that has the work of another now: that one itself, or the latest that has resumed it.
     *
     * @throws RefusedException if there is nothing to resume, with the reason
     */
    public RequestView resumable(long id) {
        var requests = new RequestQueries(db, clock);
        RequestView named =
                requests.find(id).orElseThrow(() -> new RefusedException("there is no run or backfill " + id));
        RequestView latest = named.resumedAs().flatMap(requests::find).orElse(named);
        String subject = named.name() + (latest.id() == id ? "" : " was resumed as " + latest.name() + ", which");
        if (latest.state() == RequestState.ACTIVE) {
            throw new RefusedException(subject + " is still running");
        }
        if (latest.succeeded()) {
            throw new RefusedException(subject + " has finished, so there is nothing to resume");
        }
        if (!latest.recorded()) {
            throw new RefusedException(subject + " was ended by an earlier version of Daybreak, which kept no record"
                    + " of what it had reached. Start it again: "
                    + ShellWords.daybreak(latest.request().arguments()));
        }
        return latest;
    }

    /** @param outdated whether what the request has finished runs again where it is now outdated */
    public Remainder remainder(Project project, RequestView stopped, boolean outdated) {
        Request request = stopped.request();
        var rule = new ResumeRule(request.has(Request.Flag.RELOAD), outdated || request.has(Request.Flag.OUTDATED));
        var asked = new Present(project, new Overrides(request.params(), request.maxPt(), request.clock()));
        var replayed = new Present(project, Overrides.NONE);
        var left = new Remainder(new HashMap<>(), new TreeSet<>(), new TreeSet<>(), new TreeSet<>(), new TreeSet<>());
        for (Record row : new CoverageQueries(db).fetch(stopped, FACTS, 0)) {
            InstanceKey key = InstanceRows.key(row);
            boolean replay = row.get("replay", Boolean.class);
            Optional<ResumeRule.Result> now = result(row, replay ? replayed : asked);
            Action action = rule.decide(Reached.valueOf(row.get("reached", String.class)), now);
            boolean runs = action != Action.KEEP && action != Action.LEAVE_OUT;
            if (project.lacks(key.task())) {
                if (runs) {
                    left.removed().add(key.task());
                }
            } else if (action != Action.LEAVE_OUT) {
                left.actions().put(key, action);
                if (replay) {
                    left.replays().add(key);
                }
                now.filter(result -> result.succeeded() && result.outdated()).ifPresent(result -> {
                    if (!runs) {
                        left.keptOutdated().add(key);
                    } else if (result.newer() && !rule.rerunsOutdated() && action == Action.RUN) {
                        left.overruled().add(key);
                    }
                });
            }
        }
        return left;
    }

    /**
     * The instances that an earlier request with the same values left undone, and that have since been computed only with
     * other values.
     */
    Set<Long> overtaken(Request request) {
        return db.fetch(OVERTAKEN, DSL.val(StoredJson.write(request)), DSL.val(request.from()), DSL.val(request.to()))
                .intoSet(0, Long.class);
    }

    /** Whether the work's request, or one that it resumes, has published the instance already. */
    public boolean wasFinishedBefore(QueuedWork work) {
        return db.fetchOptional("""
                        select 1 from attempt join request earlier on earlier.id = attempt.request_id, request
                        where instance_id = ? and ending = 'SUCCEEDED' and request.id = ?
                          and coalesce(request.origin_id, request.id) in (earlier.id, earlier.origin_id)
                        limit 1""", work.instanceId(), work.requestId()).isPresent();
    }

    private Optional<ResumeRule.Result> result(Record row, Present present) {
        if (row.get("id") == null) {
            return Optional.empty();
        }
        String fingerprint = row.get("fingerprint", String.class);
        // What ran ahead of its time is stale until that time comes, however often it runs.
        boolean stillAhead = row.get("ran_ahead", Boolean.class)
                && row.get("scheduled_at", Instant.class).isAfter(clock.instant());
        return Optional.of(new ResumeRule.Result(
                InstanceState.SUCCEEDED.name().equals(row.get("outcome", String.class)),
                row.get("newer", Boolean.class),
                fingerprint == null,
                present.outdates(row.get("task", String.class), fingerprint),
                row.get("stale", Boolean.class) && !stillAhead,
                row.get("owes_exports", Boolean.class)));
    }
}
