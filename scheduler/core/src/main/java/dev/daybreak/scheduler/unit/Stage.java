package dev.daybreak.scheduler.unit;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import dev.daybreak.engine.Engines;
import dev.daybreak.engine.warehouse.Branch;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.engine.workspace.WorkspaceOptions;
import dev.daybreak.project.BoundTask;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.calendar.Occurrence;
import dev.daybreak.project.columns.TaskReads;
import dev.daybreak.project.config.Located;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.task.TaskTables.Role;
import dev.daybreak.project.text.Wording;
import dev.daybreak.project.unit.UnitTest;
import dev.daybreak.project.unit.UnitTest.Listing;
import dev.daybreak.scheduler.attempt.Workspaces;
import dev.daybreak.scheduler.trial.LentFunctions;
import dev.daybreak.scheduler.vantage.EmptyVantage;
import dev.daybreak.sql.declare.Shape;
import dev.daybreak.sql.flow.ResolvedStatement;
import dev.daybreak.sql.lineage.Lineage;
import dev.daybreak.sql.lineage.TableUse;
import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Suggestions;
import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.syntax.Definition;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.syntax.Transfer;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Sets up one test of a task: a warehouse that starts empty, and in which the task's inputs have only the rows that the
 * test gives.
 */
final class Stage {
    private final Project project;
    private final UnitTest test;
    private final InstanceKey key;
    private final BoundTask task;
    private final Schemas schemas;
    private final TaskReads reads;
    private final Branch branch;
    private final Map<TableName, ListedRows> given = new LinkedHashMap<>();
    private final Map<TableName, TableSchema> standIns = new LinkedHashMap<>();
    private final WorkspaceOptions options;

    /** Throws a {@code DaybreakException} if the test is wrong. */
    Stage(Project project, UnitTest test, Workspaces workspaces, Branch branch) {
        this.project = project;
        this.test = test;
        this.branch = branch;
        this.key = instanceOf(project, test);
        this.task = project.bind(project.task(key.task()), key, test.params());
        this.schemas = task.schemas();
        this.reads = TaskReads.of(project, task, schemas);
        test.given().forEach(this::accept);
        Sets.union(task.tables(Role.INPUT), task.tables(Role.WRITTEN))
                .forEach(name -> schemas.find(name).ifPresent(table -> standIns.putIfAbsent(name, table)));
        var time = Bizdates.instantOf(
                task.task().schedule().scheduledTime(key), project.config().timezone());
        WorkspaceOptions asTask = workspaces.optionsOf(project, key, new EmptyVantage(key.bizdate()), time, line -> {});
        this.options = asTask.onEngine(Engines.DUCKDB)
                .fetchingAtMost(Integer.MAX_VALUE)
                .withDeclarations(asTask.declarations().without(standIns.keySet()));
    }

    InstanceKey key() {
        return key;
    }

    BoundTask task() {
        return task;
    }

    /** Creates the inputs. Throws if the given rows do not fit them. */
    void fill() {
        try (Workspace workspace = Workspace.begin(branch, options)) {
            standIns.values().forEach(workspace.fixtures()::create);
            given.values().forEach(rows -> add(rows, workspace));
            LentFunctions.setUp(workspace, project, key, test.params());
            branch.add(workspace.finish());
        }
    }

    /** Opens a workspace on the test's warehouse. The caller closes it. */
    Workspace open() {
        return Workspace.begin(branch, options);
    }

    /**
     * Returns the task's script without the statements that load a table, or declare it as external, where the test
     * gives that table's rows.
     */
    List<Statement> script() {
        List<Statement> script = Parser.parse(task.source()).statements();
        Lineage lineage = Lineage.of(script, project.config().names());
        Set<TableName> replaced = lineage.uses().stream()
                .filter(use -> given.containsKey(use.table()) && bringsInRows(use.statement()))
                .map(TableUse::table)
                .collect(toSet());
        List<Statement> left = new ArrayList<>(script);
        for (TableName table : replaced) {
            List<Statement> upToLast = new ArrayList<>();
            for (TableUse use : lineage.uses()) {
                if (use.table().equals(table) && use.kind() != TableUse.Kind.READ) {
                    upToLast.add(use.statement());
                    if (bringsInRows(use.statement())) {
                        left.removeAll(upToLast);
                    }
                }
            }
        }
        for (Statement statement : left) {
            if (statement instanceof Transfer.LoadQuery load) {
                throw test.task()
                        .refusal(
                                ErrorCode.INVALID_TEST,
                                "a test asks no database, so list the rows that the task would load into "
                                        + load.table() + " under given:");
            }
        }
        return left;
    }

