package dev.daybreak.scheduler.baseline;

import static dev.daybreak.scheduler.Site.DAY;
import static dev.daybreak.scheduler.Site.key;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.daybreak.engine.warehouse.TestClock;
import dev.daybreak.project.Project;
import dev.daybreak.scheduler.ManualServer;
import dev.daybreak.scheduler.Scheduler;
import dev.daybreak.scheduler.Site;
import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.scheduler.alert.outbox.AlertQueries;
import dev.daybreak.scheduler.attempt.Attempt;
import dev.daybreak.scheduler.request.Request;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A chain that starts at 04:00 and usually ends at 05:40 is promised for 07:00, with a margin of half an hour. */
class BaselineWatchTest {
    private static final Map<String, Integer> USUAL_MINUTES = Map.of("ods", 10, "dwd", 30, "ads", 60);
    private static final String AT_RISK = "BASELINE_AT_RISK morning 20221001";
    private static final String MISSED = "BASELINE_MISSED morning 20221001";
    private static final String RECOVERED = "RECOVERED morning 20221001";

    private final TestClock clock = Site.clockAt("00:00");
    private Site site;
    private ManualServer server;
    private Project project;
    private List<BaselineWatch> watches;

    @BeforeEach
    void open(@TempDir Path directory) {
        site = new Site(directory, clock);
        promise("07:00");
        site.gate("ods", "--@schedule=daily 04:00");
        site.gate("dwd", "--@owner=dwd@example.com", "ods");
        site.gate("ads", "--@owner=ads@example.com", "dwd");
    }

    @AfterEach
    void close() {
        site.close();
    }

    @Test
    void aSlowAncestorRaisesTheAlertAnHourAndAHalfBeforeTheCommittedTime() {
        serveThreeUsualDays();
        assertThat(forecast().finish()).contains(today("05:40"));

        at("04:00");
        runNext();
        Attempt slow = server.claimScheduled().orElseThrow();
        at("05:10");
        assertThat(site.alerts()).isEmpty();
        at("05:30");
        assertThat(site.alerts()).containsExactly("SLOW dwd 20221001");
        assertThat(lastAlert().summary()).isEqualTo("It has run for 1 h 20 min, and usually takes 30 min.");
        assertThat(lastAlert().heldUp()).containsExactly("baseline morning");

        at("05:31");
        assertThat(site.alerts()).containsExactly("SLOW dwd 20221001", AT_RISK);
        assertThat(lastAlert().summary()).isEqualTo("Predicted to finish at 06:31, 29 min before the committed 07:00.");
        assertThat(lastAlert().owners()).containsExactlyInAnyOrder("ads@example.com", "dwd@example.com");
        assertThat(lastAlert().tables().get(0).rows())
                .containsExactly(
                        List.of("ods 20221001", "succeeded", "04:00", "04:10", "10 min", ""),
                        List.of("dwd 20221001", "running", "04:10", "~05:31", "~1 h 21 min", "30 min"),
                        List.of("ads 20221001", "waiting", "~05:31", "~06:31", "~1 h", "1 h"));

        at("07:00");
        assertThat(site.alerts()).hasSize(2);
        at("07:01");
        server.succeed(slow);
        runNext();
        at("09:00");
        assertThat(site.alerts()).containsExactly("SLOW dwd 20221001", AT_RISK, MISSED, RECOVERED);
        assertThat(lastAlert().summary()).isEqualTo("Finished at 08:01, 1 h 1 min after the committed 07:00.");
        assertThat(forecast().state()).isEqualTo(BaselineState.MISSED);
    }

    @Test
    void aDayThatGoesAsUsualIsMetInSilenceAndALaterRerunLeavesItSo() {
        serveThreeUsualDays();
        at("04:00");
        runAll();
        at("12:00");
        server.run(Request.run(DAY));
        at("12:01");

        assertThat(site.alerts()).isEmpty();
        assertThat(forecast().state()).isEqualTo(BaselineState.MET);
        assertThat(forecast().finish()).contains(today("05:40"));
        assertThat(path()).containsExactly("ods", "dwd", "ads");
    }

    @Test
    void aFailedAncestorIsARiskAtOnceUntilItIsMendedAndSoIsTheNext() {
        serveThreeUsualDays();
        at("04:00");
        server.fail(server.claimScheduled().orElseThrow());
        at("04:01");
        assertThat(lastAlert().summary())
                .isEqualTo("Cannot finish for the committed 07:00 without ods 20221001: failed (it broke).");

        site.markSuccess(key("ods", 0));
        at("04:02");
        assertThat(lastAlert().summary()).startsWith("Predicted to finish at 05:32");
        server.fail(server.claimScheduled().orElseThrow());
        at("04:03");

        assertThat(site.alerts())
                .filteredOn(alert -> alert.contains("morning"))
                .containsExactly(AT_RISK, RECOVERED, AT_RISK);
        assertThat(path()).containsExactly("dwd", "ads");
    }

