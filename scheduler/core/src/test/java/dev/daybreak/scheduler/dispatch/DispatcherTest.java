package dev.daybreak.scheduler.dispatch;

import static dev.daybreak.migrations.jooq.Tables.ATTEMPT;
import static dev.daybreak.scheduler.Site.ADA;
import static dev.daybreak.scheduler.Site.DAY;
import static dev.daybreak.scheduler.Site.eventually;
import static dev.daybreak.scheduler.Site.key;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybreak.engine.warehouse.TestClock;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.Scheduler;
import dev.daybreak.scheduler.Site;
import dev.daybreak.scheduler.instance.AttemptEnding;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.QueuedWork;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.submission.RequestHandle;
import dev.daybreak.scheduler.submission.RequestListener;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DispatcherTest {
    private static final InstanceKey A = key("a", 0);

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

    @ParameterizedTest
    @EnumSource(names = {"KILLED", "TIMED_OUT", "INTERRUPTED"})
    void stoppingCancelsTheStatementPublishesNothingAndIsNotRetried(AttemptEnding how) throws Exception {
        site.files.datedTables("t");
        String ten = "(VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9))";
        String endless = IntStream.range(0, 12)
                .mapToObj(i -> ten + " v" + i + "(n" + i + ")")
                .collect(joining(" CROSS JOIN "));
        String sum = IntStream.range(0, 12).mapToObj(i -> "n" + i).collect(joining(" + "));
        site.files.task(
                "a",
                "--@timeout=1h\n--@retries=2",
                "INSERT OVERWRITE TABLE t PARTITION (ds='1') SELECT 1;",
                "INSERT OVERWRITE TABLE t PARTITION (ds='2') SELECT max(" + sum + ") FROM " + endless + ";");
        try (Scheduler scheduler = site.scheduler(Site.BRISK)) {
            RequestHandle run = scheduler.submit(Request.run(DAY), "test", RequestListener.SILENT);
            eventually().until(() -> site.log(A).contains("line 4"));

            switch (how) {
                case KILLED -> site.operations().kill(A, ADA);
                case TIMED_OUT -> clock.advance(Duration.ofHours(1));
                default -> run.cancel();
            }

            // The clock stands still, so only the statement's own end frees the slot.
            assertThat(run.await(Site.PATIENCE).orElseThrow().succeeded()).isFalse();
        }
        assertThat(site.endings(A)).containsExactly(how);
        assertThat(site.states()).containsExactly("a 20221001 FAILED");
        assertThat(site.sql("SELECT * FROM t")).isEmpty();
        assertThat(site.alerts())
                .containsExactly((how == AttemptEnding.TIMED_OUT ? "TIMED_OUT" : "FAILED") + " a 20221001");
    }

    @Test
    void aWaitForAFileHoldsNoSlotAndEndsWhenItArrivesOrIsOverdue() {
        site.configure("slots: 1");
        site.gate("a", "--@wait_for=file:in/orders_${bizdate}_*.csv");
        site.gate("never", "--@wait_for=file:in/never.csv");
        site.gate("z", "");
        try (Scheduler ignored = site.serve()) {
            site.awaitState(key("z", 0), InstanceState.SUCCEEDED);
            assertThat(site.instance(A).reason()).isEqualTo("waiting for file in/orders_20221001_*.csv");

            site.files.file("in/orders_20221001_sg.csv", "");
            eventually()
                    .untilAsserted(() -> assertThat(site.instance(A).reason()).endsWith("to stay unchanged for 5 s"));
            clock.advance(Duration.ofSeconds(5));
            site.awaitState(A, InstanceState.SUCCEEDED);

            clock.advance(Duration.ofHours(6));
            site.awaitState(key("never", 0), InstanceState.FAILED);
            assertThat(site.alerts()).containsExactly("OVERDUE never 20221001");
        }
    }

    @Test
    void markingAFailureAsASuccessReleasesItsChildren() {
        site.files.file("tasks/a.sh", "#@extra_output=a\nexit 1");
        site.gate("b", "", "a");
        try (Scheduler ignored = site.serve()) {
            site.awaitState(A, InstanceState.FAILED);

            site.markSuccess(A);

            site.awaitState(key("b", 0), InstanceState.SUCCEEDED);
            assertThatThrownBy(() -> site.operations().kill(A, ADA))
                    .hasMessage("a 20221001 is SUCCEEDED; only an instance that is RUNNING or WAITING can be killed");
        }
    }

    @Test
    void aServerKeepsTheLastValidVersionAndAlertsUntilTheProjectIsMended() {
        site.gate("a", "--@schedule=daily 10:05");
        try (Scheduler scheduler = site.serve()) {
            site.files.task("b", "SELECT FROM WHERE");
            eventually().until(() -> !scheduler.projectErrors().isEmpty());
            // Short of the first reminder, which would race with the mending.
            clock.advance(Duration.ofMinutes(5));
            site.awaitState(A, InstanceState.SUCCEEDED);

            site.gate("b", "", "a");

            site.awaitState(key("b", 0), InstanceState.SUCCEEDED);
            eventually()
                    .untilAsserted(() -> assertThat(site.alerts())
                            .containsExactly("INVALID_PROJECT tasks/b.sql", "RECOVERED tasks/b.sql"));
        }
    }

    @Test
    void aStoppedServerHandsItsAttemptToTheNext() {
        site.files.file("tasks/a.sh", "test $DAYBREAK_ATTEMPT = 2 || sleep 300");
        try (Scheduler ignored = site.serve()) {
            site.awaitState(A, InstanceState.RUNNING);
        }
        assertThat(site.instance(A).reason()).startsWith("ready, but no scheduler is running");

        try (Scheduler ignored = site.serve()) {
            site.awaitState(A, InstanceState.SUCCEEDED);
        }
        assertThat(site.endings(A)).containsExactly(AttemptEnding.INTERRUPTED, AttemptEnding.SUCCEEDED);
        assertThat(site.alerts()).isEmpty();
    }

    @Test
    void theScheduleGoesFirstAndABackfillStillProgresses() throws Exception {
        site.configure("slots: 1");
        IntStream.range(0, 9).forEach(i -> site.gate("daily" + i, "--@schedule=daily 10:00"));
        site.gate("old", "--@schedule=manual");
        site.files.file("tasks/a.sh", "#@priority=9\nuntil test -e go; do sleep 0.02; done");
        try (Scheduler scheduler = site.serve()) {
            site.awaitState(A, InstanceState.RUNNING);
            RequestHandle backfill = scheduler.submit(
                    Request.backfill(DAY.minusDays(9), DAY.minusDays(1), "old"), "test", RequestListener.SILENT);
            assertThat(site.instance(key("old", -9)).reason()).isEqualTo("waiting for a free slot");

            site.files.file("go", "");
            assertThat(backfill.await().succeeded()).isTrue();
        }

        String order = site
                .state
                .dsl()
                .select(ATTEMPT.REQUEST_ID)
                .from(ATTEMPT)
                .orderBy(ATTEMPT.ID)
                .fetch(ATTEMPT.REQUEST_ID)
                .stream()
                .map(request -> request == QueuedWork.SCHEDULE ? "s" : "B")
                .collect(joining());
        assertThat(order).isEqualTo("sssBsssBsssBsBBBBBB");
    }

    @Test
    void belowTheDiskFloorNothingStartsAndTheAlertBypassesTheOutbox() throws Exception {
        site.configure("min_free_disk: 9999TB", "alerts: {to: [oncall@example.com]}");
        site.gate("a", "");

        try (Scheduler ignored = site.serve()) {
            eventually()
                    .untilAsserted(() -> assertThat(site.instance(A).reason()).startsWith("held back: the disk of"));
        }

        assertThat(site.queries().attempts(A)).isEmpty();
        assertThat(site.alerts()).isEmpty();
        assertThat(site.files.directory().resolve(".daybreak/mail")).isNotEmptyDirectory();
    }

    @Test
    void resumeRunsWhatACancelledRerunHadNotReached() throws Exception {
        clock.advance(Duration.ofDays(2));
        Request days = Request.backfill(DAY, DAY.plusDays(2)).withParallel(1);
        site.files.file("tasks/a.sh", "true");
        site.started(days);
        site.files.file("tasks/a.sh", "sleep 300");
        List<String> warnings = new CopyOnWriteArrayList<>();

        try (Scheduler scheduler = site.scheduler(Site.BRISK)) {
            RequestHandle rerun = scheduler.submit(days, "test", Site.warningsTo(warnings));
            site.awaitState(A, InstanceState.RUNNING);
            rerun.cancel();
            rerun.await();
        }

        site.files.file("tasks/a.sh", "true");

        assertThat(warnings).isEmpty();
        assertThat(site.started(days.with(Request.Flag.RESUME))).hasSize(3);
    }

    @Test
    void aSecondServerLeavesTheFirstOnesAttemptAlone() {
        site.files.file("tasks/a.sh", "until test -e go; do sleep 0.02; done");
        site.configure("slots: 1");
        site.gate("b", "");
        try (Scheduler first = site.serve()) {
            site.awaitState(A, InstanceState.RUNNING);
            try (Scheduler second = site.serve()) {
                site.awaitState(key("b", 0), InstanceState.SUCCEEDED);
                site.files.file("go", "");
                site.awaitState(A, InstanceState.SUCCEEDED);
            }
        }
        assertThat(site.endings(A)).containsExactly(AttemptEnding.SUCCEEDED);
    }

    @Test
    void aServerThatCannotCreateInstancesSaysSoAndRecovers() {
        site.gate("a", "--@schedule=daily 23:00");
        try (Scheduler ignored = site.serve()) {
            site.state.dsl().execute("alter table task_watermark rename to out_of_reach");
            clock.advance(Duration.ofMinutes(3));
            eventually().until(() -> !site.alerts().isEmpty());
            assertThat(site.health().healthy()).isFalse();

            site.state.dsl().execute("alter table out_of_reach rename to task_watermark");
            eventually()
                    .untilAsserted(() -> assertThat(site.alerts())
                            .containsExactly(
                                    "PLATFORM no instances are being created",
                                    "RECOVERED no instances are being created"));
            assertThat(site.health().healthy()).isTrue();
        }
    }
}
