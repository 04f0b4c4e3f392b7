package dev.daybreak.engine.workspace;

import static java.util.stream.Collectors.joining;

import dev.daybreak.engine.Disk;
import dev.daybreak.engine.EngineConfig;
import dev.daybreak.engine.Engines;
import dev.daybreak.engine.Rows;
import dev.daybreak.engine.Scratch;
import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.engine.warehouse.TestCatalogs;
import dev.daybreak.engine.warehouse.TestClock;
import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.setting.Settings;
import dev.daybreak.sql.syntax.SourceText;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.table.ProjectNames;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.sql.DataSource;

/** A real warehouse and DuckDB, driven by SQL. Each one empties the database and the folder of its thread. */
public final class TestWarehouse {
    private static final ThreadLocal<Home> HOMES = ThreadLocal.withInitial(Home::create);

    /** A folder, and a DuckDB that may use only that. */
    private record Home(Path folder, Engines engines) {
        static Home create() {
            Path folder = Scratch.folder("engine");
            Runtime.getRuntime().addShutdownHook(new Thread(() -> Disk.delete(folder)));
            var config = new EngineConfig(List.of(folder), folder.resolve(".spill"), ZoneId.of("Asia/Shanghai"));
            return new Home(folder, new Engines(config));
        }
    }

    private final Home home = HOMES.get();
    private final TestClock clock = new TestClock();
    private final DataSource database = TestCatalogs.emptied();
    private final Path project;
    private Warehouse warehouse;
    private WorkspaceOptions options;

    public TestWarehouse() {
        project = home.folder().resolve("project");
        Disk.delete(project);
        warehouse = Warehouse.open(project.resolve("warehouse"), database, Optional.empty(), clock);
        options = WorkspaceOptions.of(
                home.engines(), project, new ProjectNames(Set.of("shop")), Declarations.NONE, Settings.DEFAULT);
    }

    public static List<Statement> parse(String sql) {
        return Parser.parse(SourceText.of("test.sql", sql)).statements();
    }

    public Warehouse warehouse() {
        return warehouse;
    }

    public TestClock clock() {
        return clock;
    }

    public Path project() {
        return project;
    }

    public WorkspaceOptions options() {
        return options;
    }

    /** Options for a task of a day in October 2022. */
    public WorkspaceOptions onDay(int day) {
        return options.forTask("task", LocalDate.of(2022, 10, day), Vantage.PRESENT);
    }

    /** As if the statements were in {@code ddl/}. */
    public void declare(String ddl) {
        options = WorkspaceOptions.of(
                home.engines(),
                project,
                options.names(),
                Declarations.of(parse(ddl), options.names()),
                Settings.DEFAULT);
    }

    /** Opens the warehouse again, remembering nothing, as another process would. */
    public void reopen(Path root) {
        warehouse = Warehouse.open(root, database, Optional.empty(), clock);
    }

    public Workspace begin() {
        return Workspace.begin(warehouse, options);
    }

    /** Runs a script without publishing it. The result has been through JSON, as a held one has. */
    public ChangeSet stage(WorkspaceOptions with, String script) {
        try (Workspace workspace = Workspace.begin(warehouse, with)) {
            rows(workspace, script);
            return ChangeSet.fromJson(workspace.finish().toJson());
        }
    }

    public ChangeSet stage(String script) {
        return stage(options, script);
    }

    /** Runs and publishes a script, and returns the rows of its last statement, with values joined by commas. */
    public List<String> run(WorkspaceOptions with, String script) {
        try (Workspace workspace = Workspace.begin(warehouse, with)) {
            List<String> rows = rows(workspace, script);
            ChangeSet changes = workspace.finish();
            warehouse.publish(changes);
            workspace.deliver(changes);
            return rows;
        }
    }

    public List<String> run(String script) {
        return run(options, script);
    }

    public static List<String> rows(Workspace workspace, String script) {
        Rows last = Rows.NONE;
        for (Statement statement : parse(script)) {
            last = workspace.execute(statement).rows();
        }
        return last.values().stream()
                .map(row -> row.stream().map(String::valueOf).collect(joining(",")))
                .toList();
    }

    /** The files under the warehouse's root whose names end so. */
    public List<Path> files(String ending) {
        try (Stream<Path> files = Files.walk(warehouse.root())) {
            return files.filter(file -> file.toString().endsWith(ending)).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
