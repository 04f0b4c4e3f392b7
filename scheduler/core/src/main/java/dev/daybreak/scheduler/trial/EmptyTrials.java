package dev.daybreak.scheduler.trial;

import dev.daybreak.engine.transfer.Sources;
import dev.daybreak.engine.warehouse.Branch;
import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.engine.workspace.WorkspaceOptions;
import dev.daybreak.project.BoundTask;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.survey.Survey;
import dev.daybreak.project.task.Task;
import dev.daybreak.scheduler.trial.TrialReport.State;
import dev.daybreak.scheduler.trial.TrialReport.Tried;
import dev.daybreak.scheduler.vantage.EmptyVantage;
import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.syntax.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Runs scripts over tables and sources without rows, only to learn which scripts run at all. No check is judged. A
 * failed script does not stop its descendants, since {@link StandIns} take the place of the tables that it leaves
 * missing.
 */
final class EmptyTrials {
    private final Course.Setting setting;
    private final Project project;
    private final Survey survey;
    private final Branch branch;
    private final StandIns standIns;
    private final List<ChangeSet> changes = new ArrayList<>();

    EmptyTrials(Course.Setting setting, Project project, Survey survey, Schemas stored, Branch branch) {
        this.setting = setting;
        this.project = project;
        this.survey = survey;
        this.branch = branch;
        this.standIns = new StandIns(project, survey, stored);
    }

    List<ChangeSet> changes() {
        return List.copyOf(changes);
    }

    Tried tryOut(InstanceKey key) {
        Task task = project.task(key.task());
        if (task.kind() != Task.Kind.SQL) {
            return new Tried(key, State.NOT_RUN, InstanceTrials.whyNotRun(task));
        }
        List<String> remarks = new ArrayList<>(survey.libertiesWith(task));
        if (!TrialPlan.isDue(task, key.bizdate())) {
            remarks.add("tried although it is not due on this date");
        }
        State state = State.SUCCEEDED;
        try {
            survey.faultOf(task).ifPresent(fault -> {
                throw new DaybreakException(fault);
            });
            run(task, key, remarks::add);

        } catch (RuntimeException | StackOverflowError e) {
            setting.supervision().throwIfEnding(e);
            state = State.FAILED;
            remarks.add(0, DaybreakException.describe(e));
        }
        return new Tried(key, state, String.join("; ", remarks));
    }

    private void run(Task task, InstanceKey key, Consumer<String> remarks) {
        BoundTask bound = project.bind(task, key, setting.request().params());
        List<Statement> script = Parser.parse(bound.source()).statements();
        WorkspaceOptions options = setting.workspaces()
                .optionsOf(project, key, new EmptyVantage(key.bizdate()), setting.now(), line -> {})
                .readingFrom(Sources.EMPTY);
        try (Workspace workspace = Workspace.begin(branch, options)) {
            ChangeSet made = setting.supervision()
                    .watching(workspace, task.options().timeout(), () -> {
                        List<Statement> removals = standIns.setUp(workspace, bound, script, remarks);
                        LentFunctions.setUp(
                                        workspace,
                                        project,
                                        key,
                                        setting.request().params())
                                .forEach(remarks);
                        script.forEach(workspace::execute);
                        removals.forEach(workspace::execute);
                        return workspace.finish();
                    });
            branch.add(made);
            changes.add(made);
            standIns.noteSuccess(script);
        }
    }
}
