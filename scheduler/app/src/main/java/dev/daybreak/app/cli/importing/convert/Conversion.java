package dev.daybreak.app.cli.importing.convert;

import com.google.common.collect.Maps;
import dev.daybreak.app.cli.importing.export.Exported;
import dev.daybreak.app.cli.importing.export.ExportedNode;
import dev.daybreak.app.cli.importing.export.Trees;
import dev.daybreak.app.cli.importing.report.Caveat;
import dev.daybreak.app.cli.importing.report.ImportReport;
import dev.daybreak.project.LoadResult;
import dev.daybreak.project.calendar.Schedule;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.project.text.Wording;
import dev.daybreak.project.validate.Validator;
import dev.daybreak.sql.problem.Code;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Problem;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Turns a DataWorks export into a project. Along the way the draft is loaded like a real project, since only the
 * project loader knows which scripts it can read and which dependencies they show.
 */
public final class Conversion {
    /** @param summary one sentence, which the report begins with too */
    public record Converted(ProjectDraft project, String summary) {}

    private static final Set<Code> OF_THE_GRAPH = Set.of(ErrorCode.CYCLE, ErrorCode.NO_PRODUCER);

    private final ImportReport report;
    private final ConfigDraft config;
    private final Declarations declarations;
    private final Scripts scripts;
    private final Scheduling scheduling;
    private final List<TaskDraft> tasks;
    private final OffDays offDays = new OffDays();

    private Conversion(Exported exported, ImportReport report, Instant now) throws IOException {
        Secrets secrets = secretsOf(exported);
        this.report = report;
        this.config = new ConfigDraft(exported, secrets, report);
        this.declarations = new Declarations(exported, secrets, report);
        this.scripts = new Scripts(config, new DataSources(exported, config, secrets, report), secrets, report);
        this.scheduling = new Scheduling(config.zone(), now, report);
        this.tasks = named(exported.nodes(), report);
        for (TaskDraft task : tasks) {
            exported.strangePlaceOf(task.node())
                    .ifPresent(place -> task.hold(task.node().source() + " has it under " + place
                            + ", where no node is expected, so check that it ran, and its schedule and parents"));
        }
    }

    /** @param now decides which schedules have ended or are yet to begin */
    public static Converted of(Exported exported, ImportReport report, Instant now) throws IOException {
        return new Conversion(exported, report, now).convert();
    }

    private Converted convert() throws IOException {
        tasks.forEach(scheduling::apply);
        tasks.forEach(scripts::apply);
        setAsideWhatDoesNotLoad();
        var dependencies = new Dependencies(tasks, inspect(LoadResult::project), offDays, report);
        dependencies.link();
        stopWhatDidNotRun(dependencies);
        inspect(LoadResult::errors).forEach(error -> report.add(Caveat.STILL_INVALID, error.path(), error.message()));

        ProjectDraft project = draft();
        for (TaskDraft task : tasks) {
            scripts.original(task).ifPresent(code -> project.put(task.pathOfOriginal(), code));
            task.refusal()
                    .ifPresent(
                            reason -> report.add(Caveat.NOT_IMPORTED, task.name(), reason + " (" + task.path() + ")"));
            if (!task.holds().isEmpty()) {
                report.add(Caveat.HELD, task.name(), String.join("; ", task.holds()) + " (" + task.path() + ")");
            }
        }
        long failing = tasks.stream()
                .filter(task -> task.refusal().isPresent() || !task.holds().isEmpty())
                .count();
        String summary = "Imported " + Wording.count(tasks.size(), "task") + ", " + declarations.summary() + "."
                + (failing == 0 ? "" : " " + Wording.count(failing, "task") + " will fail until edited.");
        project.put(ImportReport.FILE_NAME, report.markdown(summary));
        return new Converted(project, summary);
    }