    @Test
    void aRerunUnderWayCountsAsComing() {
        serveThreeUsualDays();
        at("04:00");
        server.fail(server.claimScheduled().orElseThrow());
        at("04:20");

        server.submit(Request.run(DAY));

        assertThat(forecast().finish()).contains(today("06:00"));
    }

    @Test
    void aServerWarnsBeforeAnythingRunsIfTheUsualTimesCannotKeepThePromise() {
        serveThreeUsualDays();
        promise("06:00");

        try (Scheduler ignored = site.serve()) {
            Site.eventually().untilAsserted(() -> assertThat(site.alerts()).containsExactly(AT_RISK));
        }
    }

    @Test
    void aBreachDuringAnOutageIsReportedOnceThoughTheTasksFinishBeforeTheFirstLook() {
        serveThreeUsualDays();
        clock.set(today("09:00"));
        start();
        runAll();
        at("11:00");
        at("11:01");

        assertThat(site.alerts()).containsExactly(MISSED);
    }

    @Test
    void theMorningBeforeTheFirstServeIsNoBreach() {
        clock.set(today("12:00"));
        start();
        at("12:00");

        assertThat(forecast().state()).isEqualTo(BaselineState.LATE);
        assertThat(site.alerts()).isEmpty();
    }

    @Test
    void pausingItsOwnTaskSilencesABaseline() {
        start();
        site.operations().pause("ads", Site.ADA);
        at("08:00");

        assertThat(site.alerts()).isEmpty();
    }

    @Test
    void removingABaselineEndsItsIncident() {
        start();
        at("08:00");
        site.configure();
        start();
        at("08:01");

        assertThat(site.alerts()).containsExactly(MISSED, RECOVERED);
    }

    @Test
    void anHourlyTaskOwesOnlyTheHoursBeforeTheCommittedTime() {
        site.gate("ads", "--@schedule=hourly :05");
        start();

        assertThat(forecast().finish()).contains(today("06:05"));
    }

    @Test
    void offDaysAndBackfilledDatesHaveNoBaseline() {
        site.gate("ads", "--@schedule=weekly fri 03:00", "dwd");
        start();
        server.run(Request.run(DAY.minusDays(2)));

        assertThat(site.states("ads")).containsExactly("ads 20220929 SUCCEEDED", "ads 20221001 SKIPPED");
        assertThat(baselines().on(project, DAY)).isEmpty();
        assertThat(baselines().on(project, DAY.minusDays(2))).isEmpty();
    }

    private void promise(String time) {
        site.configure("baselines: [{name: morning, tasks: [ads], by: '" + time + "', margin: 30m}]");
    }

    private void serveThreeUsualDays() {
        for (int daysAgo = 3; daysAgo > 0; daysAgo--) {
            clock.set(today("04:00").minus(Duration.ofDays(daysAgo)));
            start();
            runAll();
        }
        at("00:00");
    }

    /** Two watches stand for two servers. */
    private void start() {
        project = site.files.load();
        if (server != null) {
            server.die();
        }
        server = new ManualServer(site, project);
        server.reconcile();
        watches = List.of(new BaselineWatch(site.state, clock), new BaselineWatch(site.state, clock));
    }

    private void at(String time) {
        clock.set(today(time));
        server.reconcile();
        watches.parallelStream().forEach(watch -> {
            new SlowWatch(site.state, clock).look(project);
            watch.look(project);
        });
    }

    private void runAll() {
        USUAL_MINUTES.keySet().forEach(each -> runNext());
    }

    private void runNext() {
        Attempt attempt = server.claimScheduled().orElseThrow();
        clock.advance(
                Duration.ofMinutes(USUAL_MINUTES.getOrDefault(attempt.key().task(), 0)));
        server.succeed(attempt);
    }

    private Baselines baselines() {
        return new Baselines(site.all());
    }

    private BaselineForecast forecast() {
        return Iterables.getOnlyElement(baselines().on(project, DAY));
    }

    private List<String> path() {
        return forecast().criticalPath().stream()
                .map(step -> step.instance().key().task())
                .toList();
    }

    private Alert lastAlert() {
        return new AlertQueries(site.state.dsl())
                .recent(Long.MAX_VALUE, 1)
                .get(0)
                .alert();
    }

    private static Instant today(String time) {
        return DAY.plusDays(1).atTime(LocalTime.parse(time)).toInstant(ZoneOffset.UTC);
    }
}
