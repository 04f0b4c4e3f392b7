package dev.daybreak.scheduler.trial;

import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.project.BoundTask;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.graph.Edge;
import dev.daybreak.project.source.Statements;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.task.TaskFunctions;
import dev.daybreak.sql.syntax.Children;
import dev.daybreak.sql.syntax.Definition;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Defines, for a script in a trial or a test, the functions and resources that another task should have created. They
 * are missing if that task has never run, is no part of the trial, or has failed in it. Only that task's defining
 * statements are run.
 */
public final class LentFunctions {
    private record Offer(String task, Statement statement) {}

    private final Project project;
    private final LocalDate bizdate;
    private final Map<String, String> params;
    private final Workspace workspace;
    private final Set<String> visited = new HashSet<>();
    private final Map<String, Offer> offers = new HashMap<>();
    private final List<String> remarks = new ArrayList<>();

    private LentFunctions(Project project, LocalDate bizdate, Map<String, String> params, Workspace workspace) {
        this.project = project;
        this.bizdate = bizdate;
        this.params = params;
        this.workspace = workspace;
    }

    /** Returns a remark for each thing that was lent. */
    public static List<String> setUp(
            Workspace workspace, Project project, InstanceKey key, Map<String, String> params) {
        var loans = new LentFunctions(project, key.bizdate(), params, workspace);
        loans.gatherFromParentsOf(key.task());
        new TreeSet<>(project.task(key.task()).functions().needed()).forEach(loans::lend);
        return List.copyOf(loans.remarks);
    }

    private void gatherFromParentsOf(String task) {
        for (Edge edge : project.graph().edges()) {
            if (edge.table().isEmpty() && edge.child().equals(task) && visited.add(edge.parent())) {
                gatherFromParentsOf(edge.parent());
                gatherFrom(project.task(edge.parent()));
            }
        }
    }

    private void gatherFrom(Task task) {
        BoundTask bound = project.bind(task, task.occurrences(bizdate).get(0).key(), params);
        for (Statement statement : Statements.parse(task.path(), bound::source, reportedByLoading -> {})) {
            TaskFunctions.definedBy(statement)
                    .ifPresent(subject -> offers.put(subject, new Offer(task.name(), statement)));
            if (statement instanceof Definition.DropFunction drop) {
                offers.remove(TaskFunctions.function(drop.name().last()));
            } else if (statement instanceof Definition.DropResource drop) {
                offers.remove(TaskFunctions.resource(drop.name()));
            }
        }
    }

    private void lend(String subject) {
        Offer offer = offers.remove(subject);
        if (offer == null || TaskFunctions.isIn(workspace.schemas(), subject)) {
            return;
        }
        if (offer.statement() instanceof Definition.CreateFunction function) {
            function.resources().forEach(name -> lend(TaskFunctions.resource(name)));
            Children.all(function, Expression.Call.class)
                    .forEach(call -> lend(TaskFunctions.function(call.name().last())));
        }
        workspace.execute(offer.statement());
        remarks.add("with " + subject + " as " + offer.task() + " would define it");
    }
}