    /** A project loads whole or not at all, so one script that does not would keep every other from being tried. */
    private void setAsideWhatDoesNotLoad() throws IOException {
        Map<String, TaskDraft> byPath = Maps.uniqueIndex(tasks, TaskDraft::path);
        Map.Entry<List<Problem>, List<Problem>> found =
                inspect(loaded -> Map.entry(loaded.errors(), Validator.validate(loaded, Map.of(), Optional.empty())));
        found.getValue().stream().filter(Problem::isError).forEach(declarations::dropIfAtFault);
        for (Problem error : found.getKey()) {
            TaskDraft task = byPath.get(error.path());
            if (task != null && task.refusal().isEmpty() && !OF_THE_GRAPH.contains(error.code())) {
                task.refuse("line " + task.lineInCode(error.position().line()) + " of its code does not load: "
                        + error.message());
            }
        }
    }

    /**
     * Deals with the nodes that were switched off. Such a node becomes a manual task, unless others wait for it. A
     * manual task would not hold those up as the node did, so the task is then made to fail instead.
     */
    private void stopWhatDidNotRun(Dependencies dependencies) {
        Map<TaskDraft, String> off = new LinkedHashMap<>();
        tasks.forEach(task -> scheduling.whyOff(task.node().timetable()).ifPresent(reason -> off.put(task, reason)));
        off.forEach((task, reason) -> {
            List<TaskDraft> waiting = dependencies.waitingFor(task).stream()
                    .filter(other -> !off.containsKey(other) && !other.isManual())
                    .toList();
            // A task's first date has no previous cycle to wait for, and so would run.
            waiting.stream()
                    .filter(other -> !dependencies.parentsOf(other).contains(task))
                    .forEach(other -> other.hold("it waits for the previous cycle of " + task.name()
                            + ", which did not run since " + reason));
            if (waiting.isEmpty()) {
                task.overrideSchedule(new Schedule.Manual());
                report.add(Caveat.SWITCHED_OFF, task.name(), reason);
            } else if (offDays.areIn(task.schedule())) {
                task.overrideSchedule(
                        new Schedule.Daily(task.schedule().onceADayAt().orElse(LocalTime.MIDNIGHT)));
                task.hold(
                        reason + " and other nodes wait for it; it is daily so as to hold them up on its off days too,"
                                + " so put its disabled schedule back when you release it");
            } else {
                task.hold(reason + " and other nodes wait for it");
            }
        });
    }

    private <T> T inspect(Function<LoadResult, T> inspection) throws IOException {
        return draft().inspect(config.standInEnvironment(), inspection);
    }

    private ProjectDraft draft() {
        var project = new ProjectDraft();
        project.put(ProjectConfig.FILE_NAME, config.yaml());
        declarations.addTo(project);
        tasks.forEach(task -> project.put(task.path(), task.text()));
        return project;
    }

    private static Secrets secretsOf(Exported exported) {
        var secrets = new Secrets();
        exported.properties().forEach(property -> secrets.learn(property.getKey(), property.getValue()));
        exported.dataSources()
                .forEach(source -> Trees.embedded(source.settings()).ifPresent(secrets::learn));
        exported.nodes().stream().flatMap(ExportedNode::withInner).forEach(node -> {
            node.code().flatMap(Trees::embedded).ifPresent(secrets::learn);
            SecretParameters.valuesOf(node).forEach(value -> secrets.learn("password", value));
            node.parameters().named().forEach(secrets::learn);
            node.parameters().shared().forEach(secrets::learn);
        });
        return secrets;
    }

    private static List<TaskDraft> named(List<ExportedNode> nodes, ImportReport report) {
        var names = new UniqueNames(nodes.stream().map(ExportedNode::name));
        var folderNames = new UniqueNames(Stream.of());
        Map<String, String> folders = new HashMap<>(Map.of("", ""));
        List<TaskDraft> tasks = new ArrayList<>();
        for (ExportedNode node : nodes) {
            // The loader passes over the folder that macOS adds to archives.
            String folder = folders.computeIfAbsent(
                    node.workflow(), workflow -> folderNames.claim(workflow.replace("__MACOSX", "MACOSX")) + "/");
            var task = new TaskDraft(node, names.claim(node.name()), folder);
            if (!task.name().equals(node.name())) {
                report.add(
                        Caveat.RENAMED, node.name(), "this node of " + node.source() + " is the task " + task.name());
            }
            tasks.add(task);
        }
        return tasks;
    }
}
