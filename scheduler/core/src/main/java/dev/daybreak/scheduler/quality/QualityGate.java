package dev.daybreak.scheduler.quality;

import static java.util.stream.Collectors.toSet;

import dev.daybreak.dqc.measure.Inspector;
import dev.daybreak.dqc.measure.QualityReport;
import dev.daybreak.dqc.measure.Subject;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.state.StateDatabase;
import dev.daybreak.sql.table.TableName;
import java.util.Map;
import java.util.Set;
import org.jooq.DSLContext;

/** Stands between an attempt's last statement and its publication. */
public final class QualityGate {

    private final DSLContext dsl;

    public QualityGate(StateDatabase state) {
        this.dsl = state.dsl();
    }

    /**
     * Judges what the workspace has staged; for an output that the task does not compute, the stored partitions of
     * its bizdate. It stores nothing.
     */
    public QualityReport inspect(Project project, InstanceKey key, Map<String, String> overrides, Workspace workspace) {
        Set<TableName> staged = workspace.outputs().stream()
                .map(output -> output.table().name())
                .collect(toSet());
        QualityReport report = QualityReport.EMPTY;
        for (Subject subject : TaskSubject.allOf(project, key, overrides)) {
            Inspector inspector =
                    new Inspector(workspace, new StoredMetrics(dsl, key.task(), subject.historyName()), subject);
            if (staged.contains(subject.table())) {
                report = report.plus(inspector.inspectStaged(() -> new EarlierRuns(dsl, key)
                        .await(project.task(key.task()).options().timeout())));
            } else if (subject.suite().hasOwnRules()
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
