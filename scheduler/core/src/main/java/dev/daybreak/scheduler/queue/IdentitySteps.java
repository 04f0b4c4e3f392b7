package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.NODE;
import static java.util.stream.Collectors.toMap;

import dev.daybreak.project.Project;
import dev.daybreak.scheduler.instance.RefusedException;
import dev.daybreak.scheduler.query.StateQueries;
import java.util.Map;
import org.jooq.DSLContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a task's history with it when its file is renamed or moved. */
public final class IdentitySteps {
    private static final Logger LOG = LoggerFactory.getLogger(IdentitySteps.class);

    private final WorkQueue queue;

    public IdentitySteps(WorkQueue queue) {
        this.queue = queue;
    }

    /**
     * Remembers the project's tasks, and gives each renamed one its past.
     *
     * @throws RefusedException if another process still works with an old name
     */
    public void follow(Project project) {
        Renames seen = Renames.in(queue.queries(), project);
        if (seen.found().isEmpty()) {
            if (!seen.changed().isEmpty()) {
                queue.run(change -> KnownTask.store(change.db(), seen.changed()));
            }
            return;
        }
        queue.takeover().fromDeadNodes();
        queue.run(change -> {
            Renames renames = Renames.in(change.queries(), project);
            renames.found().forEach(rename -> requireUnused(change.db(), project, rename));
            apply(change, renames);
        });
    }

    /**
     * Maps the new name of each renamed task to the old name, under which its history is still stored. It changes
     * nothing.
     */
    public static Map<String, String> formerNames(StateQueries queries, Project project) {
        return Renames.in(queries, project).found().stream().collect(toMap(Rename::to, Rename::from));
    }

    /**
     * Like {@link #follow}, but never refuses. A server's version of the project wins, so runs and backfills that still
     * use an old name are cancelled.
     */
    public void followAsServer(Project project) {
        queue.run(change -> followAsServer(change, project));
    }

    /** Returns whether any task was renamed. */
    static boolean followAsServer(QueueChange change, Project project) {
        Renames renames = Renames.in(change.queries(), project);
        apply(change, renames);
        return !renames.found().isEmpty();
    }

    private static void apply(QueueChange change, Renames renames) {
        for (Rename rename : renames.found()) {
            rename.apply(change);
            LOG.info("{} takes over the history of {}", rename.to(), rename.from());
        }
        if (!renames.changed().isEmpty()) {
            KnownTask.store(change.db(), renames.changed());
        }
    }

    private static void requireUnused(DSLContext db, Project project, Rename rename) {
        if (db.fetchExists(NODE, NODE.PROJECT_VERSION.ne(project.version()))) {
            throw new RefusedException(rename + ", but a server still has the project as it was; try again once it has"
                    + " reloaded, which takes a few seconds if `daybreak validate` finds no error");
        }
        if (!rename.activeRequests(db).isEmpty()) {
            throw new RefusedException(rename + ", but a run or backfill that is under way still uses the old name;"
                    + " try again once that has ended");
        }
    }
}
