package dev.daybreak.scheduler.query;

import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;
import static dev.daybreak.migrations.jooq.Tables.TASK_SCRIPT;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.state.StoredJson;
import java.util.Map;
import java.util.Optional;
import org.jooq.DSLContext;
import org.jooq.JSONB;

/** Reads which version of its script a published instance ran, so that it can be compared with the present one. */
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

    /**
     * The version of a task that a fingerprint stands for.
     *
     * @param script with its variables unbound, and without the project's secrets
     * @param ingredients as {@code Fingerprints.ingredients} gave them; empty if an earlier release stored the version
     */
    public record Version(String script, Optional<Map<String, String>> ingredients) {}

    /** The version that computed an instance, if it is known. */
    public Optional<Version> versionOf(long instanceId) {
        return db.select(TASK_SCRIPT.SCRIPT, TASK_SCRIPT.INGREDIENTS)
                .from(TASK_SCRIPT)
                .join(TASK_INSTANCE)
                .on(TASK_INSTANCE.FINGERPRINT.eq(TASK_SCRIPT.FINGERPRINT))
                .where(TASK_INSTANCE.ID.eq(instanceId))
                .fetchOptional(row -> new Version(
                        row.value1(),
                        Optional.ofNullable(row.value2())
                                .map(json -> StoredJson.read(
                                        JSONB.valueOf(json), new TypeReference<Map<String, String>>() {}))));
    }

    /** Empty unless the instance has published, and has not failed or been blocked since. */
    public Optional<Computed> of(InstanceKey key) {
        return fetch(
                COMPUTED.formatted("bizdate = ?::date and slot = ?::time"),
                key.task(),
                key.bizdate().toString(),
                key.slot().toString());
    }

    /** Returns what {@link #of} gives for the task's latest published success, apart from runs ahead of their time. */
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
