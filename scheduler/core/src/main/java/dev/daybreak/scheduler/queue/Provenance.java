package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;
import static dev.daybreak.migrations.jooq.Tables.WORK;

import dev.daybreak.project.fingerprint.Overrides;
import dev.daybreak.scheduler.attempt.Attempt;
import dev.daybreak.scheduler.attempt.RunOptions;
import dev.daybreak.scheduler.instance.InstanceState;
import java.sql.PreparedStatement;
import java.util.Optional;

/** Which version of its task computed an instance, and whether a stopped request still wanted it computed again. */
final class Provenance {
    private static final String RECORD = """
            with kept as (insert into task_script select ?::text as fingerprint, ? where ?::text is not null on conflict do nothing)
            update task_instance set fingerprint = ?, checks_fingerprint = ?, unreached = false where id = ?
            """;

    private final long instanceId;
    private final Optional<String> fingerprint;
    private final Optional<String> checks;
    private final String script;

    private Provenance(long instanceId, Optional<String> fingerprint, Optional<String> checks, String script) {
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
                Transitions.storable(attempt.task().text()));
    }

    /** A person's word holds whatever the script says, so a marked instance is never outdated. */
    static Provenance marked(long instanceId) {
        return new Provenance(instanceId, Optional.empty(), Optional.empty(), "");
    }

    /** This goes through JDBC, since it is on the path of every attempt. */
    void record(QueueChange change) {
        change.db().connection(connection -> {
            try (PreparedStatement statement = connection.prepareStatement(RECORD)) {
                statement.setString(1, fingerprint.orElse(null));
                statement.setString(2, script);
                statement.setString(3, fingerprint.orElse(null));
                statement.setString(4, fingerprint.orElse(null));
                statement.setString(5, checks.orElse(null));
                statement.setLong(6, instanceId);
                statement.executeUpdate();
            }
        });
    }

    /** Notes the successes that a request which is being stopped has not run again, so that a resume runs them. */
    static void noteUnreached(QueueChange change, long requestId) {
        change.db()
                .update(TASK_INSTANCE)
                .set(TASK_INSTANCE.UNREACHED, true)
                .from(WORK)
                .where(WORK.INSTANCE_ID.eq(TASK_INSTANCE.ID), WORK.REQUEST_ID.eq(requestId), WORK.OUTCOME.isNull())
                .and(WORK.ONLY_IF_STALE.isFalse())
                .and(TASK_INSTANCE.OUTCOME.eq(InstanceState.SUCCEEDED.name()))
                .execute();
    }
}
