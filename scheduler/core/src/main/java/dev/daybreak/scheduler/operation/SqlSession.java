package dev.daybreak.scheduler.operation;

import dev.daybreak.engine.Engines;
import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.engine.warehouse.ConflictException;
import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.engine.workspace.StatementResult;
import dev.daybreak.engine.workspace.Vantage;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.engine.workspace.WorkspaceOptions;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.attempt.Workspaces;
import dev.daybreak.scheduler.instance.RefusedException;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.scheduler.queue.Publisher;
import dev.daybreak.scheduler.queue.WorkQueue;
import dev.daybreak.scheduler.state.StateDatabase;
import dev.daybreak.scheduler.vantage.DayVantage;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.syntax.Definition;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.syntax.Transfer;
import dev.daybreak.sql.syntax.Write;
import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Ad-hoc statements, each its own transaction. Settings and variables last from one to the next, also past a failure. */
public final class SqlSession implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SqlSession.class);
    private static final int MOST_TRIES = 5;

    private final Publisher publisher;
    private final Optional<Supplier<Workspace>> overHeldData;
    private volatile Workspace workspace;

    private SqlSession(Publisher publisher, Workspace first, Optional<Supplier<Workspace>> overHeldData) {
        this.publisher = publisher;
        this.workspace = first;
        this.overHeldData = overHeldData;
    }

    /**
     * @param held an instance whose held data is to show as if it were published; the session then only reads
     * @throws DaybreakException if that instance holds nothing
     */
    public static SqlSession open(
            Project project,
            StateDatabase state,
            Warehouse warehouse,
            Engines engines,
            Clock clock,
            String engine,
            Optional<LocalDate> bizdate,
            Optional<InstanceKey> held) {
        Publisher publisher = WorkQueue.of(state, clock).publisher(warehouse);
        WorkspaceOptions undated =
                new Workspaces(warehouse, engines).optionsOf(project).onEngine(engine);

        WorkspaceOptions options = bizdate.map(date -> undated.forTask(
                        undated.author(),
                        date,
                        project.config().maxPt() == ProjectConfig.MaxPt.BIZDATE
                                ? new DayVantage(date)
                                : Vantage.PRESENT))
                .orElse(undated);
        Optional<Supplier<Workspace>> overHeldData = held.map(key -> {
            ChangeSet changes = StateQueries.of(state, clock)
                    .holds()
                    .held(key)
                    .orElseThrow(() -> new DaybreakException(ErrorCode.USAGE, key + " holds no data"));
            return () -> Workspace.over(warehouse, options, changes);
        });
        Workspace first = overHeldData.map(Supplier::get).orElseGet(() -> Workspace.begin(warehouse, options));
        return new SqlSession(publisher, first, overHeldData);
    }

    /** Runs a statement and publishes what it writes. */
    public StatementResult execute(Statement statement) {
        if (overHeldData.isPresent()) {
            return read(statement, overHeldData.get());
        }
        for (int tries = 1; ; tries++) {
            try {
                return runAndPublish(statement);
            } catch (ConflictException e) {
                if (tries == MOST_TRIES) {
                    throw new RefusedException("others keep changing what the statement writes: " + e.getMessage(), e);
                }
            }
        }
    }

    /** Stops the running statement. For any thread. */
    public void cancel() {
        workspace.cancel();
    }

    private StatementResult runAndPublish(Statement statement) {
        // A new snapshot for each statement, so that a prompt left open shows what has been published since.
        workspace = workspace.next();
        StatementResult result = workspace.execute(statement);
        ChangeSet changes = workspace.finish();
        if (changes.isEmpty()) {
            return result;
        }
        try {
            int stale = publisher.publishByHand(changes);
            if (stale > 0) {
                LOG.warn(
                        "{} became stale; run or backfill with --resume recomputes them",
                        Wording.count(stale, "instance"));
            }
            workspace.deliver(changes);
            return result;
        } finally {
            publisher.discard(List.of(changes));
        }
    }

    private StatementResult read(Statement statement, Supplier<Workspace> fresh) {
        if (statement instanceof Write || statement instanceof Definition || statement instanceof Transfer) {
            throw statement.error(ErrorCode.USAGE, "held data can only be read");
        }
        try {
            return workspace.execute(statement);
        } catch (RuntimeException e) {
            workspace.close();
            workspace = fresh.get();
            throw e;
        }
    }

    @Override
    public void close() {
        workspace.close();
    }
}
