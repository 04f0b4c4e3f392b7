package dev.daybreak.scheduler.unit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.daybreak.engine.Disk;
import dev.daybreak.engine.Rows;
import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.engine.warehouse.TableRows;
import dev.daybreak.engine.warehouse.TableStore;
import dev.daybreak.engine.warehouse.WorkingTable;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.project.BoundTask;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.columns.TaskReads;
import dev.daybreak.project.dating.PartitionDays;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.task.TaskTables.Role;
import dev.daybreak.project.text.Wording;
import dev.daybreak.project.unit.TestFiles;
import dev.daybreak.project.unit.TestWriter;
import dev.daybreak.project.unit.UnitTest;
import dev.daybreak.scheduler.attempt.Workspaces;
import dev.daybreak.scheduler.instance.RefusedException;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.scheduler.request.InstanceName;
import dev.daybreak.scheduler.unit.Sampler.Input;
import dev.daybreak.sql.flow.ColumnFlow;
import dev.daybreak.sql.flow.ResolvedStatement;
import dev.daybreak.sql.flow.TableColumn;
import dev.daybreak.sql.format.SyntaxFormat;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.ColumnSet;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import dev.daybreak.sql.type.DataType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Writes a small test from a real day: a few rows of what the task read, and what its present script makes of them. */
public final class Recorder {
    /** Larger samples are tried while the script's filters leave nothing of a smaller one. */
    private static final List<Integer> SIZES = List.of(6, 30, 150);

    private static final int FEW_ENOUGH = 20;

    private static final int MOST_EXPECTED = 500;

    /** @param blocked whether the task's checks would hold these rows back */
    private record Output(Map<String, Rows> tables, boolean blocked) {
        long rows() {
            return tables.values().stream()
                    .mapToLong(rows -> rows.values().size())
                    .sum();
        }
    }

    private final Project project;
    private final InstanceKey key;
    private final BoundTask task;
    private final Map<String, String> params;
    private final TestRunner runner;
    private final String path;

    public Recorder(Project project, InstanceKey key, Map<String, String> params, TestRunner runner) {
        this.project = project;
        this.key = key;
        this.params = params;
        this.task = project.bind(project.task(key.task()), key, params);
        this.runner = runner;
        this.path = TestFiles.FOLDER + "/"
                + key.toString().replaceAll("[\\s/\\\\]", "_").replace(":", "") + ".yml";
    }

    /** Returns the new file's path from the project's folder. It leaves no file unless the test passes. */
    public String record(Workspaces live, TableStore warehouse, StateQueries queries) {
        Path file = project.config().directory().resolve(path);
        if (Files.exists(file)) {
            throw new DaybreakException(ErrorCode.ALREADY_EXISTS, path + " exists; rename or remove it first");
        }
        if (task.task().kind() != Task.Kind.SQL || task.task().isGate()) {
            throw new DaybreakException(ErrorCode.USAGE, "only an SQL task that writes a table can be tested");
        }
        String text;
        try (Workspace workspace = Workspace.begin(warehouse, live.optionsOf(project))) {
            text = record(
                    new Sampler(workspace, inputs(workspace, queries.reads().of(key)), joinKeys()));
        }
        Disk.createFolder(Disk.parent(file));
        Disk.unchecked(() -> Files.writeString(file, text, StandardOpenOption.CREATE_NEW));
        TestResult replayed = runner.run(path);
        if (replayed.status() != TestResult.Status.PASSED) {
            Disk.delete(file);
            throw new RefusedException(
                    "the recorded test does not pass, as happens when a script uses rand() or picks rows in no"
                            + " fixed order, so it was not kept: " + replayed.message());
        }
        return path;
    }

    private String record(Sampler sampler) {
        Iterator<Integer> sizes = SIZES.iterator();
        while (true) {
            Map<String, Rows> given = new LinkedHashMap<>();
            sampler.sample(sizes.next()).forEach((table, rows) -> given.put(table.toString(), rows));
            if (run(given).rows() > 0) {
                List.copyOf(given.keySet()).forEach(table -> thinOut(given, table));
                Output output = run(given);
                return TestWriter.write(heading(output.blocked()), given, output.tables());
            }
            if (!sizes.hasNext()) {
                throw new RefusedException(
                        key + " gives no rows for a small sample of its input, so write this test by hand");
            }
        }
    }

