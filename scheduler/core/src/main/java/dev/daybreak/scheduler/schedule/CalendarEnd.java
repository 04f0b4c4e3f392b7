package dev.daybreak.scheduler.schedule;

import dev.daybreak.dqc.calendar.Holidays;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.scheduler.alert.AlertKind;
import dev.daybreak.scheduler.alert.outbox.Alerter;
import java.time.Clock;
import java.time.LocalDate;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Alerts once when the project's list of holidays is about to run out, and once when it has. A warning in the log alone
 * would be missed, since nobody reads a server's output.
 */
final class CalendarEnd {
    private static final Logger LOG = LoggerFactory.getLogger(CalendarEnd.class);
    private static final int DAYS_OF_NOTICE = 14;

    private final Alerter alerter;
    private final Clock clock;
    private String reported = "";

    CalendarEnd(Alerter alerter, Clock clock) {
        this.alerter = alerter;
        this.clock = clock;
    }

    void report(Project project) {
        Holidays holidays = project.holidays();
        LocalDate bizdate = Bizdates.at(clock.instant(), project.config().timezone());
        Optional<LocalDate> end = holidays.end().filter(bizdate.plusDays(DAYS_OF_NOTICE)::isAfter);
        if (end.isEmpty()) {
            return;
        }
        String title = holidays.file()
                + (bizdate.isAfter(end.get()) ? " ended on " : " ends on ")
                + Bizdates.format(end.get());
        if (!title.equals(reported)) {
            String summary =
                    "After that, schedules and checks take Monday to Friday as worked. Add the later holidays.";
            LOG.warn("{}. {}", title, summary);
            alerter.raise(
                    Alert.of(AlertKind.WARNING, title, title).summary(summary).build());
            reported = title;
        }
    }
}
