package dev.daybreak.scheduler.quality;

import dev.daybreak.dqc.judge.Cycle;
import dev.daybreak.dqc.judge.History;
import dev.daybreak.dqc.measure.Inspector;
import dev.daybreak.dqc.measure.MetricArchive;
import dev.daybreak.dqc.measure.MetricValues;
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
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jooq.DSLContext;

/** Judges stored partitions by a project's present rules. It writes nothing, to the warehouse or the state. */
public final class CheckReplay {

    private static final int MOST_DAYS = 3660;

    private record SeriesName(String task, String table, String series) {}

    private final DSLContext dsl;
    private final Project project;
    private final Workspace workspace;
    private final Map<SeriesName, NavigableMap<Cycle, Map<String, BigDecimal>>> measured = new HashMap<>();

    public CheckReplay(StateDatabase state, Project project, Workspace workspace) {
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

    /** Earlier calls serve as references for later ones. */
    private List<RecordedCheck> replay(InstanceKey key) {
        List<RecordedCheck> checks = new ArrayList<>();
        for (Subject subject : TaskSubject.allOf(project, key, Map.of())) {
            Inspector inspector = new Inspector(
                    workspace, archive(new StoredMetrics(dsl, key.task(), subject.historyName())), subject);
            if (inspector.isStored()) {
                QualityReport report = inspector.replay();
                report.results().forEach(result -> checks.add(new RecordedCheck(key, result, !report.holds())));
                for (MetricValues values : report.metrics()) {
                    measured(key.task(), values.table(), values.series()).put(values.cycle(), values.byGroup());
                }
            }
        }
        return checks;
    }

    /** The stored metrics, under those that this replay has measured. */
    private MetricArchive archive(StoredMetrics stored) {
        return new MetricArchive() {
            @Override
            public Set<Cycle> cycles(String series) {
                Set<Cycle> cycles = new HashSet<>(stored.cycles(series));
                cycles.addAll(measured(stored.task(), stored.table(), series).keySet());
                return cycles;
            }

            @Override
            public History values(String series, Set<Cycle> cycles) {
                NavigableMap<Cycle, Map<String, BigDecimal>> fresh =
                        new TreeMap<>(measured(stored.task(), stored.table(), series));
                fresh.keySet().retainAll(cycles);
                return new History(fresh).filledFrom(stored.values(series, cycles));
            }
        };
    }

    private NavigableMap<Cycle, Map<String, BigDecimal>> measured(String task, String table, String series) {
        return measured.computeIfAbsent(new SeriesName(task, table, series), name -> new TreeMap<>());
    }
}
