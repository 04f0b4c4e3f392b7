package dev.daybreak.scheduler.baseline;

import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.scheduler.alert.AlertBuilder;
import dev.daybreak.scheduler.alert.AlertKind;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.sql.format.EnumNames;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Puts a baseline's forecast into words, as a one-sentence outlook and as an alert. */
public record ForecastText(Project project, BaselineForecast forecast) {
    private static final DateTimeFormatter SAME_DAY = DateTimeFormatter.ofPattern("HH:mm", Locale.ROOT);
    private static final DateTimeFormatter OTHER_DAY = DateTimeFormatter.ofPattern("MM-dd HH:mm", Locale.ROOT);
    private static final int MOST_TASKS_NAMED = 5;

    /** Such as {@code Predicted to finish at 06:50, 10 min before the committed 07:00.} */
    public String outlook() {
        String committed = "the committed " + time(forecast.committedAt());
        if (forecast.finish().isEmpty()) {
            InstanceView cause = forecast.criticalPath().get(0).instance();
            return "Cannot finish for " + committed + " without " + cause.key() + ": " + condition(cause) + ".";
        }
        Instant finish = forecast.finish().get();
        Duration slack = Duration.between(finish, forecast.committedAt());
        return (forecast.state().isFinished() ? "Finished at " : "Predicted to finish at ") + time(finish) + ", "
                + rounded(slack.abs()) + (slack.isNegative() ? " after " : " before ") + committed + ".";
    }

    /** Starts an alert to the owners of the baseline's unfinished tasks, and of the instance that they wait for. */
    AlertBuilder alert(AlertKind kind, String key) {
        List<BaselineForecast.Step> path = forecast.criticalPath();
        InstanceView current = path.stream()
                .map(BaselineForecast.Step::instance)
                .filter(instance -> !instance.state().releasesChildren())
                .findFirst()
                .orElse(path.get(path.size() - 1).instance());
        AlertBuilder alert = Alert.of(kind, key, forecast.title())
                .summary(outlook())
                .owners(Stream.concat(
                                forecast.unfinished().stream(),
                                Stream.of(current.key().task()))
                        .flatMap(task -> project.find(task).stream())
                        .flatMap(task -> task.options().owners().stream())
                        .toList())
                .table(
                        "Critical path",
                        List.of("Instance", "State", "Start", "Finish", "Takes", "Usually"),
                        path.stream().map(this::row).toList())
                .command("See the day", "status", "--bizdate", Bizdates.format(forecast.bizdate()));
        if (!forecast.state().isFinished()) {
            alert.fact("Unfinished", Wording.list(forecast.unfinished(), MOST_TASKS_NAMED))
                    .fact("Waits for", current.key() + ": " + condition(current));
        }
        return alert;
    }

    private List<String> row(BaselineForecast.Step step) {
        InstanceView instance = step.instance();
        String starts = instance.state() == InstanceState.WAITING ? "~" : "";
        String ends = instance.state().releasesChildren() ? "" : "~";
        return List.of(
                instance.key().toString(),
                EnumNames.lower(instance.state()),
                step.span().map(span -> starts + time(span.start())).orElse(""),
                step.span().map(span -> ends + time(span.finish())).orElse(""),
                step.span().map(span -> ends + rounded(span.length())).orElse(""),
                step.usual().map(ForecastText::rounded).orElse(ends.isEmpty() ? "" : "not known"));
    }

    private String condition(InstanceView instance) {
        return switch (instance.state()) {
            case RUNNING ->
                "running"
                        + instance.startedAt()
                                .map(start -> " since " + time(start))
                                .orElse("");
            case WAITING -> instance.reason();
            case SUCCEEDED, FAILED, BLOCKED, SKIPPED ->
                EnumNames.lower(instance.state()) + (instance.reason().isEmpty() ? "" : " (" + instance.reason() + ")");
        };
    }

    private String time(Instant time) {
        ZoneId zone = project.config().timezone();
        boolean onItsDay =
                LocalDate.ofInstant(time, zone).equals(forecast.bizdate().plusDays(1));
        return (onItsDay ? SAME_DAY : OTHER_DAY).format(time.atZone(zone));
    }

    /** A prediction is not good to the second. */
    static String rounded(Duration time) {
        return Wording.duration(time.toMinutes() < 5 ? time : time.truncatedTo(ChronoUnit.MINUTES));
    }
}
