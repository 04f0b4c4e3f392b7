package dev.daybreak.project;

import dev.daybreak.dqc.calendar.Holidays;
import dev.daybreak.project.annotation.AnnotationReader;
import dev.daybreak.project.annotation.Annotations;
import dev.daybreak.project.config.ConfigLoader;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.project.config.TaskRule;
import dev.daybreak.project.graph.Cycles;
import dev.daybreak.project.graph.Producers;
import dev.daybreak.project.holiday.HolidayFile;
import dev.daybreak.project.source.DdlFolder;
import dev.daybreak.project.source.PossibleWrites;
import dev.daybreak.project.source.ProjectFiles;
import dev.daybreak.project.source.ReadTask;
import dev.daybreak.project.source.ScriptFile;
import dev.daybreak.project.source.Summary;
import dev.daybreak.project.source.TaskReader;
import dev.daybreak.project.task.Task;
import dev.daybreak.sql.lineage.Lineage;
import dev.daybreak.sql.lineage.TableUse;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.problem.Suggestions;
import dev.daybreak.sql.syntax.Script;
import dev.daybreak.sql.syntax.Statement;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads a project folder and reports every fault that shows without knowing the tables' columns. Writes nothing. */
public final class ProjectLoader {
    private final List<Problem> problems = new ArrayList<>();
    private final Set<String> invalid = new HashSet<>();
    private final PossibleWrites unreadable = new PossibleWrites();

    private final Map<String, String> substitutes;
    private boolean configIsValid;

    private ProjectLoader(Map<String, String> substitutes) {
        this.substitutes = substitutes;
    }

    /** As if some tasks' files, named by their paths, held other scripts. */
    public static LoadResult loadWith(
            Map<String, String> scripts, ProjectConfig config, Map<String, String> overrides) {
        return new ProjectLoader(scripts).load(config, overrides);
    }

    public static LoadResult load(Path directory) {
        return load(directory, Map.of());
    }

    /** With the values of {@code --param}, which may be a variable's only definition. */
    public static LoadResult load(Path directory, Map<String, String> overrides) {
        return load(directory, overrides, System.getenv());
    }

    public static LoadResult load(Path directory, Map<String, String> overrides, Map<String, String> environment) {
        ProjectLoader loader = new ProjectLoader(Map.of());
        return loader.load(ConfigLoader.read(directory, environment, loader.problems), overrides);
    }

    /**
     * Finds the same problems as loading does, but parses only the scripts that have no summary.
     *
     * @param summaries gives those that hold under a configuration and the statements of {@code ddl/}
     */
    public static Outline outline(
            Path directory,
            Map<String, String> overrides,
            Map<String, String> environment,
            BiFunction<ProjectConfig, List<Statement>, Summary.Source> summaries) {
        ProjectLoader loader = new ProjectLoader(Map.of());
        return loader.outline(
                ConfigLoader.read(directory, environment, loader.problems), overrides, summaries, files -> "");
    }

    /** A cheap value that changes when a file of the project does, to tell when to load it again. */
    public static String fingerprint(ProjectConfig config) {
        return ProjectFiles.of(config).fingerprint();
    }

    private LoadResult load(ProjectConfig config, Map<String, String> overrides) {
        Outline outline = outline(config, overrides, (same, ddl) -> Summary.Source.NONE, ProjectFiles::version);
        Project project = outline.project();
        // Working out the tables may load users' functions, which must be those of the files as they are now.
        project.knownTables();

        List<ReadTask> sound = outline.tasks().values().stream()
                .filter(task -> !task.isBroken())
                .toList();
        Map<String, Script> scripts = new HashMap<>();
        sound.forEach(read -> scripts.put(read.task().name(), read.script()));
        List<String> selfDependent = sound.parallelStream()
                .filter(each -> !each.pastIsAnnotated())
                .filter(each -> SelfDependence.carriesOn(each.script())
                        || SelfDependence.holds(project, each.task(), overrides))
                .map(each -> each.task().name())
                .toList();
        return new LoadResult(
                project.withDependenceOnPast(Set.copyOf(selfDependent)),
                outline.problems(),
                scripts,
                project.graph().withDependents(invalid),
                configIsValid);
    }

    private Outline outline(
            ProjectConfig config,
            Map<String, String> overrides,
            BiFunction<ProjectConfig, List<Statement>, Summary.Source> summaries,
            Function<ProjectFiles, String> versioning) {
        if (!problems.isEmpty()) {
            // Scripts read under the wrong settings would only add errors that follow from these.
            return new Outline(assemble(config, Holidays.NONE, "", Map.of(), List.of()), Map.of(), sortedProblems());
        }
        checkConfig(config);
        configIsValid = problems.isEmpty();
        ProjectFiles files = ProjectFiles.of(config);
        problems.addAll(files.passedOver());
        String version = versioning.apply(files);
        Holidays holidays = HolidayFile.read(config, problems::add);
        configIsValid &= problems.stream().noneMatch(Problem::isError);
        DdlFolder ddl = DdlFolder.read(files, overrides, problems::add);
        Map<String, ReadTask> read =
                readTasks(files, holidays, ddl, overrides, summaries.apply(config, ddl.statements()));
        Stream.concat(files.ddl().stream(), files.tasks().stream())
                .filter(hasErrors())
                .forEach(file -> unreadable.add(file, config));

        Project project = assemble(config, holidays, version, read, ddl.statements());
        checkGraph(project, ddl);
        checkNamespaces(config, ddl, read.values());
        List<Problem> ofPatterns = new PatternCheck(project).problems();
        problems.addAll(ofPatterns);
        configIsValid &= ofPatterns.stream().noneMatch(Problem::isError);
        return new Outline(project, read, sortedProblems());
    }

