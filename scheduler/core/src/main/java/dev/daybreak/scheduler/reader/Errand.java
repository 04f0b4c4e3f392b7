package dev.daybreak.scheduler.reader;

import dev.daybreak.engine.Confinement;
import dev.daybreak.engine.EngineConfig;
import dev.daybreak.engine.Engines;
import dev.daybreak.engine.RowsFormat;
import dev.daybreak.engine.duckdb.ConfinedDuckDb;
import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.engine.workspace.Answer;
import dev.daybreak.engine.workspace.ReaderWorkspace;
import dev.daybreak.project.Project;
import dev.daybreak.project.config.Redaction;
import dev.daybreak.project.config.ResourceLimits;
import dev.daybreak.scheduler.attempt.Workspaces;
import dev.daybreak.scheduler.operation.TableComparer;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.problem.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;

/**
 * Runs or checks one reader's query, or makes one diff, in a workspace or engine that is confined to the project's
 * limits for queries. Errors are rewritten on the way out, so that they show a reader no secret and no folder of the
 * server.
 */
record Errand(Project project, Warehouse warehouse, Workspaces workspaces, LocalDate today, Watch watch) {

    Answer answer(Question question, RowsFormat format) throws IOException {
        try (ReaderWorkspace tables = open(question, diskToSpare())) {
            watch.follow(tables::cancel);
            return tables.answer(question.statements(project.config(), today, tables), format);
        } catch (DaybreakException e) {
            throw forReader(e);
        }
    }

    void check(Question question) {
        try (ReaderWorkspace tables = open(question, 0)) {
            tables.check(question.statements(project.config(), today, tables));
        } catch (DaybreakException e) {
            throw forReader(e);
        }
    }

    /** The same code as the {@code diff} command's, on an engine that is confined like a query's. */
    TableComparer.Result compare(Comparison asked, EngineConfig config) {
        try (var engine = new ConfinedDuckDb(config, confinement(diskToSpare()));
                var comparer = new TableComparer(
                        project,
                        warehouse,
                        Engines.withDuckDb(config, engine),
                        asked.table(),
                        asked.bizdate(),
                        asked.options())) {
            watch.follow(comparer::cancel);
            return asked.with().apply(comparer);
        } catch (DaybreakException e) {
            throw forReader(e);
        }
    }

    private Confinement confinement(long diskBytes) {
        return new Confinement(project.config().limits().query().memoryBytes(), diskBytes);
    }

    private ReaderWorkspace open(Question question, long diskBytes) {
        return new ReaderWorkspace(
                warehouse,
                workspaces.byHand(project, question.bizdate()),
                confinement(diskBytes),
                Redaction.ofBoundSql(project.config()));
    }

    /** No attempt starts below {@code min_free_disk}, so queries together take at most half of the space above it. */
    private long diskToSpare() {
        ResourceLimits limits = project.config().limits();
        long free = Math.min(
                project.config().home().toFile().getUsableSpace(),
                warehouse.root().toFile().getUsableSpace());
        long share = (free - limits.minFreeDiskBytes()) / 2 / limits.query().atOnce();
        return Math.min(limits.query().diskBytes(), share);
    }

    /**
     * Rewrites an error so that its position is in the reader's own text or is unknown, and its message has no secret
     * or folder of the server.
     */
    private DaybreakException forReader(DaybreakException failure) {
        Problem problem = failure.problem();
        String message = problem.code() == ErrorCode.OUT_OF_MEMORY
                ? "this query needs more memory than `query.memory` in daybreak.yml allows, or than the machine has free"
                : Redaction.ofBoundSql(project.config()).apply(problem.message());
        boolean elsewhere = !problem.path().isEmpty();
        if (elsewhere) {
            message = problem.path() + ":" + problem.position() + ": " + message;
        }
        for (Path folder : List.of(warehouse.root(), project.config().directory())) {
            message = message.replace(folder + "/", "");
        }
        return new DaybreakException(
                Problem.error("", elsewhere ? Position.NONE : problem.position(), problem.code(), message), failure);
    }
}
