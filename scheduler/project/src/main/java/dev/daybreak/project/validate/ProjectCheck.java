package dev.daybreak.project.validate;

import dev.daybreak.dqc.measure.CheckAnalysis;
import dev.daybreak.project.BoundTask;
import dev.daybreak.project.Project;
import dev.daybreak.project.TaskVariables;
import dev.daybreak.project.memo.Findings;
import dev.daybreak.project.schema.KnownTables;
import dev.daybreak.project.source.SampleDate;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.task.WaitCondition;
import dev.daybreak.sql.advice.Advisor;
import dev.daybreak.sql.lineage.Lineage;
import dev.daybreak.sql.lineage.TableUse;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.syntax.Definition;
import dev.daybreak.sql.syntax.Script;
import dev.daybreak.sql.syntax.Span;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.table.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Checks the parts of a project against the tables that are known. What uses a table without DDL goes unchecked. Any thread
 * may ask.
 *
 * @param live whether the tables lie over those of a warehouse, so that one which is unknown does not exist
 * @param mayBeCreated tells of an unknown table whether a task may create it in a way that validation cannot follow
 */
record ProjectCheck(
        Project project,
        KnownTables known,
        Map<String, String> overrides,
        boolean live,
        Predicate<TableName> mayBeCreated) {

    /** Two declarations that disagree are refused only if the stored table does not suit them, so elsewhere they only warn. */
    Problem problemOf(KnownTables.Drift drift) {
        Problem problem = drift.problem();
        return live ? problem : Problem.warning(problem.path(), problem.position(), problem.code(), problem.message());
    }

    /** @param schemas those of {@link KnownTables#schemas} */
    Findings inDdl(Statement statement, Schemas schemas) {
        StatementCheck check =
                new StatementCheck(project.config(), known, SampleDate.resolver(project.config()), schemas);
        check.forgetWhatIsCreatedBy(statement);
        List<Problem> problems = new ArrayList<>();
        check.run(statement, "duckdb").ifPresent(problems::add);
        problems.addAll(check.warnings());
        return new Findings(
                problems,
                live && statement instanceof Definition.CreateView
                        ? undefinedTables(
                                Lineage.of(List.of(statement), project.config().names()),
                                schemas,
                                table -> readersExpect(statement, table))
                        : List.of());
    }

    /**
     * Resolves a task's statements and checks, and advises on them. {@link Revalidation} remembers the result, so whatever this
     * comes to take from the other tasks, apart from the schemas, must be added to {@link TaskSurroundings#facts}.
     *
     * @param schemas those of {@link KnownTables#seenBy}
     */
    Findings inScript(Task task, Script script, Schemas schemas) {
        BoundTask bound = bind(task);
        String engine = task.options().engine();
        StatementCheck check = new StatementCheck(project.config(), known, bound.newResolver(), schemas);
        Advisor advisor = new Advisor(new TaskSurroundings(project, bound));
        List<Problem> problems = new ArrayList<>();
        for (Statement statement : script.statements()) {
            check.run(statement, engine, advisor).ifPresent(problems::add);
        }
        problems.addAll(check.warnings());
        problems.addAll(advisor.advice());

        Predicate<TableName> fromOutside = table -> comesFromOutside(bound, table);
        List<Problem> undefined = new ArrayList<>(undefinedTables(advisor.lineage(), schemas, fromOutside));
        bound.checks().forEach((table, suite) -> {
            List<Problem> mistakes =
                    CheckAnalysis.validate(suite, table, bound::bind, query -> check.resolve(query, engine));
            problems.addAll(mistakes);
            if (mistakes.isEmpty()) {
                Lineage reads = Lineage.of(
                        CheckAnalysis.reads(suite, bound::bind),
                        project.config().names());
                undefined.addAll(undefinedTables(reads, schemas, fromOutside));
            }
        });
        return new Findings(problems, undefined);
    }

    /**
     * All that is to be reported about a task: what was found in its script, and what can be told without its statements.
     *
     * @param allLoaded see {@link Findings#toReport}
     */
    List<Problem> inTask(Task task, Findings inScript, boolean allLoaded) {
        List<Problem> problems = new ArrayList<>(inScript.toReport(allLoaded));
        problems.addAll(new CutEdges(project, task).warnings());
        if (!task.options().waitFor().isEmpty()) {
            problems.addAll(waitsWithoutStore(bind(task)));
        }
        if (task.kind() == Task.Kind.SHELL) {
            ShellAdvice.find(task).ifPresent(problems::add);
        }
        if (task.kind() != Task.Kind.SQL) {
            problems.addAll(
                    TaskVariables.prepare(new HashMap<>(System.getenv()), project.config(), bind(task), line -> {}));
        }
        problems.removeIf(task::allows);
        return problems;
    }

    /** Whether all tasks that read a view, if any do, expect a table beneath it from outside. */
    private boolean readersExpect(Statement view, TableName table) {
        return known.declarers().createdBy(view).stream()
                .flatMap(name -> project.graph().readers(name).stream())
                .map(project::task)
                .allMatch(task -> comesFromOutside(bind(task), table));
    }

    private BoundTask bind(Task task) {
        return project.bind(task, SampleDate.key(task.name(), task.schedule()), overrides);
    }

    private List<Problem> waitsWithoutStore(BoundTask bound) {
        List<Problem> problems = new ArrayList<>();
        List<WaitCondition> waits = bound.waitFor();
        for (int i = 0; i < waits.size(); i++) {
            try {
                if (waits.get(i) instanceof WaitCondition.FileExists file) {
                    project.config().reachableStores().requireFor(file.path());
                }
            } catch (DaybreakException e) {
                problems.add(bound.task()
                        .options()
                        .waitFor()
                        .get(i)
                        .error(e.problem().code(), e.problem().message()));
            }
        }
        return problems;
    }

    /** Whether the task says that it expects the table from somewhere that validation cannot see. */
    private static boolean comesFromOutside(BoundTask bound, TableName table) {
        return Stream.of(ErrorCode.NO_PRODUCER, ErrorCode.UNKNOWN_TABLE)
                        .anyMatch(code -> bound.task().options().allowedAdvice().contains(code.name()))
                || bound.waitFor().stream()
                        .anyMatch(wait -> wait instanceof WaitCondition.PartitionExists awaited
                                && awaited.table().equals(table));
    }

    /** Such a table may be one that a task created on another date. */
    private static boolean isDated(TableUse use) {
        return use.name().span().written().contains("$");
    }

    private List<Problem> undefinedTables(Lineage lineage, Schemas schemas, Predicate<TableName> fromOutside) {
        Set<TableName> settled = new HashSet<>(lineage.tables(TableUse.Kind::creates));
        List<Problem> problems = new ArrayList<>();
        for (TableUse use : lineage.uses()) {
            TableName table = use.table();
            boolean defined =
                    schemas.find(table).isPresent() || schemas.findView(table).isPresent() || known.isCreated(table);
            if (!defined && use.kind() != TableUse.Kind.DROP && !isDated(use) && settled.add(table)) {
                String message = live
                        ? table + " is not in the warehouse, and nothing in the project creates it"
                        : "nothing in the project creates " + table
                                + ", so what uses it is not checked; declare it under ddl/, as daybreak ddl infer does";
                Span place = use.name().span();
                problems.add(
                        live && !fromOutside.test(table) && !mayBeCreated.test(table)
                                ? place.error(
                                                ErrorCode.UNKNOWN_TABLE,
                                                message
                                                        + "; if it is yet to come from outside, add --@allow=NO_PRODUCER")
                                        .problem()
                                : place.warning(ErrorCode.UNKNOWN_TABLE, message));
            }
        }
        return problems;
    }
}
