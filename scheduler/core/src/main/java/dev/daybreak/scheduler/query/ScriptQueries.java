package dev.daybreak.scheduler.query;

import dev.daybreak.project.calendar.InstanceKey;
import java.util.Optional;
import org.jooq.DSLContext;

/** Reads what computed the published instances. */
public record ScriptQueries(DSLContext db) {
    private static final String COMPUTED = """
            select task, bizdate, slot, fingerprint, checks_fingerprint,
                   (select script from task_script where fingerprint = task_instance.fingerprint) as script,
                   (select nullif(script, '') from attempt
                    where instance_id = task_instance.id and ending in ('SUCCEEDED', 'BLOCKED')
                    order by number desc limit 1) as bound
            from task_instance where task = ? and outcome = 'SUCCEEDED' and %s
              and exists (select from instance_access where instance_id = task_instance.id)
            order by bizdate desc, slot desc limit 1""";

    /**
     * What is known of the script that a success ran. Any of it may be missing for one from an earlier release.
     *
     * @param checks the fingerprint of its checks
     * @param script with its variables unbound
     * @param bound as it ran, unless its log is past the retention time
     */
    public record Computed(
            InstanceKey key,
            Optional<String> fingerprint,
            Optional<String> checks,
            Optional<String> script,
            Optional<String> bound) {}

    /** Empty unless the instance has published, and has not failed or been blocked since. */
    public Optional<Computed> of(InstanceKey key) {
        return fetch(
                COMPUTED.formatted("bizdate = ?::date and slot = ?::time"),
                key.task(),
                key.bizdate().toString(),
                key.slot().toString());
    }

    /** The same for the task's latest such instance. */
    public Optional<Computed> latest(String task) {
        return fetch(COMPUTED.formatted("not ran_ahead"), task);
    }

    private Optional<Computed> fetch(String query, Object... arguments) {
        return db.fetchOptional(query, arguments)
                .map(row -> new Computed(
                        InstanceRows.key(row),
                        Optional.ofNullable(row.get("fingerprint", String.class)),
                        Optional.ofNullable(row.get("checks_fingerprint", String.class)),
                        Optional.ofNullable(row.get("script", String.class)),
                        Optional.ofNullable(row.get("bound", String.class))));
    }
}
