package dev.daybreak.scheduler.baseline;

import com.google.common.collect.Maps;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.config.BaselineConfig;
import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.scheduler.alert.AlertKind;
import dev.daybreak.scheduler.alert.Causes;
import dev.daybreak.scheduler.alert.outbox.Alerter;
import dev.daybreak.scheduler.query.BaselineQueries;
import dev.daybreak.scheduler.query.BaselineQueries.Usual;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.scheduler.request.InstanceName;
import dev.daybreak.scheduler.state.StateDatabase;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Alerts, once for each instance, when the schedule's attempt at it runs far longer than its task usually does. */
public final class SlowWatch {
    private static final int FACTOR = 2;

    /** Twice a few seconds is only noise. */
    private static final Duration LEAST_EXCESS = Duration.ofMinutes(15);

    private static final int LEAST_RUNS = 3;

    private final StateDatabase state;
    private final Clock clock;

    public SlowWatch(StateDatabase state, Clock clock) {
        this.state = state;
        this.clock = clock;
    }

    public void look(Project project) {
        Instant now = clock.instant();
        BaselineQueries reader = StateQueries.of(state, clock).baselines();
        Map<InstanceKey, Instant> suspects = Maps.filterValues(reader.running(), now.minus(LEAST_EXCESS)::isAfter);
        if (suspects.isEmpty()) {
            return;
        }
        Map<String, Usual> usual = reader.usual(
                suspects.keySet().stream().map(InstanceKey::task).distinct().toList(),
                Bizdates.at(now, project.config().timezone()));
        suspects.forEach((instance, start) -> {
            Usual known = usual.get(instance.task());
            Duration elapsed = Duration.between(start, now);
            if (known != null && isFarBeyond(elapsed, known)) {
                new Alerter(state, clock).raise(alert(project, instance, elapsed, known));
            }
        });
    }

    private static boolean isFarBeyond(Duration elapsed, Usual usual) {
        return usual.runs() >= LEAST_RUNS
                && elapsed.compareTo(usual.time().multipliedBy(FACTOR)) > 0
                && elapsed.compareTo(usual.time().plus(LEAST_EXCESS)) > 0;
    }

    private Alert alert(Project project, InstanceKey instance, Duration elapsed, Usual usual) {
        Set<String> waiting = project.graph().withDescendants(List.of(instance.task()));
        InstanceName named =
                StateQueries.of(state, clock).instances().against(project).nameOf(instance);
        return Alert.about(AlertKind.SLOW, named, "scheduled")
                .causes(Causes.ofMessage("slow"))
                .summary("It has run for " + ForecastText.rounded(elapsed) + ", and usually takes "
                        + ForecastText.rounded(usual.time()) + ".")
                .owners(project.find(instance.task())
                        .map(task -> task.options().owners())
                        .orElse(List.of()))
                .heldUp(project.config().baselines().stream()
                        .filter(baseline -> project.members(baseline).stream().anyMatch(waiting::contains))
                        .map(BaselineConfig::name)
                        .map(name -> "baseline " + name)
                        .toList())
                .build();
    }
}
