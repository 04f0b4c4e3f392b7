package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;

import dev.daybreak.project.config.Redaction;
import dev.daybreak.project.fingerprint.Overrides;
import dev.daybreak.scheduler.attempt.Attempt;
import dev.daybreak.scheduler.attempt.RunOptions;
import dev.daybreak.scheduler.state.StoredJson;
import java.sql.PreparedStatement;
import java.util.Optional;
import org.jooq.Condition;

/**
 * Records which version of its task computed an instance, as fingerprints of the script and the checks. A later edit of
 * the task then shows the instance as outdated.
 *
 * <p>It also keeps the <em>unreached</em> flag, which says that a request wanted the instance computed again but was
 * stopped first. Without the flag, a resume would take the old success for the one that was asked for.
 */
final class Provenance {
    // Comments are no part of a fingerprint. The latest text is kept, so that a comment which was deleted stays gone.
    private static final String RECORD = """
            with kept as (
                insert into task_script select ?::text as fingerprint, ?, ? where ?::text is not null
                on conflict (fingerprint) do update set script = excluded.script, ingredients = excluded.ingredients
                where task_script.ingredients is null or task_script.script <> excluded.script)
            update task_instance set fingerprint = ?, checks_fingerprint = ?, unreached = false,
                result_after = coalesce((
                    select id from request
                    where created_at <= coalesce((select started_at from attempt where id = running_attempt), 'infinity')
                    order by id desc limit 1), 0)
            where id = ?
            """;

    // An instance that was failed or blocked from before the request is flagged too. Otherwise approving its old held
    // data, or delivering its old UNLOADs, would pass for the rerun. A --resume accepts those, and so flags only
    // successes.
    private static final String NOTE_UNREACHED = """
            update task_instance set unreached = true
            from work join request on request.id = work.request_id
            where work.instance_id = task_instance.id and request.id = ? and work.outcome is null and not only_if_stale
              and (task_instance.outcome = 'SUCCEEDED'
                   or result_after < coalesce(origin_id, request.id) and not options @> '{"flags": ["RESUME"]}')
            """;

    private final long instanceId;
    private final Optional<String> fingerprint;
    private final Optional<String> checks;
    private final String script;
    private final String ingredients;

    private Provenance(
            long instanceId, Optional<String> fingerprint, Optional<String> checks, String script, String ingredients) {
        this.ingredients = ingredients;
        this.checks = checks;
        this.script = script;
        this.instanceId = instanceId;
        this.fingerprint = fingerprint;
    }

    /** This may read files, so it is called before the queue's lock is taken. */
    static Provenance of(Attempt attempt) {
        RunOptions options = attempt.options();
        var overrides = new Overrides(options.params(), options.maxPt(), options.clock());
        return new Provenance(
                attempt.lease().work().instanceId(),
                attempt.project().fingerprints().of(attempt.task(), overrides),
                attempt.project().fingerprints().ofChecks(attempt.task(), overrides),
                Transitions.storable(Redaction.of(attempt.project().config())
                        .apply(attempt.task().text())),
                StoredJson.write(attempt.project().fingerprints().ingredients(attempt.task(), overrides)));
    }

    /** For an instance that a person has marked as succeeded. It gets no fingerprint, so it never becomes outdated. */
    static Provenance marked(long instanceId) {
        return new Provenance(instanceId, Optional.empty(), Optional.empty(), "", "");
    }

    /** This goes through JDBC, since it is on the path of every attempt. */
    void record(QueueChange change) {
        change.db().connection(connection -> {
            try (PreparedStatement statement = connection.prepareStatement(RECORD)) {
                statement.setString(1, fingerprint.orElse(null));
                statement.setString(2, script);
                statement.setString(3, ingredients);
                statement.setString(4, fingerprint.orElse(null));
                statement.setString(5, fingerprint.orElse(null));
                statement.setString(6, checks.orElse(null));
                statement.setLong(7, instanceId);
                statement.executeUpdate();
            }
        });
    }

    /** Notes the results that a request which is being stopped has not run again, so that a resume runs them. */
    static void noteUnreached(QueueChange change, long requestId) {
        change.db().execute(NOTE_UNREACHED, requestId);
    }

    /** Sets or clears the unreached flag of some instances. */
    static void setUnreached(QueueChange change, Condition instances, boolean unreached) {
        change.db()
                .update(TASK_INSTANCE)
                .set(TASK_INSTANCE.UNREACHED, unreached)
                .where(instances)
                .execute();
    }
}