    private static Project assemble(
            ProjectConfig config, Holidays holidays, String version, Map<String, ReadTask> read, List<Statement> ddl) {
        List<Task> tasks = read.values().stream().map(ReadTask::task).toList();
        return new Project(
                config,
                holidays,
                version,
                tasks,
                ddl,
                graph -> Outline.tablesOf(
                        config,
                        ddl,
                        tasks,
                        graph.order().stream().map(read::get).toList()));
    }

    private Predicate<ScriptFile> hasErrors() {
        Set<String> paths = new HashSet<>();
        problems.stream().filter(Problem::isError).forEach(problem -> paths.add(problem.path()));
        return file -> paths.contains(file.path());
    }

    private void checkConfig(ProjectConfig config) {
        if (!Files.isDirectory(config.tasksDir())) {
            String folder = config.directory().relativize(config.tasksDir()).toString();
            problems.add(
                    Problem.error(
                            "",
                            Position.NONE,
                            ErrorCode.INVALID_CONFIG,
                            "there is no folder " + folder + " in " + config.directory()
                                    + "; pick a project with -C, set tasks_dir in daybreak.yml, or start one with daybreak init"));
        }
        // A rule is checked even while it fits no task.
        for (TaskRule rule : config.taskRules()) {
            new Annotations(List.of(new AnnotationReader(problems::add).inRule(rule)), problems::add)
                    .options(Holidays.NONE);
        }
    }

    private Map<String, ReadTask> readTasks(
            ProjectFiles files,
            Holidays holidays,
            DdlFolder ddl,
            Map<String, String> overrides,
            Summary.Source summaries) {
        Map<String, ReadTask> byName = new LinkedHashMap<>();
        List<ReadTask> all = files.tasks().parallelStream()
                .map(file -> new TaskReader(files.config(), holidays, ddl, overrides, summaries, file)
                        .read(Optional.ofNullable(substitutes.get(file.path()))))
                .toList();
        for (ReadTask read : all) {
            Task task = read.task();
            report(task, read.problems());
            ReadTask namesake = byName.putIfAbsent(task.name(), read);
            if (namesake != null) {
                String message = namesake.task().path() + " is named " + task.name()
                        + " too; rename a file, or give one --@name=...";
                report(task, List.of(Problem.error(task.path(), Position.START, ErrorCode.ALREADY_EXISTS, message)));
            }
        }
        return byName;
    }

    private void checkGraph(Project project, DdlFolder ddl) {
        for (Cycles.Knot knot : Cycles.in(project.graph(), project::task)) {
            problems.add(knot.problem());
            invalid.addAll(knot.tasks());
        }
        Producers producers =
                new Producers(project.graph(), table -> ddl.supplies(table) || unreadable.mayInclude(table));
        for (Task task : project.tasks()) {
            report(task, producers.missingFor(task));
            report(task, unknownPreviousCycles(project, task));
            if (task.tables().inputs().stream().anyMatch(unreadable::mayInclude)) {
                invalid.add(task.name());
            }
        }
    }

    private void checkNamespaces(ProjectConfig config, DdlFolder ddl, Collection<ReadTask> tasks) {
        List<TableUse> ofDdl = Lineage.of(ddl.statements(), config.names()).namedInFull();
        var check = new NamespaceCheck(
                config.names(),
                Stream.concat(ofDdl.stream(), tasks.stream().flatMap(read -> read.namedInFull().stream())));
        problems.addAll(check.problems(ofDdl));
        tasks.forEach(read -> report(read.task(), check.problems(read.namedInFull())));
    }

    private static List<Problem> unknownPreviousCycles(Project project, Task task) {
        return task.options().previousCycles().stream()
                .filter(name -> project.lacks(name.text()))
                .map(name -> name.error(
                        ErrorCode.INVALID_ANNOTATION,
                        "there is no task " + name.text()
                                + Suggestions.didYouMean(
                                        name.text(), project.graph().order())))
                .toList();
    }

    private void report(Task task, List<Problem> found) {
        for (Problem problem : found) {
            if (problem.isError()) {
                invalid.add(task.name());
            }
            if (!task.allows(problem)) {
                problems.add(problem);
            }
        }
    }

    private List<Problem> sortedProblems() {
        return problems.stream().distinct().sorted(Problem.READING_ORDER).toList();
    }
}