    /** @param candidates the tables that may be named here */
    TableName tableOf(Listing listing, Set<TableName> candidates, String verb) {
        TableName name = project.config().names().table(task.expand(listing.table()));
        if (!candidates.contains(name)) {
            List<String> known =
                    candidates.stream().map(TableName::toString).sorted().toList();
            String near = Suggestions.didYouMean(name.toString(), known);
            throw listing.table()
                    .refusal(
                            ErrorCode.UNKNOWN_TABLE,
                            "%s %s no table %s%s"
                                    .formatted(
                                            key.task(),
                                            verb,
                                            name,
                                            near.isEmpty() && !known.isEmpty()
                                                    ? ", but " + Wording.list(known, 10)
                                                    : near));
        }
        return name;
    }

    ListedRows rowsOf(Listing listing, TableSchema table) {
        PartitionFilter used = Optional.ofNullable(reads.tables().get(table.name()))
                .map(TaskReads.Read::partitions)
                .filter(read -> !read.coversAll())
                .orElseGet(() -> task.footprint().writes().getOrDefault(table.name(), PartitionFilter.ALL));
        return new ListedRows(listing, table, used, task, key.bizdate());
    }

    private void accept(Listing listing) {
        Set<TableName> written = Sets.union(task.tables(Role.WRITTEN), task.tables(Role.PRIVATE));
        TableName name = tableOf(listing, Sets.union(reads.tables().keySet(), written), "uses");
        TableSchema table = schemas.find(name)
                .or(() -> schemas.findView(name).map(view -> new TableSchema(name, view.columns(), List.of())))
                .or(() -> createdByScript(name))
                .orElseThrow(() -> listing.table()
                        .refusal(
                                ErrorCode.UNKNOWN_TABLE,
                                "the columns of " + name + " are not known; declare it under ddl/"));
        if (given.put(name, rowsOf(listing, table)) != null) {
            throw listing.table().refusal(ErrorCode.INVALID_TEST, name + " is given twice");
        }
        standIns.put(name, table);
    }

    private Optional<TableSchema> createdByScript(TableName name) {
        return ResolvedStatement.all(
                        task.scriptWithChecks().statements(),
                        task.newResolver(),
                        schemas,
                        project.config().names())
                .stream()
                .flatMap(resolved -> Shape.createdBy(resolved.plan()).table().stream())
                .filter(table -> table.name().equals(name))
                .findFirst();
    }

    private void add(ListedRows rows, Workspace workspace) {
        Path folder = project.config().directory();
        List<Column> named = rows.namedColumns(workspace.comparisons(), folder);
        rows.located(() -> rows.listing().file().isPresent()
                ? workspace.fixtures().add(rows.table(), rows.defaultsBesides(named), rows.layout(folder))
                : workspace.fixtures().add(rows.table(), rows.typed(rows.table().partitionColumns())));
    }

    private static boolean bringsInRows(Statement statement) {
        return statement instanceof Transfer.LoadFiles
                || statement instanceof Transfer.LoadQuery
                || (statement instanceof Definition.CreateTable create && create.external());
    }

    private static InstanceKey instanceOf(Project project, UnitTest test) {
        Located name = test.task();
        Task task = project.find(name.text())
                .orElseThrow(() -> name.refusal(
                        ErrorCode.INVALID_TEST,
                        "there is no task " + name.text()
                                + Suggestions.didYouMean(
                                        name.text(), project.graph().order())));
        if (task.kind() != Task.Kind.SQL) {
            throw name.refusal(ErrorCode.INVALID_TEST, "only an SQL task can be tested");
        }
        List<InstanceKey> day =
                task.occurrences(test.bizdate()).stream().map(Occurrence::key).toList();
        List<InstanceKey> meant = day.stream()
                .filter(key -> test.at().stream()
                        .allMatch(task.schedule().scheduledTime(key).toLocalTime()::equals))
                .toList();
        if (meant.size() != 1) {
            throw name.refusal(
                    ErrorCode.INVALID_TEST,
                    "choose one of the task's times with at:; they are "
                            + Wording.list(
                                    day.stream()
                                            .map(key -> task.schedule()
                                                    .scheduledTime(key)
                                                    .toLocalTime())
                                            .toList(),
                                    24));
        }
        return meant.get(0);
    }
}
