package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.WORK;
import static dev.daybreak.scheduler.Site.DAY;
import static dev.daybreak.scheduler.Site.key;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.engine.warehouse.TestClock;
import dev.daybreak.scheduler.ManualServer;
import dev.daybreak.scheduler.Site;
import dev.daybreak.scheduler.attempt.Attempt;
import dev.daybreak.scheduler.instance.AttemptEnding;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.scheduler.request.Progress;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.submission.Submissions;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WaitingTest {
    private static final String OVERWRITES_SHARED = "--@exclude_output=shared\nINSERT OVERWRITE TABLE shared SELECT 1;";

    private final TestClock clock = Site.clockAt("10:00");
    private Site site;

    @BeforeEach
    void open(@TempDir Path directory) {
        site = new Site(directory, clock);
        site.files.file("ddl/shared.sql", "CREATE TABLE shared (n BIGINT);");
    }

    @AfterEach
    void close() {
        site.close();
    }

    @Test
    void descendantsOfAFailureWaitAndNameTheRootCause() {
        chain();
        var server = new ManualServer(site);

        assertThat(server.run(Request.run(DAY), "a 20221001")).containsExactly("a 20221001");

        InstanceView c = site.instance(key("c", 0));
        assertThat(c.reason()).isEqualTo("waiting for b 20221001; root cause: a 20221001 failed: it broke");
        assertThat(c.rootCause()).contains(key("a", 0));
        assertThat(c.stuck()).isTrue();
        assertThat(site.queries().heldUpBy(key("a", 0))).containsExactly(key("b", 0), key("c", 0));
        assertThat(site.alerts()).containsExactly("FAILED a 20221001");
    }

    @Test
    void aServerRunsWhatARequestLeftBehindOnceTheCauseIsMended() {
        site.configure("start: 20221101");
        chain();
        var server = new ManualServer(site);
        server.reconcile();
        server.run(Request.run(DAY), "a 20221001");
        assertThat(server.runLeftBehind()).isEmpty();

        server.run(Request.run(DAY, "a"));

        assertThat(server.runLeftBehind()).containsExactly("b 20221001", "c 20221001");
        assertThat(site.alerts()).containsExactly("FAILED a 20221001", "RECOVERED a 20221001");
    }

    @Test
    void inABackfillAChildWaitsForItsParentsNewRun() {
        chain();
        var server = new ManualServer(site);
        server.run(Request.run(DAY));
        WorkSource backfill = WorkSource.request(server.submit(Request.backfill(DAY, DAY)));

        assertThat(server.claim(backfill).map(Attempt::key)).contains(key("a", 0));
        assertThat(server.claim(backfill)).isEmpty();
        assertThat(site.instance(key("b", 0)).reason()).isEqualTo("waiting for a 20221001, which is running");
    }

    @Test
    void rerunningOneTaskDoesNotHideAnothersSuccess() {
        site.gate("a", "");
        site.gate("unrelated", "");
        site.gate("b", "--@schedule=daily 11:00", "a");
        var server = new ManualServer(site);
        server.runDue();
        server.run(Request.run(DAY, "unrelated"), "unrelated 20221001");

        clock.advance(Duration.ofHours(1));

        assertThat(server.runDue()).containsExactly("b 20221001");
    }

    @Test
    void aDateThatWaitsForItsPastLeavesRoomForTheRerunOfThatPast() {
        site.gate("a", "--@depends_on_past=true");
        var server = new ManualServer(site);
        server.runDue("a 20221001");
        clock.advance(Duration.ofDays(2));
        assertThat(server.runDue()).isEmpty();
        assertThat(site.instance(key("a", 2)).rootCause()).contains(key("a", 0));

        server.run(Request.run(DAY));

        assertThat(server.runDue()).containsExactly("a 20221002", "a 20221003");
    }

    @Test
    void thePastIsAwaitedAcrossTimesThatWereNotCaughtUp() {
        site.configure("catch_up: latest");
        site.gate("a", "--@depends_on_past=true");
        var server = new ManualServer(site);
        server.runDue("a 20221001");

        clock.advance(Duration.ofDays(5));

        assertThat(server.runDue()).isEmpty();
        assertThat(site.instance(key("a", 5)).rootCause()).contains(key("a", 0));
    }

    @Test
    void orderHoldsThroughWorkThatIsStuckAndEndsWithAnyOutcome() {
        site.gate("broken", "");
        site.gate("other", "");
        site.gate("w1", OVERWRITES_SHARED, "other");
        site.gate("w2", OVERWRITES_SHARED, "broken");
        site.gate("w3", OVERWRITES_SHARED, "other");
        var server = new ManualServer(site);
        WorkSource run = WorkSource.request(server.submit(Request.run(DAY)));
        server.fail(server.claim(run).orElseThrow());
        server.succeed(server.claim(run).orElseThrow());

        Attempt first = server.claim(run).orElseThrow();
        assertThat(first.key()).isEqualTo(key("w1", 0));
        assertThat(server.claim(run)).isEmpty();
        assertThat(site.instance(key("w3", 0)).rootCause()).contains(key("w1", 0));

        server.fail(first);
        assertThat(server.claim(run).map(Attempt::key)).contains(key("w3", 0));
    }

    @Test
    void twoRequestsNeverRunOneInstanceAtOnce() {
        site.gate("a", "");
        var server = new ManualServer(site);
        WorkSource first = WorkSource.request(server.submit(Request.run(DAY)));
        WorkSource second = WorkSource.request(server.submit(Request.run(DAY)));

        Attempt attempt = server.claim(first).orElseThrow();
        assertThat(server.claim(second)).isEmpty();
        server.succeed(attempt);
        assertThat(server.claim(second)).isPresent();
    }

    @Test
    void aRequestOwnsItsInstancesAndTheScheduleDoesNotRepeatThem() {
        chain();
        var server = new ManualServer(site);
        server.reconcile();
        WorkSource run = WorkSource.request(server.submit(Request.run(DAY, "a")));
        assertThat(server.claimScheduled()).isEmpty();

        server.succeed(server.claim(run).orElseThrow());

        assertThat(server.runDue()).containsExactly("b 20221001", "c 20221001");
    }

    @Test
    void cancellingReturnsUnstartedInstancesToWhatTheyWere() {
        chain();
        var server = new ManualServer(site);
        server.run(Request.run(DAY));
        long id = server.submit(Request.backfill(DAY, DAY.plusDays(1)));
        Attempt started = server.claim(WorkSource.request(id)).orElseThrow();
        server.queue.requests().cancel(id, "interrupted");

        assertThat(server.succeed(started)).isEmpty();
        assertThat(site.states()).containsExactly("a 20221001 FAILED", "b 20221001 SUCCEEDED", "c 20221001 SUCCEEDED");
    }

    @Test
    void aRetryWaitsForItsDelayAndOnlyTheLastFailureAlerts() {
        site.gate("a", "--@retries=1\n--@retry_delay=5m");
        var server = new ManualServer(site);

        server.runDue("a 20221001");
        assertThat(site.instance(key("a", 0)).reason()).isEqualTo("waiting 5 min for retry 1 of 1, after: it broke");
        clock.advance(Duration.ofMinutes(4));
        assertThat(server.runDue()).isEmpty();
        assertThat(site.alerts()).isEmpty();

        clock.advance(Duration.ofMinutes(1));
        assertThat(server.runDue("a 20221001")).hasSize(1);
        assertThat(site.states()).containsExactly("a 20221001 FAILED");
        assertThat(site.alerts()).containsExactly("FAILED a 20221001");
    }

    @Test
    void aBackfillRaisesOneAlertAndLeavesTheQueueEmpty() {
        site.gate("a", "");
        var server = new ManualServer(site);

        clock.advance(Duration.ofDays(4));
        server.run(Request.backfill(DAY, DAY.plusDays(4)), "a 20221002", "a 20221004");
        clock.advance(Duration.ofHours(1));
        new Submissions(server.queue).retireSpent(site.files.load());

        assertThat(site.alerts()).containsExactly("SUMMARY backfill 1 (2 failed)");
        assertThat(site.state.dsl().fetchCount(WORK)).isZero();
        assertThat(site.all().requests().recent(1).get(0).progress()).isEqualTo(new Progress(3, 2, 0, 0, 0, 0, 0));
    }

    @Test
    void higherPriorityGoesFirstAndPassesToAncestors() {
        site.gate("a", "");
        site.gate("y", "");
        site.gate("z", "--@priority=5", "y");

        assertThat(new ManualServer(site).runDue()).containsExactly("y 20221001", "z 20221001", "a 20221001");
    }

    @Test
    void aDeadServersAttemptRunsAgainAndItsLateResultIsIgnored() {
        chain();
        var first = new ManualServer(site);
        first.reconcile();
        Attempt zombie = first.claimScheduled().orElseThrow();
        var second = new ManualServer(site);
        site.takeOver();
        assertThat(second.runDue()).as("healthy work is left alone").isEmpty();

        first.die();
        Attempt again = second.claimScheduled().orElseThrow();

        assertThat(first.succeed(zombie)).isEmpty();
        assertThat(site.instance(key("a", 0)).state()).isEqualTo(InstanceState.RUNNING);
        second.succeed(again);
        assertThat(site.endings(key("a", 0))).containsExactly(AttemptEnding.LOST, AttemptEnding.SUCCEEDED);
        assertThat(site.alerts()).isEmpty();
    }

    @Test
    void aTaskThatKeepsTakingItsServerDownFailsInTheEnd() {
        site.gate("a", "");

        for (int deaths = 0; deaths < 4; deaths++) {
            var server = new ManualServer(site);
            server.reconcile();
            assertThat(server.claimScheduled()).isPresent();
            server.die();
        }

        assertThat(site.states()).containsExactly("a 20221001 FAILED");
        assertThat(site.alerts()).containsExactly("FAILED a 20221001");
    }

    @Test
    void aResumeDoesNotRepeatWhatAnotherProcessWasRunning() {
        chain();
        var server = new ManualServer(site);
        server.reconcile();
        Attempt running = server.claimScheduled().orElseThrow();
        long resume = server.submit(Request.run(DAY).with(Request.Flag.RESUME));

        server.succeed(running);

        assertThat(server.claim(WorkSource.request(resume)).map(Attempt::key)).contains(key("b", 0));
    }

    @Test
    void aPauseAlsoHoldsWhatARequestLeavesBehindLater() {
        chain();
        var server = new ManualServer(site);
        server.reconcile();
        site.operations().pause("c", Site.ADA);
        server.run(Request.run(DAY.minusDays(1)), "a 20220930");

        site.markSuccess(key("a", -1));

        assertThat(server.runLeftBehind()).containsExactly("b 20220930");
        assertThat(site.instance(key("c", -1)).reason()).isEqualTo("paused");
    }

    @Test
    void aBackfillThatIncludesTheSchedulesDayRunsThatDayFirstWhereOrderAllows() {
        site.gate("free", "");
        site.gate("ordered", "--@depends_on_past=true");
        var server = new ManualServer(site);
        server.reconcile();

        assertThat(server.run(Request.backfill(DAY.minusDays(1), DAY)))
                .containsExactly("free 20221001", "free 20220930", "ordered 20220930", "ordered 20221001");
    }

    private void chain() {
        site.gate("a", "");
        site.gate("b", "", "a");
        site.gate("c", "", "b");
    }
}
