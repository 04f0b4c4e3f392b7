package dev.daybreak.scheduler.trial;

import dev.daybreak.engine.transfer.Sources;
import dev.daybreak.engine.warehouse.Branch;
import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.engine.workspace.WorkspaceOptions;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.task.Task;
import dev.daybreak.scheduler.trial.TrialReport.State;
import dev.daybreak.scheduler.trial.TrialReport.Tried;
import dev.daybreak.scheduler.vantage.EmptyVantage;
import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.problem.DaybreakException;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs scripts over tables and sources without rows, only to learn which of them run. No check is judged, and a failure
 * holds nobody up, since its table reads as empty either way.
 */
final class EmptyTrials {
    private final Course.Setting setting;
    private final Project project;
    private final Branch branch;
    private final List<ChangeSet> changes = new ArrayList<>();

    EmptyTrials(Course.Setting setting, Project project, Branch branch) {
        this.setting = setting;
        this.project = project;
        this.branch = branch;
    }

    List<ChangeSet> changes() {
        return List.copyOf(changes);
    }

    Tried tryOut(InstanceKey key) {
        Task task = project.task(key.task());
        if (task.kind() != Task.Kind.SQL) {
            return new Tried(key, State.NOT_RUN, InstanceTrials.whyNotRun(task));
        }
        WorkspaceOptions options = setting.workspaces()
                .optionsOf(project, key, new EmptyVantage(key.bizdate()), setting.now(), line -> {})
                .readingFrom(Sources.EMPTY);
        try (Workspace workspace = Workspace.begin(branch, options)) {
            ChangeSet made = setting.supervision()
                    .watching(workspace, task.options().timeout(), () -> {
                        Parser.parse(project.bind(task, key, setting.request().params())
                                        .source())
                                .statements()
                                .forEach(workspace::execute);
                        return workspace.finish();
                    });
            branch.add(made);
            changes.add(made);
            return new Tried(key, State.SUCCEEDED, "");
        } catch (RuntimeException | StackOverflowError e) {
            setting.supervision().throwIfEnding(e);
            return new Tried(key, State.FAILED, DaybreakException.describe(e));
        }
    }
}
