package dev.daybreak.project.fingerprint;

import com.google.common.hash.Hashing;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.project.task.Task;
import dev.daybreak.sql.syntax.Statement;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** The fingerprints of one version of a project's tasks. */
public final class Fingerprints {
    public Fingerprints(ProjectConfig config, Collection<Task> tasks, List<Statement> ddl) {}

    /** Empty if it cannot be told. */
    public Optional<String> of(Task task, Overrides overrides) {
        return Optional.of(Hashing.sha256().hashUnencodedChars(task.text()).toString());
    }
}
