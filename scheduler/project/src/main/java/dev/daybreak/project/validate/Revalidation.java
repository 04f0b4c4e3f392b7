package dev.daybreak.project.validate;

import static java.util.Objects.requireNonNull;

import dev.daybreak.project.Outline;
import dev.daybreak.project.Project;
import dev.daybreak.project.ProjectLoader;
import dev.daybreak.project.memo.Findings;
import dev.daybreak.project.memo.Influences;
import dev.daybreak.project.memo.Memo;
import dev.daybreak.project.memo.MemoFolder;
import dev.daybreak.project.memo.Memory;
import dev.daybreak.project.schema.KnownTables;
import dev.daybreak.project.schema.WatchedSchemas;
import dev.daybreak.project.source.ReadTask;
import dev.daybreak.project.task.Task;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.table.ProjectNames;
import dev.daybreak.sql.table.TableName;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds what {@link Validator} finds without a warehouse, but checks again only the tasks whose findings may have changed
 * since the last run. The configuration, the annotations, the graph and {@code ddl/} are checked on every run.
 *
 * <p>A task's findings are remembered under a key that covers its text, the definitions behind each table that it looked up
 * ({@link Influences}), and what else it takes from other tasks ({@link TaskSurroundings#facts}). Findings that depend on
 * anything more, such as a resource's contents, are not remembered.
 */
public final class Revalidation {
    /** The path under which the lookups of {@code ddl/} are remembered. No script has it. */
    private static final String DDL = "ddl/";

    /**
     * @param project only its configuration, holidays, tasks and graph are to be used
     * @param problems those of loading too, in reading order
     * @param checked the tasks whose statements were resolved in this run
     */
    public record Outcome(Project project, List<Problem> problems, Set<String> checked) {}

    /** One try at checking the stale tasks, with what it has learnt. */
    private record Round(
            ProjectCheck check,
            List<Problem> inDdl,
            Map<String, Findings> findings,
            Map<String, Memo> memos,
            Memo ofDdl) {}

    private final Outline outline;
    private final Project project;
    private final Map<String, String> overrides;
    private final Memory memory;
    private final Map<String, Memo> memos = new HashMap<>();

    private Revalidation(Outline outline, Map<String, String> overrides, Memory memory) {
        this.outline = outline;
        this.project = outline.project();
        this.overrides = overrides;
        this.memory = memory;
        ProjectNames names = project.config().names();
        outline.tasks().forEach((task, read) -> memos.put(task, memory.of(read, names)));
    }

    /** @param folder where to remember; without one, everything is checked */
    public static Outcome of(
            Path directory,
            Map<String, String> overrides,
            Map<String, String> environment,
            Optional<MemoFolder> folder) {
        Memory memory = new Memory(folder, overrides);
        return new Revalidation(
                        ProjectLoader.outline(directory, overrides, environment, memory::under), overrides, memory)
                .run();
    }

    private Outcome run() {
        Memo ofDdl = memory.earlier(DDL);
        Influences before = new Influences(project, memos, ofDdl.ofDefinitions());
        Set<String> stale = new HashSet<>();
        memos.forEach((task, memo) -> {
            if (memo.result().isEmpty()
                    || !keyOf(task, memo, before).equals(memo.result().map(Memo.Result::key))) {
                stale.add(task);
            }
        });

        Set<TableName> expected = askedBy(stale, memos, ofDdl);
        stale.forEach(task -> expected.addAll(project.task(task).tables().uses().keySet()));
        Set<String> followed = before.neededFor(stale, expected);
        Round round = check(stale, followed);
        Influences after = new Influences(project, round.memos(), round.ofDdl().ofDefinitions());
        if (!followed.containsAll(after.neededFor(stale, askedBy(stale, round.memos(), round.ofDdl())))) {
            // An edited script has asked for a table that was not foreseen, and may have got a wrong answer.
            round = check(stale, memos.keySet());
            after = new Influences(project, round.memos(), round.ofDdl().ofDefinitions());
        }
        remember(round, after);
        return new Outcome(project, problems(round), Set.copyOf(round.findings().keySet()));
    }

    private static Set<TableName> askedBy(Set<String> tasks, Map<String, Memo> memos, Memo ofDdl) {
        Set<TableName> tables = new HashSet<>(ofDdl.ofCheck().tables());
        tasks.forEach(
                task -> tables.addAll(requireNonNull(memos.get(task)).ofCheck().tables()));
        return tables;
    }

    private Round check(Set<String> stale, Set<String> followed) {
        // Parsing is done here so that both cores share it.
        followed.parallelStream().map(outline::task).forEach(ReadTask::script);
        KnownTables known = outline.tablesOf(followed);
        ProjectCheck check = new ProjectCheck(project, known, overrides, false, table -> false);

        WatchedSchemas forDdl = new WatchedSchemas(known.schemas());
        List<Problem> inDdl = new ArrayList<>();
        project.ddl()
                .forEach(
                        statement -> inDdl.addAll(check.inDdl(statement, forDdl).problems()));

        Map<String, Findings> findings = new ConcurrentHashMap<>();
        Map<String, Memo> learnt = new ConcurrentHashMap<>(memos);
        stale.parallelStream().forEach(task -> {
            ReadTask read = outline.task(task);
            WatchedSchemas schemas = new WatchedSchemas(known.seenBy(task, Map.of()));
            if (!read.isBroken()) {
                findings.put(task, check.inScript(read.task(), read.script(), schemas));
            }
            learnt.put(task, requireNonNull(memos.get(task)).asking(known.lookupsOf(task), schemas.lookups()));
        });
        return new Round(check, inDdl, findings, learnt, Memo.NONE.asking(known.sharedLookups(), forDdl.lookups()));
    }

    /** In the order in which {@link Validator} gathers them, which decides among problems at one place. */
    private List<Problem> problems(Round round) {
        KnownTables known = round.check().known();
        boolean allLoaded = outline.problems().stream().noneMatch(Problem::isError);
        List<Problem> problems = new ArrayList<>(outline.problems());
        problems.addAll(known.guesses().warnings());
        problems.addAll(round.inDdl());
        known.drifts().forEach(drift -> problems.add(round.check().problemOf(drift)));
        for (Task task : project.tasks()) {
            Optional.ofNullable(round.findings().get(task.name()))
                    .or(() -> requireNonNull(round.memos().get(task.name()))
                            .result()
                            .map(Memo.Result::findings))
                    .ifPresent(findings -> problems.addAll(round.check().inTask(task, findings, allLoaded)));
        }
        return problems.stream().distinct().sorted(Problem.READING_ORDER).toList();
    }

    /**
     * Some tasks are checked on every run: one with an error, whose message may quote a variable's value; one with a declaration
     * that does not fit, which shows only if the task is followed; and one that names files for its functions.
     */
    private void remember(Round round, Influences influences) {
        Set<String> drifting = new HashSet<>();
        round.check()
                .known()
                .drifts()
                .forEach(drift -> drifting.add(drift.problem().path()));
        Map<String, Memo> byPath = new HashMap<>(Map.of(DDL, round.ofDdl()));
        round.memos().forEach((name, memo) -> {
            Task task = project.task(name);
            Findings found = round.findings().get(name);
            byPath.put(task.path(), memo);
            if (found != null
                    && found.problems().stream().noneMatch(Problem::isError)
                    && !drifting.contains(task.path())
                    && task.functions().defined().isEmpty()) {
                keyOf(name, memo, influences)
                        .ifPresent(key -> byPath.put(task.path(), memo.with(new Memo.Result(key, found))));
            }
        });
        memory.keep(project.config(), byPath);
    }

    private Optional<String> keyOf(String task, Memo memo, Influences influences) {
        return influences
                .digestFor(task)
                .map(schemas -> schemas
                        + TaskSurroundings.facts(
                                project, project.task(task), memo.ofCheck().tables()));
    }
}
