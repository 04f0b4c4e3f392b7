package dev.daybreak.scheduler.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.scheduler.Scheduler;
import dev.daybreak.scheduler.Site;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.scheduler.node.Pace;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QuartzFiringTest {
    /** No timer fires during the test, so only Quartz can start the instance. */
    private static final Pace NO_TIMERS =
            new Pace(Duration.ofHours(1), Duration.ofHours(6), Duration.ofHours(1), Duration.ofHours(1), Duration.ZERO);

    @Test
    void aRealTriggerRunsYesterdaysBizdateInTheProjectsZone(@TempDir Path directory) {
        ZoneId zone = ZoneId.of("Pacific/Kiritimati");
        try (Site site = new Site(directory, Clock.systemUTC())) {
            site.files.config("timezone: " + zone + "\ncatch_up: none").datedTables("t");
            site.files.task(
                    "a",
                    "--@schedule=cron 0/3 * * * * ?",
                    "INSERT INTO t PARTITION (ds='${bizdate}') SELECT ${cyctime};");
            try (Scheduler scheduler = site.scheduler(NO_TIMERS)) {
                scheduler.serve();
                Instant serving = site.clock.instant();
                InstanceView next = site.instances().stream()
                        .filter(view -> view.scheduledAt().isAfter(serving))
                        .findFirst()
                        .orElseThrow();

                site.awaitState(next.key(), InstanceState.SUCCEEDED);

                LocalDateTime due = LocalDateTime.ofInstant(next.scheduledAt(), zone);
                assertThat(site.instance(next.key()).startedAt().orElseThrow()).isAfterOrEqualTo(next.scheduledAt());
                assertThat(site.sql("SELECT ds, n FROM t"))
                        .contains(Bizdates.format(due.toLocalDate().minusDays(1)) + " "
                                + DateTimeFormatter.ofPattern("uuuuMMddHHmmss", Locale.ROOT)
                                        .format(due));
            }
        }
    }
}
