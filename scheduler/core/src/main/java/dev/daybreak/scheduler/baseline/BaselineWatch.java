package dev.daybreak.scheduler.baseline;

import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.scheduler.alert.AlertKind;
import dev.daybreak.scheduler.alert.outbox.Alerter;
import dev.daybreak.scheduler.alert.outbox.Outbox;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.scheduler.state.StateDatabase;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Alerts when a baseline is at risk and when it is missed, and resolves the alert when that is over. Every server
 * watches. An alert's key depends only on what is stored, so all servers arrive at the same key and the alert is raised
 * once.
 */
public final class BaselineWatch {
    private static final String INCIDENT = "baseline ";

    /** A breach that no server was up to see is still reported this long after it. */
    private static final Duration NEWSWORTHY = Duration.ofDays(1);

    /** How far a prediction must come back to end an incident, so that one that hovers at the margin alerts once. */
    private static final Duration CLEARANCE = Duration.ofMinutes(5);

    private final StateQueries queries;
    private final Clock clock;
    private final Alerter alerter;
    private final Instant watchingSince;

    public BaselineWatch(StateDatabase state, Clock clock) {
        this.queries = StateQueries.of(state, clock);
        this.clock = clock;
        this.alerter = new Alerter(state, clock);
        this.watchingSince = clock.instant();
    }

    public void look(Project project) {
        // Read before the forecasts, so that a slow server cannot end an incident that is newer than its forecast.
        Set<String> open = queries.alerts().openIncidents(INCIDENT);
        Set<String> orphans = new HashSet<>(open);
        for (LocalDate bizdate : watchedDates(project, open)) {
            Instant forecastAt = clock.instant();
            for (BaselineForecast forecast : new Baselines(queries).on(project, bizdate)) {
                if (orphans.remove(incident(forecast.name(), bizdate)) || deservesAttention(forecast)) {
                    alerter.together(outbox -> act(outbox, new ForecastText(project, forecast), forecastAt));
                }
            }
        }
        orphans.forEach(incident -> alerter.resolve(incident, "The project no longer has this promise."));
    }

    private void act(Outbox outbox, ForecastText text, Instant forecastAt) {
        BaselineForecast forecast = text.forecast();
        String incident = incident(forecast.name(), forecast.bizdate());
        String missed = incident + " missed";
        switch (forecast.state()) {
            case AT_RISK -> {
                String key = riskKey(incident, forecastAt);
                outbox.add(text.alert(AlertKind.BASELINE_AT_RISK, key)
                        .incident(incident)
                        .build());
            }
            case LATE ->
                outbox.add(text.alert(AlertKind.BASELINE_MISSED, missed)
                        .incident(incident)
                        .build());
            case MISSED -> {
                // It finished before anybody was told that it is late, so there is nothing to be reminded of.
                outbox.add(text.alert(AlertKind.BASELINE_MISSED, missed).build());
                outbox.resolve(incident, text.outlook());
            }
            case MET -> outbox.resolve(incident, text.outlook());
            case ON_TRACK -> {
                if (!forecast.finish().orElseThrow().plus(CLEARANCE).isAfter(forecast.riskAt())) {
                    outbox.resolve(incident, text.outlook());
                }
            }
        }
    }

    private boolean deservesAttention(BaselineForecast forecast) {
        if (forecast.state() == BaselineState.ON_TRACK
                || forecast.state() == BaselineState.MET
                || forecast.committedAt().isBefore(clock.instant().minus(NEWSWORTHY))) {
            return false;
        }
        boolean paused = !forecast.unfinished().isEmpty()
                && queries.schedule().pausedTasks().containsAll(forecast.unfinished());
        return !paused && !precedesTheSchedule(forecast);
    }

    /** A project that is first served at noon has not broken its promise for that morning. */
    private boolean precedesTheSchedule(BaselineForecast forecast) {
        return forecast.committedAt().isBefore(watchingSince)
                && !queries.baselines().scheduledBefore(forecast.bizdate());
    }

    private Set<LocalDate> watchedDates(Project project, Set<String> open) {
        Set<LocalDate> dates = new TreeSet<>();
        LocalDate today = Bizdates.at(clock.instant(), project.config().timezone());
        for (var baseline : project.config().baselines()) {
            today.minusDays(baseline.by().plus(NEWSWORTHY).toDays())
                    .datesUntil(today.plusDays(1))
                    .forEach(dates::add);
        }
        open.forEach(incident -> dates.add(LocalDate.parse(incident.split(" ", -1)[1])));
        return dates;
    }

    /**
     * Numbers each time that a baseline comes into danger anew. Only the alerts that were resolved before the forecast
     * was made are skipped, so a server with an old forecast arrives at a key that is taken, and raises nothing.
     */
    private String riskKey(String incident, Instant forecastAt) {
        return IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> incident + " at risk " + number)
                .filter(key -> !queries.alerts().wasResolvedBefore(key, forecastAt))
                .findFirst()
                .orElseThrow();
    }

    private static String incident(String baseline, LocalDate bizdate) {
        return INCIDENT + bizdate + " " + baseline;
    }
}
