package dev.daybreak.project.fingerprint;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.TreeMultimap;
import dev.daybreak.dqc.rule.Check;
import dev.daybreak.dqc.rule.SqlFragment;
import dev.daybreak.project.config.Located;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.project.parameter.Variables;
import dev.daybreak.project.source.SampleDate;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.task.TaskTables.Role;
import dev.daybreak.sql.lineage.Lineage;
import dev.daybreak.sql.lineage.TableUse;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.syntax.ColumnDefinition;
import dev.daybreak.sql.syntax.Definition;
import dev.daybreak.sql.syntax.SignificantWords;
import dev.daybreak.sql.syntax.SourceText;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.table.TableName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Gathers what one task's result depends on, apart from its date and the data that it reads. */
final class Ingredients {
    /**
     * @param resources the files of the functions that the task calls, which the digest leaves out
     * @param named a digest of each thing besides the script, by a name such as {@code view orders}
     */
    record Recipe(String digest, List<String> resources, Map<String, String> named) {}

    /** A date expression that includes the time of day, in its standard spelling. */
    private static final Pattern TIME_OF_DAY = Pattern.compile("\\$\\{cyctime}|\\$\\[[^\\]]*(hh|mi|/)");

    private final ProjectConfig config;
    private final Definitions definitions;
    private final Task task;
    private final Overrides overrides;
    private final List<String> words = new ArrayList<>();
    private final Set<TableName> relationsSeen = new HashSet<>();
    private final Set<String> functionsSeen = new HashSet<>();
    /** Sorted by what they say, so that it does not matter in which file a definition stands. */
    private final SortedSet<String> used = new TreeSet<>();

    private final SortedSet<String> resources = new TreeSet<>();
    private final SetMultimap<String, String> named = TreeMultimap.create();

    Ingredients(ProjectConfig config, Definitions definitions, Task task, Overrides overrides) {
        this.config = config;
        this.definitions = definitions;
        this.task = task;
        this.overrides = overrides;
    }

    /** Those of the task at one fixed date. */
    static Variables variables(ProjectConfig config, Task task, Map<String, String> overrides) {
        return Variables.at(task.schedule().scheduledTime(SampleDate.key(task.name(), task.schedule())))
                .with(config.params())
                .with(task.options().params())
                .overriddenBy(overrides);
    }

    /** @throws DaybreakException if the script uses a variable that has no value */
    Recipe gather() {
        Variables undated = variables(config, task, overrides.params()).undated();
        List<String> parts = new ArrayList<>(List.of(task.kind().name()));
        parts.addAll(task.kind() == Task.Kind.SQL ? ofSql(undated) : ofProcess(undated));
        parts.addAll(used);
        return recipe(parts);
    }

    /** The same for what decides the verdicts of the task's checks. */
    Recipe gatherChecks() {
        Variables undated = variables(config, task, overrides.params()).undated();
        for (Check check : task.options().checks()) {
            String text = check.table().map(SqlFragment::text).orElse("") + " "
                    + check.directive().text();
            List<String> rule = SignificantWords.of(
                    undated.bind(SourceText.of(check.path(), text)).text());
            used.add("check " + rule);
            follow(rule, task.tables().uses().keySet());
        }
        return recipe(List.copyOf(used));
    }

    private Recipe recipe(List<String> parts) {
        return new Recipe(
                Digest.of(parts),
                List.copyOf(resources),
                Map.copyOf(Maps.transformValues(named.asMap(), said -> Digest.of(List.copyOf(said)))));
    }

    private void use(String name, String said) {
        named.put(name, said);
        if (!said.isEmpty()) {
            used.add(said);
        }
    }

    /** Their values are in the bound script already, so this only names them. */
    private void nameVariables(Variables undated) {
        SourceText.of(task.path(), task.text()).substitute(placeholder -> {
            if (placeholder.hasBraces()) {
                String value = undated.expand(new Located(placeholder.text(), task.path(), Position.NONE));
                named.put("variable " + placeholder.body(), value);
            }
            return Optional.of("0");
        });
    }

