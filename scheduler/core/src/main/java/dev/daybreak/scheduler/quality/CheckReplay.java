package dev.daybreak.scheduler.quality;

import com.google.common.base.Stopwatch;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.daybreak.dqc.measure.Inspector;
import dev.daybreak.dqc.measure.MetricArchive;
import dev.daybreak.dqc.measure.QualityReport;
import dev.daybreak.dqc.measure.Subject;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.calendar.Occurrence;
import dev.daybreak.project.task.Task;
import dev.daybreak.scheduler.state.StateDatabase;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.time.Duration;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jooq.DSLContext;

/** Judges stored partitions by a project's present rules. It writes nothing, to the warehouse or the state. */
public final class CheckReplay {

    private static final int MOST_DAYS = 3660;

    private final DSLContext dsl;
    private final Project project;
    private final Workspace workspace;
    private final Supplier<Workspace> aside;
    private final Stopwatch explaining = Stopwatch.createUnstarted();
    private final ListMultimap<String, QualityReport> reports = ArrayListMultimap.create();

    /** @param aside opens a workspace for an explanation, which may be cancelled */
    public CheckReplay(StateDatabase state, Project project, Workspace workspace, Supplier<Workspace> aside) {
        this.aside = aside;
        this.dsl = state.dsl();
        this.project = project;
        this.workspace = workspace;
    }

    /** The results of the instances whose data is stored, oldest first. Both dates are included. */
    public List<RecordedCheck> replay(Collection<Task> tasks, LocalDate from, LocalDate to) {
        if (ChronoUnit.DAYS.between(from, to) >= MOST_DAYS) {
            throw new DaybreakException(ErrorCode.USAGE, "a replay can cover " + MOST_DAYS + " days");
        }
        return from.datesUntil(to.plusDays(1))
                .flatMap(date -> tasks.stream().flatMap(task -> task.occurrences(date).stream()))
                .filter(occurrence -> !occurrence.skipped())
                .map(Occurrence::key)
                .sorted()
                .flatMap(key -> replay(key).stream())
                .toList();
    }

    /** Judges one instance. Its metrics are remembered, so that later dates of the replay are compared with them. */
    private List<RecordedCheck> replay(InstanceKey key) {
        List<RecordedCheck> checks = new ArrayList<>();
        for (Subject subject : TaskSubject.allOf(project, key, Map.of())) {
            MetricArchive archive = new StoredMetrics(dsl, key.task(), subject.historyName())
                    .with(subject.historyName(), reports.get(key.task()));
            Inspector inspector = new Inspector(workspace, archive, subject);
            if (inspector.isStored()) {
                QualityReport report = explained(key, inspector.replay());
                report.results().forEach(result -> checks.add(new RecordedCheck(key, result, !report.holds())));
                reports.put(key.task(), report);
            }
        }
        return checks;
    }

    /** Adds explanations, for which all instances of the replay share the time limit of a single run. */
    private QualityReport explained(InstanceKey key, QualityReport report) {
        Duration left = Explanations.TIME_LIMIT.minus(explaining.elapsed());
        if (!Explanations.areWanted(report) || left.isNegative()) {
            return report;
        }
        explaining.start();
        try (Workspace own = aside.get()) {
            return new Explanations(new CheckQueries(dsl), project, Map.of()).add(report, key, own, left);
        } finally {
            explaining.stop();
        }
    }
}
