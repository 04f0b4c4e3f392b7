package dev.daybreak.scheduler.schedule;

import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;
import static dev.daybreak.scheduler.Site.DAY;
import static dev.daybreak.scheduler.Site.key;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.daybreak.engine.warehouse.TestClock;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.scheduler.ManualServer;
import dev.daybreak.scheduler.Site;
import dev.daybreak.scheduler.alert.outbox.Alerter;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.request.Request;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReconcilerTest {
    private final TestClock clock = Site.clockAt("10:00");
    private Site site;

    @BeforeEach
    void open(@TempDir Path directory) {
        site = new Site(directory, clock);
    }

    @AfterEach
    void close() {
        site.close();
    }

    @Test
    void theDayIsCreatedAheadAndEachInstanceRunsAtItsTime() {
        site.gate("late", "--@schedule=daily 15:00");
        site.gate("child", "", "late");
        site.gate("grandchild", "", "child");
        site.gate("by_hand", "--@schedule=manual");
        var server = new ManualServer(site);

        assertThat(server.runDue()).isEmpty();
        assertThat(site.instance(key("late", 0)).reason()).isEqualTo("scheduled for 15:00");
        assertThat(site.instance(key("grandchild", 0)).reason())
                .isEqualTo("waiting for child 20221001; root cause: late 20221001 is scheduled for 15:00");

        clock.advance(Duration.ofHours(5));
        assertThat(server.runDue()).containsExactly("late 20221001", "child 20221001", "grandchild 20221001");
        assertThat(site.states("by_hand")).isEmpty();
    }

    @Test
    void twoServersThatFireTogetherRunATimeOnce() {
        site.gate("a", "");
        List<ManualServer> servers = List.of(new ManualServer(site), new ManualServer(site));

        for (int day = 0; day < 3; day++) {
            assertThat(servers.parallelStream().flatMap(server -> server.runDue().stream()))
                    .containsExactly(key("a", day).toString());
            clock.advance(Duration.ofDays(1));
        }
    }

    @ParameterizedTest
    @CsvSource({"all, 4", "latest, 1", "none, 0"})
    void theCatchUpPolicyAppliesAfterAnOutage(String policy, int runs) {
        site.configure("catch_up: " + policy);
        site.gate("a", "--@schedule=daily 11:00");
        var before = new ManualServer(site);
        before.reconcile();
        before.die();

        clock.advance(Duration.ofDays(4));
        var after = new ManualServer(site);

        assertThat(after.runDue()).isEqualTo(lastOfFourDays("a", runs));
        assertThat(site.instance(key("a", 0)).reason())
                .isEqualTo(runs == 4 ? "" : "its time was missed, and catch_up is " + policy);
        clock.advance(Duration.ofHours(1));
        assertThat(after.runDue()).containsExactly("a 20221005");
    }

    @ParameterizedTest
    @CsvSource({"ALL, 4", "LATEST, 1", "NONE, 0"})
    void theCatchUpPolicyAppliesAfterAPauseAlsoToDescendants(ProjectConfig.CatchUp policy, int runs) {
        site.configure("catch_up: " + policy.name().toLowerCase(Locale.ROOT));
        site.gate("a", "--@schedule=daily 10:00");
        site.gate("child", "--@schedule=daily 10:00", "a");
        clock.advance(Duration.ofSeconds(-1));
        var server = new ManualServer(site);
        server.queue.schedule().pause("a", Site.ADA);
        clock.advance(Duration.ofSeconds(1));
        for (int day = 0; day < 4; day++) {
            assertThat(server.runDue()).isEmpty();
            clock.advance(Duration.ofHours(day < 3 ? 24 : 1));
        }
        assertThat(site.instance(key("child", 1)).reason()).isEqualTo("waiting for a 20221002, which is paused");

        server.queue.schedule().resume("a", policy, Site.ADA);

        assertThat(server.runDue())
                .containsExactlyInAnyOrderElementsOf(
                        Stream.concat(lastOfFourDays("a", runs).stream(), lastOfFourDays("child", runs).stream())
                                .toList());
    }

    @Test
    void aMissedParentRunsIfAChildThatIsOnTimeNeedsIt() {
        site.configure("catch_up: none");
        site.gate("early", "--@schedule=daily 01:00");
        site.gate("unneeded", "--@schedule=daily 01:00");
        site.gate("child", "--@schedule=daily 10:00", "early");

        assertThat(new ManualServer(site).runDue()).containsExactly("early 20221001", "child 20221001");
    }

    @Test
    void startSaysHowFarBackTheScheduleOwesAndWhatWasBackfilledIsNotRunAgain() {
        site.configure("start: 20220928");
        site.gate("a", "");
        var server = new ManualServer(site);
        server.run(Request.run(DAY.minusDays(2)));

        assertThat(server.runDue()).containsExactly("a 20220928", "a 20220930", "a 20221001");
    }

    @Test
    void aRunAheadOfTheScheduledTimeDoesNotReplaceTheScheduledOne() {
        site.gate("a", "--@schedule=daily 15:00");
        var server = new ManualServer(site);
        server.run(Request.run(DAY));

        clock.advance(Duration.ofHours(5));

        assertThat(server.runDue()).containsExactly("a 20221001");
    }

    @ParameterizedTest
    @CsvSource({"all, 4", "none, 1"})
    void daysThatAClockAheadUsedUpRunWhenTheyCome(String policy, int ranAhead) {
        site.configure("catch_up: " + policy);
        site.gate("a", "--@schedule=daily 10:00");
        var server = new ManualServer(site);
        assertThat(server.runDue()).containsExactly("a 20221001");
        clock.advance(Duration.ofDays(4));
        assertThat(server.runDue()).hasSize(ranAhead);

        clock.advance(Duration.ofDays(-4).plusHours(1));
        assertThat(server.runDue()).isEmpty();
        assertThat(site.alerts()).containsExactly("PLATFORM the clock was ahead");
        assertThat(site.stale()).hasSize(ranAhead);

        clock.advance(Duration.ofHours(-1));
        for (int day = 1; day <= 4; day++) {
            clock.advance(Duration.ofDays(1));
            assertThat(server.runDue()).containsExactly(key("a", day).toString());
        }
        assertThat(site.stale()).isEmpty();
    }

    @Test
    void aClockThatIsSetBackALittleRunsNothingTwice() {
        site.gate("a", "--@schedule=daily 10:00");
        var server = new ManualServer(site);
        assertThat(server.runDue()).hasSize(1);

        clock.advance(Duration.ofMinutes(-2));
        assertThat(new ManualServer(site).runDue()).isEmpty();
        clock.advance(Duration.ofMinutes(3));

        assertThat(server.runDue()).isEmpty();
        assertThat(site.alerts()).isEmpty();
    }

    @Test
    void editingAScheduleOrCleaningOldRowsNeverRerunsHistory() {
        site.configure("start: 20221001");
        site.gate("daily", "--@schedule=daily 03:00");
        site.gate("hourly", "--@schedule=hourly :05");
        var server = new ManualServer(site);
        assertThat(server.runDue()).hasSize(11);

        site.gate("daily", "--@schedule=daily 10:20");
        site.gate("hourly", "--@schedule=hourly :10");
        server.reload();
        server.reconcile();
        clock.advance(Duration.ofMinutes(30));
        assertThat(server.runDue()).containsExactly("hourly 20221001 10:10");

        site.state
                .dsl()
                .deleteFrom(TASK_INSTANCE)
                .where(TASK_INSTANCE.OUTCOME.isNotNull())
                .execute();
        clock.advance(Duration.ofMinutes(30));
        assertThat(server.runDue()).isEmpty();
    }

    /** The first bizdate, 20221001, is a Saturday. */
    @Test
    void anEditOfTheHolidaysChangesTheDaysToComeAndLeavesThePastAlone() {
        site.configure("holidays: holidays.csv");
        site.files.file("holidays.csv", "date,kind\n20221003,holiday");
        site.gate("a", "--@schedule=workdays 11:00\n--@depends_on_past=true");
        site.gate("child", "--@schedule=daily 11:00", "a");
        var server = new ManualServer(site);
        server.reconcile();

        site.files.file("holidays.csv", "date,kind\n20221001,workday\n20221003,holiday");
        server.reload();
        server.reconcile();
        clock.advance(Duration.ofHours(1));
        assertThat(server.runDue()).containsExactly("a 20221001", "child 20221001");

        clock.advance(Duration.ofDays(3).minusHours(1));
        assertThat(server.runDue()).containsExactly("child 20221002", "child 20221003");

        site.files.file("holidays.csv", "date,kind\n20221004,holiday");
        server.reload();
        server.reconcile();
        clock.advance(Duration.ofDays(1).plusHours(1));
        assertThat(server.runDue()).containsExactlyInAnyOrder("child 20221004", "a 20221005", "child 20221005");
        assertThat(Stream.of(0, 1, 2, 3)
                        .map(day -> site.instance(key("a", day)).state().name()))
                .containsExactly("SUCCEEDED", "SKIPPED", "SKIPPED", "SKIPPED");
    }

    @Test
    void theEndOfTheHolidaysIsAlertedOnceBeforeAndOnceAfter() {
        site.configure("holidays: holidays.csv");
        site.files.file("holidays.csv", "date,kind\n20221003,holiday");
        Project project = site.files.load();

        for (int days : List.of(0, 80, 1, 20, 1)) {
            clock.advance(Duration.ofDays(days));
            new CalendarEnd(new Alerter(site.state, clock), clock).report(project);
        }

        assertThat(site.alerts())
                .satisfiesExactlyInAnyOrder(
                        alert -> assertThat(alert).contains("holidays.csv ends on 20221231"),
                        alert -> assertThat(alert).contains("holidays.csv ended on 20221231"));
    }

    @Test
    void aReloadRewiresWhatIsWaiting() {
        site.gate("broken", "");
        site.gate("child", "", "broken");
        site.gate("doomed", "", "broken");
        var server = new ManualServer(site);
        server.runDue("broken 20221001");

        site.gate("child", "");
        site.gate("doomed", "--@schedule=manual", "broken");
        server.reload();

        assertThat(server.runDue()).containsExactly("child 20221001");
        assertThat(site.instance(key("doomed", 0)).reason()).isEqualTo("the project no longer schedules it");
    }

    @Test
    void ofTwoVersionsTheOneLoadedLastIsScheduledWhileItsServerLives() {
        site.gate("a", "");
        var old = new ManualServer(site);
        old.reconcile();
        site.gate("b", "");
        var recent = new ManualServer(site);
        recent.reconcile();

        assertThat(old.runDue()).isEmpty();
        recent.die();
        assertThat(old.runDue()).containsExactly("a 20221001");
    }

    @ParameterizedTest
    @CsvSource({"2023-03-25T23:00:00Z, 2023-03-26T01:00:00Z", "2022-10-29T22:00:00Z, 2022-10-30T00:30:00Z"})
    void aTimeThatAClockChangeSkipsOrRepeatsRunsOnce(Instant midnight, Instant due) {
        site.files.config("timezone: Europe/Paris");
        site.gate("a", "--@schedule=daily 02:30");
        clock.set(midnight);
        var server = new ManualServer(site);
        Map<Instant, List<String>> runs = new HashMap<>();

        for (int step = 0; step < 10; step++) {
            runs.put(clock.instant(), server.runDue());
            clock.advance(Duration.ofMinutes(30));
        }

        runs.values().removeIf(List::isEmpty);
        // Local midnight is still the day before in UTC, which is the bizdate.
        assertThat(runs)
                .containsExactly(entry(
                        due, List.of("a " + Bizdates.format(LocalDate.ofInstant(midnight, ZoneOffset.UTC)))));
    }

    @Test
    void calendarsDependOnEachOther() {
        site.gate("hourly", "--@schedule=hourly :30");
        site.gate("daily", "", "hourly");
        site.gate("weekly", "--@schedule=weekly mon 03:00");
        site.gate("after_weekly", "", "weekly");
        var server = new ManualServer(site);

        assertThat(server.runDue()).hasSize(11).contains("after_weekly 20221001");
        assertThat(site.instance(key("weekly", 0)).state()).isEqualTo(InstanceState.SKIPPED);

        clock.advance(Duration.ofMinutes(13 * 60 + 30));
        assertThat(server.runDue()).endsWith("hourly 20221001 23:30", "daily 20221001");
    }

    @Test
    void aTaskThatRunsEveryMinuteIsQueuedOnlyALittleAhead() {
        clock.advance(Duration.ofHours(-10));
        site.gate("tick", "--@schedule=cron 0 * * * * ?");
        var server = new ManualServer(site);
        server.reconcile();
        int queued = site.instances().size();

        clock.advance(Duration.ofMinutes(55));
        server.reconcile();

        assertThat(queued).isEqualTo(101);
        assertThat(site.instances()).hasSize(queued + 55);
    }

    /** The step that numbered weekdays ask of a project: the same days in other words, while no server runs. */
    @Test
    void respellingACronScheduleKeepsItsInstancesAndLosesAndDoublesNoTime() {
        site.gate("a", "--@schedule=cron 0 0 9,15 ? * SUN,MON,TUE");
        var before = new ManualServer(site);
        assertThat(before.runDue()).containsExactly("a 20221001 09:00");
        before.die();

        site.gate("a", "--@schedule=cron 0 0 9,15 ? * SUN-TUE");
        clock.advance(Duration.ofDays(1));

        assertThat(new ManualServer(site).runDue()).containsExactly("a 20221001 15:00", "a 20221002 09:00");
        assertThat(site.queries().against(site.files.load()).between(List.of("a"), DAY, DAY.plusDays(1)))
                .hasSize(4)
                .noneMatch(view -> view.outdated() || view.stale());
    }

    @Test
    void healthMeansThatInstancesAreBeingCreated() {
        site.gate("a", "");
        new ManualServer(site).reconcile();
        assertThat(site.health().healthy()).isTrue();

        clock.advance(Duration.ofMinutes(5));

        assertThat(site.health().servers()).hasSize(1);
        assertThat(site.health().healthy()).isFalse();
    }

    private static List<String> lastOfFourDays(String task, int count) {
        return IntStream.range(4 - count, 4)
                .mapToObj(day -> key(task, day).toString())
                .toList();
    }
}
