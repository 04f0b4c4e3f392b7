package dev.daybreak.engine.workspace;

import dev.daybreak.engine.Engines;
import dev.daybreak.engine.transfer.Sources;
import dev.daybreak.engine.transfer.database.Connections;
import dev.daybreak.engine.transfer.store.Stores;
import dev.daybreak.engine.udf.FunctionSetup;
import dev.daybreak.sql.setting.Settings;
import dev.daybreak.sql.table.ProjectNames;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * How one attempt runs. Start from {@link #of} and change what differs.
 *
 * @param projectFolder what paths in LOAD and UNLOAD are relative to
 * @param settings those in force before the script's first SET
 * @param apart whether every query runs in a process of its own, and not only one that could run away
 * @param forReader whether the statements come from someone who may only read what the warehouse stores
 * @param author what {@code history} shows: a task's name, or a command's
 * @param vantage decides which version of each partition is read
 * @param now what {@code getdate()} and its relatives give; when empty, the time of each statement
 * @param maxRows how many rows of a SELECT are fetched
 * @param engineSql is told each query that the engine is about to run
 */
public record WorkspaceOptions(
        Engines engines,
        Path projectFolder,
        ProjectNames names,
        Declarations declarations,
        Settings settings,
        String engine,
        boolean apart,
        boolean forReader,
        String author,
        Optional<LocalDate> bizdate,
        Vantage vantage,
        Optional<Instant> now,
        int maxRows,
        Consumer<String> engineSql,
        FunctionSetup functions,
        Connections connections,
        Stores stores,
        Sources sources) {

    /** The author of statements that belong to no task. */
    public static final String BY_HAND = "sql";

    /** Ad-hoc statements on DuckDB, with no bizdate, fetching all rows. */
    public static WorkspaceOptions of(
            Engines engines, Path projectFolder, ProjectNames names, Declarations declarations, Settings settings) {
        return new WorkspaceOptions(
                engines,
                projectFolder,
                names,
                declarations,
                settings,
                Engines.DUCKDB,
                false,
                false,
                BY_HAND,
                Optional.empty(),
                Vantage.PRESENT,
                Optional.empty(),
                Integer.MAX_VALUE,
                sql -> {},
                FunctionSetup.DEFAULT,
                Connections.NONE,
                Stores.NONE,
                Sources.OWN);
    }

    public WorkspaceOptions onEngine(String name) {
        return changed(draft -> draft.engine = name);
    }

    public WorkspaceOptions runningApart(boolean always) {
        return changed(draft -> draft.apart = always);
    }

    public WorkspaceOptions forTask(String task, LocalDate date, Vantage seenFrom) {
        return changed(draft -> {
            draft.author = task;
            draft.bizdate = Optional.of(date);
            draft.vantage = seenFrom;
        });
    }

    public WorkspaceOptions withClockAt(Instant time) {
        return changed(draft -> draft.now = Optional.of(time));
    }

    public WorkspaceOptions fetchingAtMost(int rows) {
        return changed(draft -> draft.maxRows = rows);
    }

    public WorkspaceOptions loggingSqlTo(Consumer<String> log) {
        return changed(draft -> draft.engineSql = log);
    }

    public WorkspaceOptions withFunctions(FunctionSetup setup) {
        return changed(draft -> draft.functions = setup);
    }

    public WorkspaceOptions withConnections(Connections databases) {
        return changed(draft -> draft.connections = databases);
    }

    public WorkspaceOptions withStores(Stores buckets) {
        return changed(draft -> draft.stores = buckets);
    }

    public WorkspaceOptions readingFrom(Sources outside) {
        return changed(draft -> draft.sources = outside);
    }

    public WorkspaceOptions withDeclarations(Declarations others) {
        return changed(draft -> draft.declarations = others);
    }

    /** For a {@link ReaderWorkspace}. */
    WorkspaceOptions forReaderOn(Engines confined) {
        return changed(draft -> {
            draft.engines = confined;
            draft.engine = Engines.DUCKDB;
            draft.forReader = true;
            draft.connections = Connections.NONE;
        });
    }

    private WorkspaceOptions changed(Consumer<Draft> change) {
        Draft draft = new Draft();
        change.accept(draft);
        return new WorkspaceOptions(
                draft.engines,
                projectFolder,
                names,
                draft.declarations,
                settings,
                draft.engine,
                draft.apart,
                draft.forReader,
                draft.author,
                draft.bizdate,
                draft.vantage,
                draft.now,
                draft.maxRows,
                draft.engineSql,
                draft.functions,
                draft.connections,
                draft.stores,
                draft.sources);
    }

    /** The options that can be changed, starting as they are. */
    private final class Draft {
        Engines engines = engines();
        String engine = engine();
        boolean apart = apart();
        boolean forReader = forReader();
        String author = author();
        Optional<LocalDate> bizdate = bizdate();
        Vantage vantage = vantage();
        Optional<Instant> now = now();
        int maxRows = maxRows();
        Consumer<String> engineSql = engineSql();
        FunctionSetup functions = functions();
        Connections connections = connections();
        Stores stores = stores();
        Sources sources = sources();
        Declarations declarations = declarations();
    }
}
