package dev.daybreak.scheduler.attempt;

import com.google.common.collect.Maps;
import dev.daybreak.engine.Engines;
import dev.daybreak.engine.transfer.database.Connections;
import dev.daybreak.engine.transfer.database.Login;
import dev.daybreak.engine.udf.FunctionSetup;
import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.engine.warehouse.TableStore;
import dev.daybreak.engine.workspace.Declarations;
import dev.daybreak.engine.workspace.Vantage;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.engine.workspace.WorkspaceOptions;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.config.DatabaseConfig;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.project.config.Secret;
import dev.daybreak.project.task.TaskOptions;
import dev.daybreak.scheduler.vantage.DateVantage;
import dev.daybreak.scheduler.vantage.DayVantage;
import dev.daybreak.sql.setting.Settings;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Opens workspaces with a project's settings. */
public final class Workspaces {
    private final TableStore warehouse;
    private final Engines engines;

    /** Indexing a project's DDL is too slow to repeat for each attempt. */
    private final Map<Project, WorkspaceOptions> known = Collections.synchronizedMap(new WeakHashMap<>());

    public Workspaces(TableStore warehouse, Engines engines) {
        this.warehouse = warehouse;
        this.engines = engines;
    }

    /** For work that needs none of the project's scripts, such as delivering the UNLOADs of a change set. */
    public Workspace withoutScripts(ProjectConfig config) {
        return Workspace.begin(warehouse, options(config, Declarations.NONE));
    }

    /** For comparing what a change set would publish with what is there. */
    public Workspace showing(ProjectConfig config, ChangeSet changes) {
        return Workspace.over(warehouse, options(config, Declarations.NONE), changes);
    }

    /** The project's settings and DDL, for statements that belong to no task. */
    public WorkspaceOptions optionsOf(Project project) {
        return known.computeIfAbsent(
                project,
                key -> options(
                        key.config(),
                        Declarations.of(
                                key.ddl(),
                                key.config().names(),
                                key.knownTables().declarers(),
                                key.knownTables().schemas())));
    }

    /** The same for statements that someone runs by hand, perhaps for a bizdate. */
    public WorkspaceOptions byHand(Project project, Optional<LocalDate> bizdate) {
        WorkspaceOptions undated = optionsOf(project);
        boolean asOfTheDate = project.config().maxPt() == ProjectConfig.MaxPt.BIZDATE;
        return bizdate.map(date ->
                        undated.forTask(undated.author(), date, asOfTheDate ? new DayVantage(date) : Vantage.PRESENT))
                .orElse(undated);
    }

    TableStore warehouse() {
        return warehouse;
    }

    /** @param log gets what the task's functions print */
    public WorkspaceOptions optionsOf(
            Project project, InstanceKey key, Vantage vantage, Instant clock, Consumer<String> log) {
        TaskOptions task = project.task(key.task()).options();
        return optionsOf(project)
                .onEngine(task.engine())
                .forTask(key.task(), key.bizdate(), vantage)
                .withClockAt(clock)
                .fetchingAtMost(TaskRunner.ROWS_LOGGED)
                .withFunctions(functions(project.config(), task.env(), log));
    }

    Workspace forAttempt(Attempt attempt, DateVantage vantage) {
        return Workspace.begin(
                warehouse,
                optionsOf(attempt.project(), attempt.key(), vantage, vantage.clock(), attempt.log()::line)
                        .runningApart(attempt.lease().alone()));
    }

    private WorkspaceOptions options(ProjectConfig config, Declarations declarations) {
        return WorkspaceOptions.of(
                        engines, config.directory(), config.names(), declarations, Settings.of(config.settings()))
                .withFunctions(functions(config, Set.of(), line -> {}))
                .withConnections(connections(config))
                .withStores(config.reachableStores());
    }

    public static Connections connections(ProjectConfig config) {
        return new Connections(Maps.transformValues(config.connections(), Workspaces::login));
    }

    private static FunctionSetup functions(ProjectConfig config, Set<String> asked, Consumer<String> log) {
        return new FunctionSetup(config.python(), config.secretVariables().except(asked), log);
    }

    private static Supplier<Login> login(DatabaseConfig database) {
        return () -> new Login(
                database.url().reveal(),
                database.user().map(Secret::reveal),
                database.password().map(Secret::reveal));
    }
}