    /** Halves a table's rows for as long as the script makes something of one half. */
    private void thinOut(Map<String, Rows> given, String table) {
        Rows all = requireNonNull(given.get(table));
        int count = all.values().size();
        if (count <= FEW_ENOUGH) {
            return;
        }
        for (var half : Lists.partition(all.values(), (count + 1) / 2)) {
            given.put(table, new Rows(all.columns(), half, false));
            if (run(given).rows() > 0) {
                thinOut(given, table);
                return;
            }
        }
        given.put(table, all);
    }

    /** The rows pass through the text of a test, so that they are what a later run will be given. */
    private Output run(Map<String, Rows> given) {
        Map<String, Object> heading = heading(false);
        heading.put("expect_blocked", true);
        UnitTest draft = runner.read(TestWriter.write(heading, given, Map.of()));
        return runner.afterRunning(draft, (stage, workspace, report) -> {
            Map<String, Rows> tables = new LinkedHashMap<>();
            for (TableName name : Sets.intersection(task.tables(Role.WRITTEN), task.tables(Role.OUTPUT))) {
                workspace
                        .revisions()
                        .table(name)
                        .ifPresent(table -> tables.put(name.toString(), rowsOf(table, workspace)));
            }
            return new Output(tables, report.holds());
        });
    }

    private Rows rowsOf(WorkingTable table, Workspace workspace) {
        TableRows output = TestRunner.outputOf(table, key.bizdate());
        if (output.count() > MOST_EXPECTED) {
            throw new RefusedException("%s writes %s to %s even for a small input, which is too many for a test"
                    .formatted(
                            key,
                            Wording.count(output.count(), "row"),
                            table.schema().name()));
        }
        Input all = input(output, ColumnSet.ALL);
        String order = all.columns().stream()
                .filter(column -> !column.type().isComplex() && column.type() != DataType.Primitive.JSON)
                .map(column -> SyntaxFormat.name(column.name()))
                .collect(joining(", "));
        return Sampler.select(
                workspace, all, Optional.empty(), order.isEmpty() ? "" : "ORDER BY " + order, MOST_EXPECTED);
    }

    /** @param read the partitions that the published instance read, which are known better than from its script */
    private List<Input> inputs(Workspace workspace, Map<String, PartitionFilter> read) {
        List<Input> inputs = new ArrayList<>();
        Schemas schemas = task.schemas();
        TaskReads.of(project, task, schemas).tables().forEach((name, use) -> {
            boolean isOwnWork = task.tables(Role.INTERMEDIATE).contains(name);
            boolean onlyAwaited =
                    task.task().tables().has(task.template(name), Role.ANNOTATED) && !read.containsKey(name.toString());
            if (schemas.findFiles(name).isPresent()) {
                throw new RefusedException(name + " is an external table, so list its rows in a test by hand");
            }
            workspace
                    .comparisons()
                    .published(name, read.getOrDefault(name.toString(), use.partitions()))
                    .filter(unused -> !isOwnWork && !onlyAwaited)
                    .map(rows -> rows.where(file -> PartitionDays.of(file.partition())
                            .filter(key.bizdate()::isBefore)
                            .isEmpty()))
                    .filter(rows -> rows.count() > 0)
                    .ifPresent(rows -> inputs.add(input(rows, use.columns())));
        });
        inputs.sort(Comparator.comparing(input -> input.table().name()));
        return inputs;
    }

    /** A row needs at least one column, even if the script only counts it. */
    private static Input input(TableRows rows, ColumnSet used) {
        TableSchema table = rows.schema();
        List<Column> columns = table.allColumns().stream()
                .filter(column ->
                        used.contains(column.name()) || table.partitionColumns().contains(column))
                .toList();
        return new Input(
                table,
                columns.isEmpty() ? table.columns().subList(0, 1) : columns,
                rows.files().stream().map(StoredFile::partition).distinct().toList(),
                rows.count());
    }

    private List<Set<TableColumn>> joinKeys() {
        return ResolvedStatement.all(
                        task.scriptWithChecks().statements(),
                        task.newResolver(),
                        task.schemas(),
                        project.config().names())
                .stream()
                .flatMap(statement -> statement.relations().stream())
                .flatMap(relation -> ColumnFlow.of(relation).joinKeys().stream())
                .toList();
    }

    private Map<String, Object> heading(boolean withoutChecks) {
        Map<String, Object> heading = new LinkedHashMap<>();
        heading.put("task", key.task());
        heading.put("bizdate", Long.valueOf(Bizdates.format(key.bizdate())));
        InstanceName.of(key, task.task()).at().ifPresent(time -> heading.put("at", time.toString()));
        if (!params.isEmpty()) {
            heading.put("params", new TreeMap<>(params));
        }
        if (withoutChecks) {
            heading.put("checks", false);
        }
        return heading;
    }
}
