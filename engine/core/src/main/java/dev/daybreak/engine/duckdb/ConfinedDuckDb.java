package dev.daybreak.engine.duckdb;

import static java.util.Objects.requireNonNull;

import dev.daybreak.engine.Confinement;
import dev.daybreak.engine.Disk;
import dev.daybreak.engine.Engine;
import dev.daybreak.engine.EngineConfig;
import dev.daybreak.engine.EngineSession;
import dev.daybreak.engine.Privacy;
import dev.daybreak.engine.RowsFormat;
import dev.daybreak.engine.StageTarget;
import dev.daybreak.engine.StagedFile;
import dev.daybreak.engine.TableFiles;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.table.Column;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The engine for a single query by a reader. It shares nothing with the engine that runs tasks. Every statement runs in
 * a worker of low priority, whose DuckDB can open only the files that the statement scans.
 */
public final class ConfinedDuckDb implements Engine {
    private static final int THREADS = Math.max(1, Runtime.getRuntime().availableProcessors() / 2);

    private final ZoneId timeZone;
    private final Confinement limits;
    private final Path folder;
    private final List<Path> writable = new ArrayList<>();
    private final Set<Path> scanned = new LinkedHashSet<>();
    private final WorkerRunner worker;

    /** @param project gives the time zone, and the place for this engine's own folder */
    public ConfinedDuckDb(EngineConfig project, Confinement limits) {
        this.timeZone = project.timeZone();
        this.limits = limits;
        folder = SpillFolder.claim(project.spillFolder());
        writable.add(folder);
        worker = new WorkerRunner(this::setup, limits.memoryBytes());
    }

    @Override
    public EngineSession open() {
        return new Session();
    }

    /** Where the answer is to be written. Closing deletes it. */
    public Path answerFile() {
        Privacy.createFolder(folder);
        return folder.resolve("answer");
    }

    /** Writes to {@link #answerFile} the rows of a query that a session has printed. */
    public RowsFormat.Written export(String sql, List<Column> columns, RowsFormat format) {
        var export =
                new Export(format, RowsFormat.Heading.of(columns), answerFile().toString());
        try {
            List<@Nullable Object> written = worker.run(
                            RunnerSession.fetching(sql, columns) + " LIMIT " + format.rowsWanted(), export)
                    .rows()
                    .get(0);
            return new RowsFormat.Written((Long) requireNonNull(written.get(0)), Boolean.TRUE.equals(written.get(1)));
        } catch (SQLException e) {
            throw DuckDbErrors.translate(e);
        }
    }

    @Override
    public void close() {
        Disk.delete(folder);
    }

    private Setup setup() {
        var fence = new Fence(Setup.spellings(scanned), THREADS, limits.diskBytes());
        return Setup.of(new EngineConfig(writable, folder, timeZone), limits.memoryBytes(), fence);
    }

    private final class Session extends RunnerSession {
        Session() {
            super(worker, new DistinctCounts());
        }

        @Override
        public String print(Relation relation, Function<Relation.Scan, TableFiles> inputs) {
            return super.print(relation, scan -> {
                TableFiles table = inputs.apply(scan);
                scanned.addAll(table.files());
                return table;
            });
        }

        @Override
        public void expect(List<Path> files) {
            scanned.addAll(files);
        }

        /** A query stages the rows that several of its parts must agree on. They count towards its disk. */
        @Override
        public List<StagedFile> stage(String sql, StageTarget target, boolean keepOrder) {
            writable.add(target.folder());
            return super.stage(sql, target, keepOrder);
        }

        @Override
        public void cancel() {
            worker.cancel();
        }

        @Override
        public void close() {}
    }
}
