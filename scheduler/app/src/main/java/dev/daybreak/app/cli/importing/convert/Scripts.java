package dev.daybreak.app.cli.importing.convert;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.app.cli.importing.export.ExportedNode;
import dev.daybreak.app.cli.importing.export.NodeKind;
import dev.daybreak.app.cli.importing.export.NodeParameters;
import dev.daybreak.app.cli.importing.export.Timetable;
import dev.daybreak.app.cli.importing.export.Trees;
import dev.daybreak.app.cli.importing.report.Caveat;
import dev.daybreak.app.cli.importing.report.ImportReport;
import dev.daybreak.app.cli.importing.report.NotImportable;
import dev.daybreak.app.cli.importing.sync.SyncJob;
import dev.daybreak.project.annotation.Key;
import dev.daybreak.project.parameter.Variables;
import dev.daybreak.project.task.Task;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Translates a DataWorks node's code into its task's script. If no faithful translation exists, it records the reason
 * on the task instead.
 */
record Scripts(ConfigDraft config, DataSources sources, Secrets secrets, ImportReport report) {
    private static final Pattern BARE_VARIABLE = Pattern.compile("\\$([a-zA-Z_]\\w*+)");
    private static final Pattern OF_DATAWORKS =
            Pattern.compile("odpscmd|ossutil|/home/admin|/opt/taobao|SKYNET_\\w+|\\bimport odps|\\bfrom odps");

    void apply(TaskDraft task) {
        if (task.node().timetable().recurrence() == Timetable.Recurrence.SKIP) {
            report.add(
                    Caveat.DRY_RUN, task.name(), "a node of type " + task.node().command());
            return;
        }
        try {
            translate(task);
            if (secrets.areIn(
                    task.code(),
                    task.kind() == Task.Kind.SQL ? Secrets.Language.SQL : Secrets.Language.of(task.node()))) {
                throw new NotImportable("its code holds a password or a key; read that from the environment instead");
            }
            new TaskParameters(task, config, secrets, report).apply();
        } catch (NotImportable e) {
            task.refuse(secrets.without(e.reason(), Secrets.Language.SQL, task.name()));
        }
    }

    /** Returns the node's original code without its secrets, unless the task holds that code as it was. */
    Optional<String> original(TaskDraft task) {
        ExportedNode node = task.node();
        boolean kept = node.kind() != NodeKind.SYNC && !task.code().isEmpty();
        String text = node.withInner()
                .flatMap(each -> each.code().filter(code -> !kept && !code.isBlank()).stream()
                        .map(code -> secrets.without(code, Secrets.Language.of(each), task.name()))
                        .map(code -> node.inner().isEmpty()
                                ? code
                                : "==== %s (%s)\n%s\n"
                                        .formatted(ImportReport.oneLine(each.name()), each.command(), code)))
                .collect(joining());
        return Optional.of(text).filter(code -> !code.isEmpty());
    }

    private void translate(TaskDraft task) {
        ExportedNode node = task.node();
        switch (node.kind()) {
            case SQL -> script(task, Task.Kind.SQL, withoutSecretsInComments(task, code(node)));
            case SHELL -> program(task, Task.Kind.SHELL, code(node));
            case PYTHON -> program(task, Task.Kind.PYTHON, code(node));
            case SYNC -> sync(task);
            case CHECK -> check(task);
            case VIRTUAL -> {}
            default ->
                throw new NotImportable(
                        node.command().isEmpty()
                                ? "the export does not give its type"
                                : "its type, " + node.command() + ", has no counterpart");
        }
    }

    private static String code(ExportedNode node) {
        return node.code().orElseThrow(() -> new NotImportable("the export lacks its code"));
    }

    private String withoutSecretsInComments(TaskDraft task, String sql) {
        String clean = secrets.blankedInComments(sql);
        if (!clean.equals(sql)) {
            report.add(
                    Caveat.BEHAVIOUR, task.name(), "what looked like a password in a comment is now " + Secrets.BLANK);
        }
        return clean;
    }

    private static void script(TaskDraft task, Task.Kind kind, String code) {
        task.script(kind, CodeComments.withoutForeignAnnotations(kind, code));
    }

    private void program(TaskDraft task, Task.Kind kind, String code) {
        script(task, kind, code);
        if (code.contains("@resource_reference")) {
            report.add(
                    Caveat.BEHAVIOUR,
                    task.name(),
                    "the resources that it refers to are under resources/, not in its working directory");
        }
        OF_DATAWORKS
                .matcher(code)
                .results()
                .findFirst()
                .ifPresent(found -> report.add(
                        Caveat.BEHAVIOUR,
                        task.name(),
                        "it has \"" + found.group() + "\", which needs DataWorks' machines or reaches Alibaba Cloud"));
    }

    private void sync(TaskDraft task) {
        NodeParameters parameters = task.node().parameters();
        // Only in a sync job may a variable go without braces.
        SyncJob job = SyncJob.parse(BARE_VARIABLE
                .matcher(code(task.node()))
                .replaceAll(variable ->
                        parameters.named().containsKey(variable.group(1)) || Variables.isBuiltIn(variable.group(1))
                                ? "\\${$1}"
                                : "$0"));
        script(task, Task.Kind.SQL, job.toSql(sources));
        job.undeclaredTarget(sources)
                .ifPresent(table -> report.add(
                        Caveat.DECLARATION,
                        table,
                        task.name() + " loads this table, which the export does not define; daybreak ddl from can"));
        if (job.toleratesBadRows()) {
            report.add(
                    Caveat.BEHAVIOUR,
                    task.name(),
                    "the job could skip rows that it failed to write, and the task fails on one");
        }
    }

    private void check(TaskDraft task) {
        JsonNode rule = task.node().code().flatMap(Trees::embedded).orElse(Trees.NOTHING);
        String table = Trees.text(rule, "tableGuid", "table").orElse("").replaceFirst("^odps\\.", "");
        String partition = rule.path("partitions")
                .valueStream()
                .map(key -> "/" + key.path("name").asText() + "="
                        + key.path("value").asText())
                .collect(joining());
        if (!rule.path("condition").path("kind").asText().equals("PARTITION_EXISTS")
                || !(table + partition)
                        .matches("[\\w.]++(/\\w++=(?:\\$\\{[\\w.+-]++}|\\$\\[[\\w+-]++]|\\w|-(?!-))++)++")) {
            throw new NotImportable("it checks something other than that one MaxCompute partition exists");
        }
        task.annotate(Key.WAIT_FOR, "table:" + table + partition);
        report.add(
                Caveat.BEHAVIOUR,
                task.name(),
                "it waits for its partition until wait_timeout, by default 6 hours, and then fails");
    }
}
