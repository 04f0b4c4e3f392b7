package dev.daybreak.app.web.table.catalogue;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.daybreak.project.Project;
import dev.daybreak.project.source.SampleDate;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.task.TaskTables;
import dev.daybreak.sql.declare.Shape;
import dev.daybreak.sql.lineage.Lineage;
import dev.daybreak.sql.lineage.TableUse;
import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.plan.View;
import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.syntax.SourceText;
import dev.daybreak.sql.table.TableName;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What one version of a project says of tables and views, by the names that its scripts use. */
final class DeclaredTables {
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{[^}]*}");

    private final Project project;
    private final Map<TableName, Shape> shapes = new HashMap<>();
    private final Map<TableName, Pattern> dated = new TreeMap<>();
    private final Map<TableName, TableName> otherSpellings = new HashMap<>();
    private final Map<String, Set<TableName>> readByQuery = new ConcurrentHashMap<>();

    DeclaredTables(Project project) {
        this.project = project;
        Schemas schemas = project.knownTables().schemas();
        Set<TableName> unused = new HashSet<>(schemas.names());
        for (Task task : project.tasks()) {
            for (TableName table : task.tables().uses().keySet()) {
                if (!task.tables().has(table, TaskTables.Role.PRIVATE)) {
                    TableName declaredAs = isDated(table) ? onSampleDate(task, table) : table;
                    unused.remove(declaredAs);
                    shapes.merge(table, Shape.of(schemas, declaredAs), (one, other) -> one.isUnknown() ? other : one);
                }
            }
        }
        unused.forEach(table -> shapes.put(table, Shape.of(schemas, table)));
        nameDatedTablesOnce();
    }

    /**
     * Scripts may write {@code t_${yyyymmdd}} and read or drop {@code t_${yyyymmdd-1}}. Both are dates of one table,
     * which goes by the name that is filled.
     */
    private void nameDatedTablesOnce() {
        Map<String, List<TableName>> spellings = shapes.keySet().stream()
                .filter(DeclaredTables::isDated)
                .sorted()
                .collect(groupingBy(table -> pattern(table).pattern()));
        for (List<TableName> same : spellings.values()) {
            TableName name = same.stream().filter(this::isFilled).findFirst().orElse(same.get(0));
            dated.put(name, pattern(name));
            same.stream()
                    .filter(other -> !other.equals(name) && !isFilled(other))
                    .forEach(other -> otherSpellings.put(other, name));
        }
        shapes.keySet().removeAll(otherSpellings.keySet());
    }

    private boolean isFilled(TableName table) {
        return project.graph().writers(table).stream()
                .anyMatch(task -> project.task(task).tables().has(table, TaskTables.Role.FILLED));
    }

    Project project() {
        return project;
    }

    Map<TableName, Shape> shapes() {
        return shapes;
    }

    /** The name under which a table is listed, however a script spells its date. */
    TableName listedAs(TableName table) {
        return otherSpellings.getOrDefault(table, table);
    }

    /** The name by which the graph knows a stored table. */
    TableName asWritten(TableName table) {
        String name = table.toString();
        return shapes.containsKey(table)
                ? table
                : dated.entrySet().stream()
                        .filter(entry -> entry.getValue().matcher(name).matches())
                        .map(Map.Entry::getKey)
                        .findFirst()
                        .orElse(table);
    }

    /** The tables and views that a view's query names. Each query is parsed once. */
    Set<TableName> readBy(View view) {
        return readByQuery.computeIfAbsent(
                view.sql(),
                sql -> Lineage.of(
                                Parser.parse(SourceText.of("", sql)),
                                project.config().names())
                        .tables(kind -> kind == TableUse.Kind.READ));
    }

    private TableName onSampleDate(Task task, TableName template) {
        return project.bind(task, SampleDate.key(task.name(), task.schedule()), Map.of())
                .realName(template);
    }

    private static boolean isDated(TableName table) {
        return table.name().contains("${");
    }

    private static Pattern pattern(TableName template) {
        return Pattern.compile(Stream.of(VARIABLE.split(template.toString(), -1))
                .map(Pattern::quote)
                .collect(joining("\\d+")));
    }
}
