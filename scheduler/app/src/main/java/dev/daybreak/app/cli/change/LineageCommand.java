package dev.daybreak.app.cli.change;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.daybreak.app.cli.Exit;
import dev.daybreak.app.cli.Invocation;
import dev.daybreak.app.cli.Services;
import dev.daybreak.app.cli.Subcommand;
import dev.daybreak.app.cli.output.Diagram;
import dev.daybreak.app.cli.output.TextTable;
import dev.daybreak.app.cli.project.ParamOption;
import dev.daybreak.app.json.Json;
import dev.daybreak.engine.workspace.StoredSchemas;
import dev.daybreak.project.LoadResult;
import dev.daybreak.project.Project;
import dev.daybreak.project.ProjectLoader;
import dev.daybreak.project.columns.ColumnGraph;
import dev.daybreak.project.columns.ColumnLineage;
import dev.daybreak.project.columns.ColumnLineage.Reached;
import dev.daybreak.project.task.Task;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Suggestions;
import dev.daybreak.sql.table.ProjectNames;
import dev.daybreak.sql.table.TableName;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "lineage", description = "Follow a column up to its sources and down to every use.")
public final class LineageCommand implements Subcommand {
    private enum Format {
        TEXT,
        JSON,
        DOT,
        MERMAID
    }

    @Parameters(paramLabel = "TABLE[.COLUMN]", description = "A table or view, or one of its columns.")
    private String subject = "";

    @Option(names = "--format", paramLabel = "text|json|dot|mermaid", description = "Text by default.")
    private Format format = Format.TEXT;

    @Mixin
    private ParamOption params = new ParamOption();

    @Override
    public Exit run(Invocation invocation) {
        LoadResult loaded = ProjectLoader.load(invocation.directory(), params.values());
        Project project = Invocation.valid(loaded);
        ColumnLineage lineage =
                lineageIn(graph(invocation, loaded), project.config().names());
        PrintWriter out = invocation.out();
        switch (format) {
            case TEXT -> {
                print(out, "Comes from", lineage.upstream(), project);
                out.println();
                print(out, "Goes to", lineage.downstream(), project);
            }
            case JSON -> out.println(Json.of(LineageJson.of(lineage)));
            case DOT -> diagram(lineage).printDot(out);
            case MERMAID -> diagram(lineage).printMermaid(out);
        }
        return Exit.DONE;
    }

    /** The warehouse is opened only for the columns of tables that the project does not declare. */
    private ColumnGraph graph(Invocation invocation, LoadResult loaded) {
        var declared = new ColumnGraph(loaded, loaded.project().knownTables(), params.values());
        try (Services services = Services.open(invocation)) {
            if (declared.isComplete() || !services.hasState()) {
                return declared;
            }
            try (var stored = new StoredSchemas(services.warehouse())) {
                return new ColumnGraph(loaded, loaded.tablesOver(stored.stored()), params.values());
            }
        }
    }

    private ColumnLineage lineageIn(ColumnGraph graph, ProjectNames names) {
        if (graph.tables().contains(names.table(subject))) {
            return ColumnLineage.of(graph, names.table(subject), Optional.empty());
        }
        int dot = subject.lastIndexOf('.');
        TableName table = names.table(dot < 0 ? subject : subject.substring(0, dot));
        if (!graph.tables().contains(table)) {
            List<String> known =
                    graph.tables().stream().map(TableName::toString).toList();
            throw new DaybreakException(
                    ErrorCode.UNKNOWN_TABLE,
                    "the project has no table " + table + Suggestions.didYouMean(table.toString(), known));
        }
        String column = subject.substring(dot + 1).toLowerCase(Locale.ROOT);
        List<String> columns = graph.columnsOf(table);
        if (!columns.isEmpty() && !columns.contains(column)) {
            throw new DaybreakException(
                    ErrorCode.UNKNOWN_COLUMN,
                    "no column " + column + " in " + table + Suggestions.didYouMean(column, columns));
        }
        return ColumnLineage.of(graph, table, Optional.of(column));
    }

    /** One line for the columns of a table that are reached in the same way. */
    private static void print(PrintWriter out, String heading, List<Reached> found, Project project) {
        out.println(heading + (found.isEmpty() ? " no table." : ":"));
        if (found.isEmpty()) {
            return;
        }
        TextTable lines = new TextTable("  STEPS", "TABLE", "USE", "TASK", "COLUMNS");
        found.stream()
                .collect(groupingBy(
                        reached -> List.of(
                                "  " + reached.distance(),
                                reached.column().table().toString(),
                                reached.use() + (reached.assumed() ? "?" : ""),
                                reached.task().orElse("(ddl/)")),
                        LinkedHashMap::new,
                        Collectors.mapping(reached -> reached.column().column(), joining(", "))))
                .forEach((way, columns) -> lines.addRow(
                        Stream.concat(way.stream(), Stream.of(columns)).toList()));
        lines.printTo(out);
        found.stream()
                .flatMap(reached -> reached.unknownIn().stream())
                .distinct()
                .forEach(task -> out.println(TextTable.printable("  ? " + task
                        + project.find(task)
                                .map(LineageCommand::whyUnknown)
                                .orElse(" has a view whose columns are not known")
                        + ", so every column is assumed.")));
    }

    private static String whyUnknown(Task task) {
        if (task.kind() != Task.Kind.SQL) {
            return " is a " + (task.kind() == Task.Kind.SHELL ? "shell" : "Python") + " task";
        }
        return task.isGate()
                ? " is a gate before a shell or Python task"
                : " has a statement that does not resolve, uses a table whose columns are not known, or gives one to a function";
    }

    /** An arrow is dashed where no value is known to pass along it. */
    private Diagram diagram(ColumnLineage lineage) {
        var diagram = new Diagram("lineage");
        lineage.upstream()
                .forEach(reached -> diagram.arrow(
                        reached.column().toString(), reached.from().toString(), !reached.carriesValue()));
        lineage.downstream()
                .forEach(reached -> diagram.arrow(
                        reached.from().toString(), reached.column().toString(), !reached.carriesValue()));
        return diagram;
    }
}
