package dev.daybreak.scheduler.quality;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.ListMultimap;
import dev.daybreak.dqc.measure.Inspector;
import dev.daybreak.dqc.measure.MetricArchive;
import dev.daybreak.dqc.measure.Predecessors;
import dev.daybreak.dqc.measure.QualityReport;
import dev.daybreak.dqc.measure.Subject;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.task.Task;
import dev.daybreak.scheduler.state.StateDatabase;
import dev.daybreak.sql.table.TableName;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * Runs the checks of all of a task's tables, after its last statement and before anything is published. It supplies
 * each {@link Inspector} with the history to judge by, which differs between a real run, a trial and a test.
 */
public final class QualityGate {

    /** For scripts that run without any state, so that no rule has a history. */
    public static final QualityGate WITHOUT_HISTORY =
            new QualityGate((task, table) -> MetricArchive.EMPTY, (key, task) -> Predecessors.NONE);

    private final BiFunction<String, String, MetricArchive> archives;
    private final BiFunction<InstanceKey, Task, Predecessors> earlierRuns;

    /** @param archives by a task's name and a table's */
    private QualityGate(
            BiFunction<String, String, MetricArchive> archives,
            BiFunction<InstanceKey, Task, Predecessors> earlierRuns) {
        this.archives = archives;
        this.earlierRuns = earlierRuns;
    }

    public static QualityGate of(StateDatabase state) {
        return new QualityGate(
                (task, table) -> new StoredMetrics(state.dsl(), task, table),
                (key, task) -> new EarlierRuns(state.dsl(), key, task.options().timeout()));
    }

    /** @param supposed by task, what a trial has measured so far, which its later dates are judged against */
    public static QualityGate ofTrial(CheckQueries checks, ListMultimap<String, QualityReport> supposed) {
        return new QualityGate(
                (task, table) -> new StoredMetrics(checks.dsl(), task, table).with(table, supposed.get(task)),
                (key, task) -> Predecessors.NONE);
    }

    /**
     * Judges what the workspace has staged; for an output that the task does not compute, the stored partitions of
     * its bizdate. A table that only a branch not taken would have written is not judged. It stores nothing.
     */
    public QualityReport inspect(Project project, InstanceKey key, Map<String, String> overrides, Workspace workspace) {
        Set<TableName> staged = workspace.outputs().stream()
                .map(output -> output.table().name())
                .collect(toSet());
        QualityReport report = QualityReport.EMPTY;
        for (Subject subject : TaskSubject.allOf(project, key, overrides)) {
            Inspector inspector = new Inspector(workspace, archives.apply(key.task(), subject.historyName()), subject);
            if (staged.contains(subject.table())) {
                report = report.plus(inspector.inspectStaged(earlierRuns.apply(key, project.task(key.task()))));
            } else if (subject.suite().hasOwnRules()
                    && !workspace.hasPassedOver(subject.table())
                    && (staged.isEmpty()
                            || workspace.schemas().find(subject.table()).isPresent())) {
                // Beside real outputs, a name that is no table only marks an edge. Alone, it is a table that is
                // missing.
                report = report.plus(inspector.inspectStored());
            }
        }
        return report;
    }
}
