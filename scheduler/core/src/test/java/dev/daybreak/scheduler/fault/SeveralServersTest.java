package dev.daybreak.scheduler.fault;

import static dev.daybreak.migrations.jooq.Tables.ATTEMPT;
import static dev.daybreak.scheduler.Site.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.engine.Costly;
import dev.daybreak.engine.Slow;
import dev.daybreak.scheduler.ManualServer;
import dev.daybreak.scheduler.Scheduler;
import dev.daybreak.scheduler.Site;
import dev.daybreak.scheduler.attempt.Attempt;
import dev.daybreak.scheduler.instance.AttemptEnding;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.Outcome;
import java.nio.file.Path;
import java.util.List;
import org.jooq.Condition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Slow
@Costly
class SeveralServersTest {
    private static final int DAYS = 40;

    @Test
    void ofThreeServersOneIsKilledAndOneFrozenAndEveryDayIsPublishedOnce(@TempDir Path directory) throws Exception {
        try (Site site = new Site(directory, Site.clockAt("10:00"))) {
            site.configure("slots: 2", "start: " + Site.DAY.minusDays(DAYS - 1));
            Ledger.install(site);
            try (var killed = SchedulerProcess.start(site);
                    var frozen = SchedulerProcess.start(site);
                    Scheduler survivor = site.scheduler(SchedulerProcess.SHORT_LEASE)) {
                killed.awaitLine("ready");
                frozen.awaitLine("ready");
                killed.order("serve");
                frozen.order("serve");
                eventually().until(() -> hasSucceeded(site, killed) && hasSucceeded(site, frozen));
                survivor.serve();

                List<Long> cutShort = freezeMidAttempt(site, frozen);
                killed.signal("KILL");
                eventually()
                        .until(() ->
                                site.instances().stream().allMatch(view -> view.state() == InstanceState.SUCCEEDED));
                Ledger.assertComplete(site, DAYS);

                frozen.signal("CONT");
                eventually().until(() -> site.health().servers().size() == 2);
                frozen.stop();

                assertThat(site.state.dsl().fetch(ATTEMPT, ATTEMPT.ID.in(cutShort)))
                        .allMatch(attempt -> AttemptEnding.LOST.name().equals(attempt.getEnding()));
                Ledger.assertComplete(site, DAYS);
                assertThat(site.alerts()).isEmpty();
            }
        }
    }

    @Test
    void whatAServerStagedBeforeItWasTakenForDeadIsNotPublished(@TempDir Path directory) throws Exception {
        try (Site site = new Site(directory, Site.clockAt("10:00"))) {
            Ledger.install(site);
            var frozen = new ManualServer(site);
            frozen.reconcile();
            Attempt attempt = frozen.claimScheduled().orElseThrow();
            Outcome staged = site.runner().run(attempt);
            frozen.die();
            site.started(Ledger.backfill(0, 1));

            assertThat(frozen.finish(attempt, staged)).isEmpty();

            Ledger.assertComplete(site, 1);
            assertThat(site.endings(attempt.key())).containsExactly(AttemptEnding.LOST, AttemptEnding.SUCCEEDED);
        }
    }

    /** Returns the attempts that the server holds as it freezes. */
    private static List<Long> freezeMidAttempt(Site site, SchedulerProcess server) throws Exception {
        for (int tries = 0; tries < 100; tries++) {
            server.signal("STOP");
            // Locking waits out a commit that was already on its way.
            List<Long> running = site.state
                    .dsl()
                    .select(ATTEMPT.ID)
                    .from(ATTEMPT)
                    .where(ranBy(server), ATTEMPT.ENDING.isNull())
                    .forNoKeyUpdate()
                    .fetch(ATTEMPT.ID);
            if (!running.isEmpty()) {
                return running;
            }
            server.signal("CONT");
        }
        throw new AssertionError("the server never had an attempt to be frozen with");
    }

    private static boolean hasSucceeded(Site site, SchedulerProcess server) {
        return site.state.dsl().fetchExists(ATTEMPT, ranBy(server), ATTEMPT.ENDING.eq(AttemptEnding.SUCCEEDED.name()));
    }

    private static Condition ranBy(SchedulerProcess server) {
        return ATTEMPT.NODE_NAME.startsWith(server.pid() + "@");
    }
}
