package dev.daybreak.engine.workspace;

import dev.daybreak.engine.Confinement;
import dev.daybreak.engine.Disk;
import dev.daybreak.engine.EngineConfig;
import dev.daybreak.engine.Engines;
import dev.daybreak.engine.Rows;
import dev.daybreak.engine.RowsFormat;
import dev.daybreak.engine.duckdb.ConfinedDuckDb;
import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Plan;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.problem.Effort;
import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.TableSchema;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.UnaryOperator;

/**
 * One snapshot of the published tables, for one query of someone who may only read them. Three things keep it so:
 * {@link ReaderRules} refuse all else, nothing here can publish, and the {@link ConfinedDuckDb} can open only the files
 * that were chosen for it. For one thread, except {@link #cancel}.
 */
public final class ReaderWorkspace implements AutoCloseable {
    /** Ordinary queries of the greatest length take a small part of this. */
    private static final long MOST_STEPS = 10_000_000;

    private final ConfinedDuckDb engine;
    private final Workspace workspace;
    private final UnaryOperator<String> redaction;

    /** @param redaction blanks secrets out of the definitions that DESC and SHOW CREATE TABLE give */
    public ReaderWorkspace(
            Warehouse warehouse, WorkspaceOptions options, Confinement limits, UnaryOperator<String> redaction) {
        this.redaction = redaction;
        EngineConfig project = options.engines().config();
        engine = new ConfinedDuckDb(project, limits);
        var bare = new EngineConfig(List.of(), project.spillFolder(), project.timeZone());
        workspace = Workspace.begin(warehouse, options.forReaderOn(Engines.withDuckDb(bare, engine)));
    }

    /** Throws what {@link #answer} would throw before it reads a row. Nothing can run here afterwards. */
    public void check(List<Statement> script) {
        workspace.cancel();
        try {
            Effort.within(MOST_STEPS, () -> resolve(script));
        } catch (CancellationException needsTheEngine) {
            // A table's rows must first be converted to follow its declaration, so only a run can tell more.
        }
    }

    /**
     * @throws DaybreakException with a position in the script, if the query or its data is at fault
     * @throws CancellationException after {@link #cancel}
     */
    public Answer answer(List<Statement> script, RowsFormat format) throws IOException {
        Path file = engine.answerFile();
        RowsFormat.Written written = Effort.within(MOST_STEPS, () -> run(script, format, file));
        return new Answer(written, Files.size(file), Files.newInputStream(file));
    }

    /** Those of a table that the warehouse stores, empty ones too. */
    public List<Partition> partitions(TableSchema table) {
        return workspace.files(table.name(), Slice.VISIBLE).stream()
                .map(StoredFile::partition)
                .distinct()
                .toList();
    }

    public Schemas schemas() {
        return workspace.schemas();
    }

    /** Stops the running query and refuses a later one. For any thread. */
    public void cancel() {
        workspace.cancel();
    }

    @Override
    public void close() {
        try (engine) {
            workspace.close();
        }
    }

    private RowsFormat.Written run(List<Statement> script, RowsFormat format, Path file) {
        Plan plan = resolve(script);
        if (!(plan instanceof Plan.Query query)) {
            return Disk.unchecked(() -> write(workspace.shown(plan), format, file));
        }
        Statement last = script.get(script.size() - 1);
        Relation rows = ReaderRules.describes(last) ? query.rows().map(input -> input, this::blanked) : query.rows();
        return Workspace.located(last, () -> export(rows, format));
    }

    /** A view or function is stored with the values that its variables had. */
    private Expr blanked(Expr cell) {
        return cell instanceof Expr.Constant constant && constant.value() instanceof String text
                ? new Expr.Constant(constant.type(), redaction.apply(text))
                : cell;
    }

    private Plan resolve(List<Statement> script) {
        ReaderRules.checkScript(script);
        Plan last = new Plan.Nothing();
        for (Statement statement : script) {
            last = Workspace.located(statement, () -> workspace.plan(statement));
            ReaderRules.checkPlan(statement, last, workspace.schemas());
        }
        return last;
    }

    private RowsFormat.Written export(Relation rows, RowsFormat format) {
        workspace.queries().prepare(List.of(rows));
        return workspace.queries().hand(rows, sql -> engine.export(sql, Queries.columns(rows), format));
    }

    private static RowsFormat.Written write(Rows names, RowsFormat format, Path file) throws IOException {
        try (OutputStream out = Files.newOutputStream(file)) {
            return format.write(
                    RowsFormat.Heading.of(names.columns()), names.values().iterator(), out);
        }
    }
}
