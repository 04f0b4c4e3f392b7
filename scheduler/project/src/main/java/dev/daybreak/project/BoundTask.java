package dev.daybreak.project;

import com.google.common.base.Suppliers;
import dev.daybreak.dqc.measure.CheckAnalysis;
import dev.daybreak.dqc.rule.Check;
import dev.daybreak.dqc.rule.CheckSuite;
import dev.daybreak.dqc.rule.SqlFragment;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.config.Located;
import dev.daybreak.project.parameter.Variables;
import dev.daybreak.project.schema.KnownTables;
import dev.daybreak.project.source.SampleDate;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.task.TaskTables;
import dev.daybreak.project.task.TaskTables.Role;
import dev.daybreak.project.task.WaitCondition;
import dev.daybreak.sql.footprint.Footprints;
import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.resolve.Resolver;
import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.syntax.Script;
import dev.daybreak.sql.syntax.SourceText;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.table.Footprint;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A task at one scheduled time: its variables have values, and its tables their real names. */
public final class BoundTask {
    private final Project project;
    private final Task task;
    private final LocalDateTime scheduledTime;
    private final Map<String, String> overrides;
    private final Variables variables;
    private final Supplier<Map<TableName, TableName>> templates = Suppliers.memoize(this::templatesByRealName);

    BoundTask(Project project, Task task, InstanceKey key, Map<String, String> overrides) {
        this.project = project;
        this.task = task;
        this.scheduledTime = task.schedule().scheduledTime(key);
        this.overrides = Map.copyOf(overrides);
        this.variables = Variables.at(scheduledTime)
                .with(project.config().params())
                .with(task.options().params())
                .overriddenBy(overrides);
    }

    public Task task() {
        return task;
    }

    /** The script to run. Only SQL is bound; other scripts get {@link #variables()} as their environment. */
    public SourceText source() {
        SourceText written = SourceText.of(task.path(), task.text());
        return task.kind() == Task.Kind.SQL ? variables.bind(written) : written;
    }

    /** Binds other SQL of this task, such as a check's expression. */
    public SourceText bind(SourceText sql) {
        return variables.bind(sql);
    }

    /** A name or a value, with this instance's values in the place of its variables. */
    public String expand(Located text) {
        return variables.expand(text);
    }

    public SortedMap<String, String> variables() {
        return variables.values();
    }

    /** The variables whose values hold one of some secret environment variables. */
    public Set<String> variablesHolding(Set<String> secrets) {
        return variables.builtFrom(
                definition -> project.config().secretVariables().refersTo(definition, secrets));
    }

    /** The name that one of this instance's tables has in the graph, the same on every date. */
    public TableName template(TableName real) {
        return templates.get().getOrDefault(real, real);
    }

    public List<WaitCondition> waitFor() {
        return task.options().waitFor().stream()
                .map(text -> WaitCondition.parse(
                        text, variables.expand(text), project.config().names()))
                .toList();
    }

    public SortedSet<TableName> tables(Role role) {
        return task.tables().with(role).stream().map(this::realName).collect(Collectors.toCollection(TreeSet::new));
    }

    /**
     * The rules for each table that has any. An output that only an annotation names may be no table
     * at all, as a gate's is, so it gets the task's own checks but no default one.
     */
    public SortedMap<TableName, CheckSuite> checks() {
        SortedMap<TableName, CheckSuite> suites = new TreeMap<>();
        TaskTables tables = task.tables();
        for (TableName table : tables.uses().keySet()) {
            boolean filled = tables.has(table, Role.OUTPUT) && !tables.has(table, Role.ONLY_CREATED);
            boolean scratch = tables.has(table, Role.INTERMEDIATE)
                    && project.graph().readers(table).isEmpty();
            List<Check> checks = task.options().checks().stream()
                    .filter(check -> check.table()
                            .map(named -> isWritten(table) && realName(named).equals(realName(table)))
                            .orElse(filled))
                    .toList();
            CheckSuite suite = CheckSuite.of(checks, filled && !scratch && tables.has(table, Role.WRITTEN));
            if (!suite.isEmpty()) {
                suites.put(realName(table), suite);
            }
        }
        return suites;
    }

    /**
     * The partitions that the instance may read and write; where that is unknown, whole tables. Of a shell or Python
     * task nothing is known but its annotations.
     */
    public Footprint footprint() {
        if (task.kind() != Task.Kind.SQL) {
            return wholeTables();
        }
        try {
            return Footprints.of(
                    scriptWithChecks(),
                    newResolver(),
                    schemas(),
                    project.config().names());
        } catch (DaybreakException failsOnThisDate) {
            // The attempt will report it, and fail alone.
            return wholeTables();
        }
    }

    /** An SQL task's statements, and after them the {@link #readsOfChecks}. */
    public Script scriptWithChecks() {
        Script script = Parser.parse(source());
        return new Script(
                script.source(),
                Stream.concat(script.statements().stream(), readsOfChecks().stream())
                        .toList());
    }

    /** Queries for whatever the checks read besides the task's output. */
    public List<Statement> readsOfChecks() {
        return checks().values().stream()
                .flatMap(suite -> CheckAnalysis.reads(suite, this::bind).stream())
                .toList();
    }

    /** What the project's own statements say of the tables, at the moment before this instance runs. */
    public Schemas schemas() {
        return schemas(project.knownTables());
    }

    /** The same, where the statements have been laid over the tables of a warehouse. */
    public Schemas schemas(KnownTables known) {
        BoundTask sample = project.bind(task, SampleDate.key(task.name(), task.schedule()), overrides);
        Map<TableName, TableName> sampleNames = new HashMap<>();
        task.tables().uses().keySet().stream()
                .filter(template -> template.toString().contains("$"))
                .forEach(template -> sampleNames.put(realName(template), sample.realName(template)));
        return known.seenBy(task.name(), sampleNames);
    }

    /** For looking at the script without running it. Its clock stands at the scheduled time. */
    public Resolver newResolver() {
        return project.config().resolverAt(scheduledTime);
    }

    private Map<TableName, TableName> templatesByRealName() {
        return task.tables().uses().keySet().stream()
                .collect(Collectors.toMap(this::realName, template -> template, (first, other) -> first));
    }

    private Footprint wholeTables() {
        return new Footprint(
                whole(Role.INPUT, Role.CHECK_INPUT, Role.EXCLUDED_INPUT, Role.READ_BACK),
                whole(Role.OUTPUT, Role.EXCLUDED_OUTPUT));
    }

    private Map<TableName, PartitionFilter> whole(Role... roles) {
        return Stream.of(roles)
                .flatMap(role -> tables(role).stream())
                .distinct()
                .collect(Collectors.toMap(table -> table, table -> PartitionFilter.ALL));
    }

    private boolean isWritten(TableName table) {
        return task.tables().has(table, Role.OUTPUT) || task.tables().has(table, Role.EXCLUDED_OUTPUT);
    }

    /** The reverse of {@link #template}. */
    public TableName realName(TableName template) {
        return variables.table(task.tables().mention(template), project.config().names());
    }

    private TableName realName(SqlFragment written) {
        return variables.table(
                new Located(written.text(), written.path(), written.position()),
                project.config().names());
    }
}
