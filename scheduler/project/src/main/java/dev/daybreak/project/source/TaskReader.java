package dev.daybreak.project.source;

import com.google.common.base.Suppliers;
import dev.daybreak.dqc.calendar.Holidays;
import dev.daybreak.project.annotation.Annotation;
import dev.daybreak.project.annotation.AnnotationReader;
import dev.daybreak.project.annotation.Annotations;
import dev.daybreak.project.config.Located;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.project.config.TaskRule;
import dev.daybreak.project.parameter.Variables;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.task.TaskOptions;
import dev.daybreak.project.task.TaskTables;
import dev.daybreak.project.task.WaitCondition;
import dev.daybreak.sql.lineage.Lineage;
import dev.daybreak.sql.lineage.TableUse;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.syntax.Command;
import dev.daybreak.sql.syntax.Script;
import dev.daybreak.sql.syntax.SourceText;
import dev.daybreak.sql.syntax.Statement;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Reads one script into a task. Needs nothing of the other tasks, so many can be read at once. */
public final class TaskReader {
    private static final String PRIORITY_SETTING = "odps.instance.priority";

    private final ProjectConfig config;
    private final Holidays holidays;
    private final DdlFolder ddl;
    private final Map<String, String> overrides;
    private final Summary.Source summaries;
    private final ScriptFile file;
    private final List<Problem> problems = new ArrayList<>();

    public TaskReader(
            ProjectConfig config,
            Holidays holidays,
            DdlFolder ddl,
            Map<String, String> overrides,
            Summary.Source summaries,
            ScriptFile file) {
        this.config = config;
        this.holidays = holidays;
        this.ddl = ddl;
        this.overrides = overrides;
        this.summaries = summaries;
        this.file = file;
    }

    /**
     * Call it once.
     *
     * @param substitute what to take for the file's text
     */
    public ReadTask read(Optional<String> substitute) {
        SourceText source = SourceText.of(file.path(), substitute.orElseGet(this::text));
        AnnotationReader reader = new AnnotationReader(problems::add);
        List<Annotation> own = file.kind() == Task.Kind.SQL ? reader.inSql(source) : reader.inShellOrPython(source);
        Annotations annotations = withRules(own, reader);
        String name = annotations.name().orElse(file.stem());
        TaskOptions options = annotations.options(holidays);
        Optional<Boolean> dependsOnPast = annotations.dependsOnPast();
        LocalDateTime sampleTime = options.schedule().scheduledTime(SampleDate.key(name, options.schedule()));
        Variables variables = Variables.at(sampleTime)
                .with(config.params())
                .with(options.params())
                .overriddenBy(overrides);

        int problemsBefore = problems.size();
        Supplier<Script> script = Suppliers.memoize(() -> parse(source, variables));
        Summary summary = summaries.find(file.path(), source.text(), sampleTime).orElse(null);
        List<TableUse> namedInFull = List.of();
        if (summary == null) {
            List<Statement> statements = script.get().statements();
            checkVariables(variables, options);
            Lineage lineage = Lineage.of(statements, config.names());
            TaskTables tables = new TableRoles(config.names(), variables, ddl, problems::add)
                    .of(lineage, annotations, options.checks());
            summary = new Summary(
                    tables, FunctionUses.of(statements, options.checks(), tables, ddl), priorityOf(statements));
            namedInFull = lineage.namedInFull();
        }
        boolean summaryTellsAll = problems.size() == problemsBefore && namedInFull.isEmpty();

        Task task = new Task(
                name,
                file.path(),
                file.kind(),
                source.text(),
                options.atLeastPriority(summary.priority()),
                summary.tables(),
                summary.functions(),
                dependsOnPast.orElse(false));
        return new ReadTask(
                task,
                script,
                namedInFull,
                summaryTellsAll ? Optional.of(summary) : Optional.empty(),
                dependsOnPast.isPresent(),
                problems);
    }

    private Script parse(SourceText source, Variables variables) {
        return new Script(
                source,
                file.kind() == Task.Kind.SQL
                        ? Statements.parse(file.path(), () -> variables.bind(source), problems::add)
                        : List.of());
    }

    private void checkVariables(Variables variables, TaskOptions options) {
        attempt(variables::values);
        for (Located wait : options.waitFor()) {
            attempt(() -> WaitCondition.parse(wait, variables.expand(wait), config.names()));
        }
    }

    private String text() {
        try {
            return file.read(config.encoding());
        } catch (DaybreakException e) {
            problems.add(e.problem());
            return "";
        }
    }

    private Annotations withRules(List<Annotation> own, AnnotationReader reader) {
        String name = new Annotations(List.of(own), reportedLater -> {}).name().orElse(file.stem());
        List<List<Annotation>> layers = new ArrayList<>();
        for (TaskRule rule : config.taskRules()) {
            if (rule.glob().matches(config, name, file.path())) {
                layers.add(reader.inRule(rule));
            }
        }
        layers.add(own);
        return new Annotations(layers, problems::add);
    }

    /** MaxCompute counts the other way round: 0 is first and 9, the default, last. */
    private static int priorityOf(List<Statement> statements) {
        int priority = TaskOptions.DEFAULT_PRIORITY;
        for (Statement statement : statements) {
            if (statement instanceof Command.SetOption set && set.key().equals(PRIORITY_SETTING)) {
                String digit = set.value().replaceAll("['\"\\s]", "");
                priority = digit.matches("\\d") ? Math.max(priority, 9 - Integer.parseInt(digit)) : priority;
            }
        }
        return priority;
    }

    private void attempt(Runnable step) {
        try {
            step.run();
        } catch (DaybreakException e) {
            problems.add(e.problem().locatedAt(file.path(), Position.NONE));
        }
    }
}
