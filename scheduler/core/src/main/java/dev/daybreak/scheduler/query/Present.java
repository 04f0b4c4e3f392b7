package dev.daybreak.scheduler.query;

import dev.daybreak.migrations.jooq.tables.records.TaskInstanceRecord;
import dev.daybreak.project.Project;
import dev.daybreak.project.fingerprint.Overrides;
import dev.daybreak.project.text.ShellWords;
import dev.daybreak.scheduler.request.InstanceName;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a stored instance is outdated, by comparing the fingerprint that it ran with against the one that its
 * task has in the present project. {@code overrides} are the values that a request sets, which count in a fingerprint.
 */
record Present(Project project, Overrides overrides) {
    /** An instance is outdated only if both fingerprints are known, and differ. */
    boolean outdates(TaskInstanceRecord instance) {
        return outdates(instance.getTask(), instance.getFingerprint());
    }

    boolean outdates(String name, @Nullable String stored) {
        return stored != null
                && project.find(name)
                        .flatMap(task -> project.fingerprints().of(task, overrides))
                        .filter(now -> !now.equals(stored))
                        .isPresent();
    }

    /** @param remark what the success had to say before, such as a check's warning */
    static String outdated(String remark) {
        return "outdated: its script, or something that it uses, is not what it ran with"
                + (remark.isEmpty() ? "" : "; " + remark);
    }

    /** Returns the advice that is appended to an instance's reason when it waits for an instance of a removed task. */
    static String howToRelease(InstanceName cause) {
        return "; " + cause.key().task() + " was removed, so go on with `"
                + ShellWords.daybreak(cause.after("mark-success")) + "`";
    }
}