    private List<String> ofSql(Variables undated) {
        String text = undated.bind(SourceText.of(task.path(), task.text())).text();
        List<String> script = SignificantWords.of(text);
        // The task's tables include those that only a check reads, which the script's words then do not name.
        follow(script, task.tables().uses().keySet());
        for (TableName table : task.tables().with(Role.WRITTEN)) {
            definitions.ofDefaults(table, task).forEach(statement -> addDefaults(table, statement));
        }
        UsedSettings.of(config, task, overrides, words).forEach((name, said) -> use("setting " + name, said));
        nameVariables(undated);
        if (text.contains("${cyctime}") || text.contains("$[")) {
            noteTimeOfDay(String.join("", script));
        }
        return script;
    }

    /** A process gets every variable through its environment, and is taken to use those whose names it mentions. */
    private List<String> ofProcess(Variables undated) {
        List<String> lines = SignificantLines.of(task.kind(), task.text());
        Set<String> mentioned = Set.copyOf(Splitter.onPattern("\\W+").splitToList(String.join("\n", lines)));
        Set<String> names = new HashSet<>(undated.values().keySet());
        // These include the ones that need an environment variable which is not set here.
        names.addAll(config.params().keySet());
        for (String name : names) {
            String plain = name.replaceAll("\\W", "_");
            if (mentioned.contains(plain) || mentioned.contains("DAYBREAK_" + plain.toUpperCase(Locale.ROOT))) {
                String value = undated.expand(new Located("${" + name + "}", task.path(), Position.NONE));
                use("variable " + name, name + "=" + value);
                noteTimeOfDay(value);
            }
        }
        return lines;
    }

    /** Moving a daily task to another hour changes its result only if it asks for the hour. */
    private void noteTimeOfDay(String text) {
        if (TIME_OF_DAY.matcher(text).find()) {
            task.schedule().onceADayAt().ifPresent(time -> use("scheduled time", "at " + time));
        }
    }

    private void follow(List<String> sql, Set<TableName> tables) {
        words.addAll(sql);
        for (TableName table : tables) {
            if (sql.contains(table.name()) && relationsSeen.add(table)) {
                definitions.ofRelation(table, task).forEach(statement -> addRelation(table, statement));
            }
        }
        for (int i = 1; i < sql.size(); i++) {
            if (sql.get(i).equals("(") && functionsSeen.add(sql.get(i - 1))) {
                definitions.ofFunction(sql.get(i - 1), task).forEach(this::addFunction);
            }
        }
    }

    private void addRelation(TableName name, Statement statement) {
        if (statement instanceof Definition.CreateView view) {
            List<String> query = SignificantWords.of(view.query().span().text());
            use("view " + name, "view " + name + view.columns() + Digest.of(query));
            follow(query, Lineage.of(List.of(view), config.names()).tables(kind -> kind == TableUse.Kind.READ));
        } else {
            use(
                    "external table " + name,
                    "table " + Digest.of(SignificantWords.of(statement.span().text())));
        }
    }

    private void addDefaults(TableName table, Statement statement) {
        for (ColumnDefinition column : ((Definition.CreateTable) statement).columns()) {
            if (column.defaultValue() != null) {
                use(
                        "declaration of default values in " + table,
                        "default " + SignificantWords.of(column.name().span().text())
                                + SignificantWords.of(
                                        column.defaultValue().span().text()));
            }
        }
    }

    private void addFunction(Statement statement) {
        var function = (Definition.CreateFunction) statement;
        String name = "function " + function.name().last();
        if (function.routine() != null) {
            List<String> body = SignificantWords.of(function.routine().span().text());
            use(name, name + " " + Digest.of(body));
            follow(body, Set.of());
            return;
        }
        use(name, name + " " + function.className() + function.resources());
        function.resources().forEach(listed -> resources.addAll(definitions.sourcesOf(listed, task)));
    }
}
