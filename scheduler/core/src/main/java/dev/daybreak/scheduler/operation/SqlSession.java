package dev.daybreak.scheduler.operation;

import dev.daybreak.engine.Engines;
import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.engine.warehouse.TrialFolder;
import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.engine.workspace.StatementResult;
import dev.daybreak.engine.workspace.StoredSchemas;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.engine.workspace.WorkspaceOptions;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.attempt.Workspaces;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.scheduler.queue.WorkQueue;
import dev.daybreak.scheduler.state.StateDatabase;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.syntax.Statement;
import java.time.Clock;
import java.time.LocalDate;
import java.util.Optional;

/**
 * A session of {@code daybreak sql}, which runs ad-hoc statements one at a time. Settings and variables last from one
 * statement to the next, even if a statement fails.
 */
public interface SqlSession extends AutoCloseable {
    /** How the statements of a session run, whatever they read. */
    record Setting(Project project, Warehouse warehouse, Engines engines, String engine, Optional<LocalDate> bizdate) {
        WorkspaceOptions options() {
            return new Workspaces(warehouse, engines).byHand(project, bizdate).onEngine(engine);
        }
    }

    static SqlSession open(Setting setting, StateDatabase state, Clock clock) {
        return new WritingSession(WorkQueue.of(state, clock), setting);
    }

    /** Reads what a check holds back as if it were published. Throws if the instance holds nothing. */
    static SqlSession overHeldData(Setting setting, StateQueries queries, InstanceKey key) {
        ChangeSet changes = queries.holds()
                .held(key)
                .orElseThrow(() -> new DaybreakException(ErrorCode.USAGE, key + " holds no data"));
        return new ReadingSession(
                "held data", () -> Workspace.over(setting.warehouse(), setting.options(), changes), () -> {});
    }

    /** Reads the tables as a trial has left them, whatever the project declares by now. Throws if there is no such trial. */
    static SqlSession overTrial(Setting setting, String id) {
        TrialFolder trial = TrialFolder.reopen(setting.warehouse(), id);
        try (var stored = new StoredSchemas(trial.branch())) {
            WorkspaceOptions declaring = setting.options();
            WorkspaceOptions options =
                    declaring.withDeclarations(declaring.declarations().without(stored.names()));
            return new ReadingSession("a trial", () -> Workspace.begin(trial.branch(), options), trial::close);
        }
    }

    StatementResult execute(Statement statement);

    /** Stops the running statement. Any thread may call it. */
    void cancel();

    @Override
    void close();
}
