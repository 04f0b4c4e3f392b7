package dev.daybreak.project.validate;

import dev.daybreak.dqc.measure.CheckAnalysis;
import dev.daybreak.project.BoundTask;
import dev.daybreak.project.LoadResult;
import dev.daybreak.project.Project;
import dev.daybreak.project.schema.Overlay;
import dev.daybreak.project.source.SampleDate;
import dev.daybreak.project.task.Task;
import dev.daybreak.sql.advice.Advisor;
import dev.daybreak.sql.lineage.Lineage;
import dev.daybreak.sql.lineage.TableUse;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.syntax.Script;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.table.TableName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Checks names and types against the project's DDL, and gives advice. What uses a table without DDL goes unchecked. */
public final class Validator {
    private final LoadResult loaded;
    private final Project project;
    private final boolean allLoaded;
    private final Map<String, String> overrides;
    private final Optional<Schemas> stored;

    private Validator(LoadResult loaded, Map<String, String> overrides, Optional<Schemas> stored) {
        this.loaded = loaded;
        this.project = loaded.project();
        this.allLoaded = loaded.isValid();
        this.overrides = overrides;
        this.stored = stored;
    }

    /**
     * The problems of loading, and those found here, in reading order.
     *
     * @param stored the warehouse's tables, to compare with and to fill in for those that nothing declares
     */
    public static List<Problem> validate(LoadResult loaded, Map<String, String> overrides, Optional<Schemas> stored) {
        return new Validator(loaded, overrides, stored).problems();
    }

    private List<Problem> problems() {
        List<Problem> problems = new ArrayList<>(loaded.problems());
        problems.addAll(inDdl());
        stored.ifPresent(warehouse -> problems.addAll(SchemaDrift.between(project.knownTables(), warehouse)));
        problems.addAll(loaded.scripts().entrySet().parallelStream()
                .flatMap(each -> inTask(project.task(each.getKey()), each.getValue()))
                .toList());
        return problems.stream().distinct().sorted(Problem.READING_ORDER).toList();
    }

    private List<Problem> inDdl() {
        List<Problem> problems = new ArrayList<>();
        for (Statement statement : project.ddl()) {
            StatementCheck check = new StatementCheck(
                    project.config(),
                    SampleDate.resolver(project.config()),
                    project.knownTables().schemas());
            check.forgetWhatIsCreatedBy(statement);
            check.run(statement, "duckdb").ifPresent(problems::add);
            problems.addAll(check.warnings());
        }
        return problems;
    }

    private Stream<Problem> inTask(Task task, Script script) {
        Lineage lineage = Lineage.of(script, project.config().names());
        BoundTask bound = project.bind(task, SampleDate.key(task.name(), task.schedule()), overrides);
        Schemas schemas = withStored(bound.schemas(), lineage);
        List<Problem> problems = new ArrayList<>(undefinedTables(lineage, schemas));
        StatementCheck check = new StatementCheck(project.config(), bound.newResolver(), schemas);
        TaskSurroundings surroundings = new TaskSurroundings(project, bound);
        Advisor advisor = new Advisor(surroundings);
        for (Statement statement : script.statements()) {
            check.run(statement, task.options().engine(), advisor).ifPresent(problems::add);
        }
        problems.addAll(check.warnings());
        problems.addAll(advisor.advice());
        problems.addAll(surroundings.cutEdges());
        bound.checks().forEach((table, suite) -> {
            List<Problem> mistakes = CheckAnalysis.validate(
                    suite,
                    table,
                    bound::bind,
                    query -> check.resolve(query, task.options().engine()));
            problems.addAll(mistakes);
            if (mistakes.isEmpty()) {
                Lineage reads = Lineage.of(
                        CheckAnalysis.reads(suite, bound::bind),
                        project.config().names());
                problems.addAll(undefinedTables(reads, withStored(schemas, reads)));
            }
        });
        return problems.stream().filter(problem -> !task.allows(problem));
    }

    /** The warehouse's snapshot is for one thread at a time. */
    private synchronized Schemas withStored(Schemas declared, Lineage lineage) {
        Set<TableName> used = lineage.tables(kind -> true);
        used.removeIf(project.knownTables()::isCreated);
        used.removeAll(lineage.tables(TableUse.Kind::creates));
        return stored.map(warehouse -> Overlay.withStored(declared, warehouse, used))
                .orElse(declared);
    }

    /** Such a table may be one that a task created on another date. */
    private static boolean isDated(TableUse use) {
        return use.name().span().written().contains("$");
    }

    private List<Problem> undefinedTables(Lineage lineage, Schemas schemas) {
        Set<TableName> settled = new HashSet<>(lineage.tables(TableUse.Kind::creates));
        List<Problem> problems = new ArrayList<>();
        // A script with errors may be the one that creates the table.
        for (TableUse use : allLoaded ? lineage.uses() : List.<TableUse>of()) {
            TableName table = use.table();
            boolean known = project.knownTables().isCreated(table)
                    || schemas.find(table).isPresent()
                    || schemas.findView(table).isPresent();
            if (!known && use.kind() != TableUse.Kind.DROP && !isDated(use) && settled.add(table)) {
                String message = stored.isPresent()
                        ? table + " is not in the warehouse, and nothing in the project creates it"
                        : "nothing in the project creates " + table
                                + ", so what uses it is not checked; declare it under ddl/";
                problems.add(use.name().span().warning(ErrorCode.UNKNOWN_TABLE, message));
            }
        }
        return problems;
    }
}
