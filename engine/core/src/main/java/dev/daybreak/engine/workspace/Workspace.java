package dev.daybreak.engine.workspace;

import com.google.common.base.Stopwatch;
import dev.daybreak.engine.Background;
import dev.daybreak.engine.EngineConfig;
import dev.daybreak.engine.Engines;
import dev.daybreak.engine.FileColumn;
import dev.daybreak.engine.Rows;
import dev.daybreak.engine.TableFiles;
import dev.daybreak.engine.duckdb.DuckDbSession;
import dev.daybreak.engine.process.Inheritance;
import dev.daybreak.engine.transfer.Transfers;
import dev.daybreak.engine.transfer.Unloads;
import dev.daybreak.engine.transfer.file.Locations;
import dev.daybreak.engine.transfer.stage.Workbench;
import dev.daybreak.engine.udf.FunctionSession;
import dev.daybreak.engine.udf.Runtimes;
import dev.daybreak.engine.udf.TableResources;
import dev.daybreak.engine.warehouse.AwaitedTables;
import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.engine.warehouse.PendingExport;
import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.engine.warehouse.TableStore;
import dev.daybreak.engine.warehouse.Transaction;
import dev.daybreak.sql.plan.Plan;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.Resource;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.resolve.Resolver;
import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.setting.Tuning;
import dev.daybreak.sql.syntax.Branching;
import dev.daybreak.sql.syntax.Definition;
import dev.daybreak.sql.syntax.QualifiedName;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.ColumnSet;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One attempt's view of the warehouse: a snapshot of all tables, plus its own writes, which nobody else sees until
 * its {@link ChangeSet} is published. For one thread, except {@link #cancel}. After a statement has failed, close the
 * workspace or take the {@link #next} one.
 */
public final class Workspace implements AutoCloseable {
    private final TableStore warehouse;
    private final WorkspaceOptions options;
    private final Resolver resolver;
    private final Branches branches;
    private final Transaction transaction;
    private final Sessions sessions;
    private final FunctionSession functions;
    private final DeclaredObjects declared;
    private final AwaitedTables awaited;
    private final LiveSchemas schemas;
    private final Transfers transfers;
    private final Inputs inputs;
    private final OnceRows once;
    private final Queries queries;
    private final WrittenTables outputs;
    private final PlanRunner runner;

    private Workspace(
            TableStore warehouse, WorkspaceOptions options, Resolver resolver, Branches branches, OnceRows once) {
        this.once = once;
        this.warehouse = warehouse;
        this.options = options;
        this.resolver = resolver;
        this.branches = branches;
        transaction = warehouse.begin();
        sessions = new Sessions(options.engines());
        functions = new FunctionSession(
                new Runtimes(
                        options.functions().python(),
                        new Inheritance(
                                options.projectFolder(),
                                options.functions().withheld(),
                                options.engines().config().timeZone())),
                new TableResources(this::rowsOf, transaction::scratch),
                resolver::settings,
                options.functions().log());
        declared = new DeclaredObjects(transaction, options, () -> newResolver(warehouse, options), this::carryOut);
        awaited = new AwaitedTables(warehouse);
        schemas = new LiveSchemas(
                transaction, options, declared, awaited, options.forReader() ? ReaderRules.NO_CODE : functions);
        transfers = newTransfers();
        inputs = new Inputs(transaction, schemas, transfers, options);
        queries = new Queries(sessions, inputs, once, options, transaction::scratch);
        outputs = new WrittenTables(transaction);
        Loads loads = new Loads(
                transaction,
                schemas,
                inputs,
                transfers,
                new TableWrites(transaction, queries),
                options.vantage(),
                () -> ZonedDateTime.ofInstant(
                        warehouse.clock().instant(), options.engines().config().timeZone()));
        runner = new PlanRunner(transaction, schemas, queries, transfers, loads, outputs, options.maxRows());
    }

    public static Workspace begin(TableStore warehouse, WorkspaceOptions options) {
        return new Workspace(
                warehouse,
                options,
                newResolver(warehouse, options),
                new Branches(options.names()),
                new OnceRows(warehouse));
    }

    /** Shows the tables as they would be if a held change set were published. It is for reading only. */
    public static Workspace over(TableStore warehouse, WorkspaceOptions options, ChangeSet held) {
        Workspace workspace = begin(warehouse, options);
        workspace.transaction.overlay(held);
        held.tables().stream()
                .filter(edit -> !edit.writes().isEmpty())
                .forEach(edit -> workspace.outputs.written(edit.table()));
        return workspace;
    }

    /**
     * Closes this workspace and begins another on the present tables, keeping the script's settings, variables and
     * temporary tables.
     */
    public Workspace next() {
        Workspace next = new Workspace(warehouse, options, resolver, branches, once);
        next.transaction.temporary().takeFrom(transaction.temporary());
        endTransaction();
        return next;
    }

    /**
     * Runs the script's next statement, unless it lies in a branch that is not taken.
     *
     * @throws DaybreakException with a position in the script, if the statement or its data is at fault
     * @throws CancellationException after {@link #cancel}
     */
    public StatementResult execute(Statement statement) {
        return execute(statement, plan -> {});
    }

    /** Like {@link #execute}, and reports each join that multiplies rows. That runs them again, which is not timed. */
    public StatementResult profile(Statement statement, Consumer<Problem> findings) {
        return execute(statement, plan -> {
            // The joins of an UPDATE or a MERGE are not the user's.
            if (!(plan instanceof Plan.Rewrite)) {
                plan.relations()
                        .forEach(rows ->
                                queries.probeJoins(rows, statement.span().path(), findings));
            }
        });
    }

    private StatementResult execute(Statement statement, Consumer<Plan> untimed) {
        try {
            sessions.checkNotCancelled();
            return branches.enter(statement) ? timed(statement, untimed) : StatementResult.PASSED_OVER;
        } catch (RuntimeException e) {
            branches.abandon();
            throw e;
        }
    }

    private StatementResult timed(Statement statement, Consumer<Plan> untimed) {
        Stopwatch watch = Stopwatch.createStarted();
        PlanRunner.Effect effect = located(
                statement,
                () -> functions.during(() -> {
                    Plan plan = plan(statement);
                    watch.stop();
                    untimed.accept(plan);
                    watch.start();
                    return run(statement, plan);
                }));
        return new StatementResult(effect.rows(), effect.rowsWritten(), watch.elapsed(), true);
    }

    /** Stops the running statement and refuses later ones. For any thread. */
    public void cancel() {
        sessions.cancel();
        transfers.cancel();
        functions.cancel();
    }

    /** The tables that the script has written rows to and not dropped, in order of name. */
    public List<Output> outputs() {
        return outputs.list();
    }

    /** Whether a branch that was not taken would have written the table. */
    public boolean hasPassedOver(TableName table) {
        return branches.hasPassedOver(table);
    }

    public Schemas schemas() {
        return schemas;
    }

    /** For preparing the tables before a script runs again. */
    public Revisions revisions() {
        return new Revisions(transaction, () -> sessions.on(Engines.DUCKDB));
    }

    /** The script's session, with its settings and variables so far. */
    public Resolver resolver() {
        return resolver;
    }

    /** Computes a relation, each scan reading the slice that {@code slices} names. It changes nothing. */
    public Rows query(Relation relation, Function<Relation.Scan, Slice> slices) {
        return functions.during(() -> queries.fetch(relation, slices, Integer.MAX_VALUE));
    }

    /** All rows of a slice, or about {@code size} of them that depend only on what the rows hold. Long text is cut. */
    public Rows sample(TableName table, Slice slice, List<Column> columns, int size) {
        return queries.sample(schemas.stored(table), slice, columns, size);
    }

    /** Begins to read all rows of a small slice as {@link #sample} gives them. Empty if they cannot be read aside. */
    public Optional<Background<Rows>> startSample(TableName table, Slice slice, List<Column> columns) {
        return queries.startSample(schemas.stored(table), slice, columns);
    }

    /** See {@link TableStore#writeAhead}. Close the result before publishing. */
    public Background<?> writeMetadataAhead() {
        return warehouse.writeAhead(transaction, options.bizdate());
    }

    /** The files of a slice, whose rows and sizes are known without a scan. */
    public List<StoredFile> files(TableName table, Slice slice) {
        return inputs.files(schemas.stored(table), slice, PartitionFilter.ALL);
    }

    /** What the script has done, durable and valid after closing. Call it once; queries may follow. */
    public ChangeSet finish() {
        declared.finish();
        awaited.noteReadsIn(transaction);
        return transaction.finish(options.author(), options.bizdate());
    }

    /** After {@link #finish}, the columns that the outcome depends on, for each table that was read. */
    public Map<TableName, ColumnSet> columnsRead() {
        return transaction.columnsRead();
    }

    /** For comparing versions of tables. That counts as no read. */
    public Comparisons comparisons() {
        return new Comparisons(warehouse.root(), transaction, () -> sessions.on(Engines.DUCKDB), transfers);
    }

    /** For setting up tables without a script. */
    public Fixtures fixtures() {
        return new Fixtures(runner, transfers);
    }

    /** Carries out the UNLOADs of a change set that has been published. It may be repeated. */
    public void deliver(ChangeSet published) {
        transaction.checkExports(published);
        for (int i = 0; i < published.exports().size(); i++) {
            List<Unloads.Unloaded> together = published.exporting(i).exports().stream()
                    .map(this::unloaded)
                    .toList();
            if (!together.isEmpty()) {
                transfers.unloads().deliver(together);
            }
        }
    }

    private Unloads.Unloaded unloaded(PendingExport export) {
        List<Path> files =
                export.files().stream().map(warehouse.root()::resolve).toList();
        return new Unloads.Unloaded(new TableFiles(FileColumn.numbered(export.columns()), files), export.destination());
    }

    @Override
    public void close() {
        try (once) {
            endTransaction();
        }
    }

    private void endTransaction() {
        try (transaction;
                functions) {
            sessions.close();
        }
    }

    Queries queries() {
        return queries;
    }

    /** What a plan shows that needs no engine, such as that of SHOW TABLES. */
    Rows shown(Plan plan) {
        return plan.accept(runner).rows();
    }

    Plan plan(Statement statement) {
        if (statement instanceof Definition.Drop drop && !drop.view() && transaction.isDamaged(nameOf(drop.name()))) {
            // The resolver would have to open the table, and dropping it is the last way to be rid of the damage.
            return new Plan.Drop(nameOf(drop.name()), false);
        }
        inputs.enter(statement);
        Plan plan = declared.plan(statement, resolver, schemas);
        sessions.tune(Tuning.of(resolver.settings(), statement, options.names()));
        if (!resolver.settings().allowsFullScan()) {
            plan.relations().forEach(Inputs::refuseFullScans);
        }
        return plan;
    }

    private PlanRunner.Effect run(Statement statement, Plan plan) {
        queries.prepare(
                plan instanceof Plan.Rewrite rewrite ? List.of(rewrite.changes(), rewrite.rows()) : plan.relations());
        if (statement instanceof Branching) {
            branches.decide(queries.fetch(plan.relations().get(0), scan -> Slice.VISIBLE, 1));
            return PlanRunner.Effect.NONE;
        }
        if (plan instanceof Plan.Nothing && statement instanceof Definition.Drop drop && !drop.view()) {
            // Nothing is there to drop, but the script also means any table that another commit creates meanwhile.
            transaction.drop(nameOf(drop.name()));
        }
        return plan.accept(runner);
    }

    private Rows rowsOf(Resource table) {
        return new TableResourceReader(schemas, queries).read(table);
    }

    private void carryOut(Plan plan) {
        plan.accept(runner);
    }

    private TableName nameOf(QualifiedName name) {
        return options.names().table(name.toString());
    }

    static <T> T located(Statement statement, Supplier<T> work) {
        try {
            return work.get();
        } catch (DaybreakException e) {
            throw e.locatedAt(statement.span().path(), statement.position());
        }
    }

    private Transfers newTransfers() {
        EngineConfig config = options.engines().config();
        return new Transfers(
                new Workbench(() -> (DuckDbSession) sessions.on(Engines.DUCKDB), transaction::scratch),
                Locations.of(options.projectFolder(), config.folders(), warehouse.root(), options.stores()),
                options.sources(),
                options.connections(),
                config.timeZone(),
                options.vantage().instance());
    }

    private static Resolver newResolver(TableStore warehouse, WorkspaceOptions options) {
        ZoneId zone = options.engines().config().timeZone();
        Clock clock = options.now().map(time -> Clock.fixed(time, zone)).orElse(warehouse.clock());
        Resolver resolver = new Resolver(options.names(), options.settings(), zone, clock);
        if (options.declarations().declarers().haveZonelessTimes()) {
            resolver.expectZonelessTimes();
        }
        return resolver;
    }
}
