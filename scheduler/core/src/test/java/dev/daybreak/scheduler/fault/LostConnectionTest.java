package dev.daybreak.scheduler.fault;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.scheduler.Scheduler;
import dev.daybreak.scheduler.Site;
import dev.daybreak.scheduler.state.TestDatabases;
import dev.daybreak.scheduler.submission.RequestHandle;
import dev.daybreak.scheduler.submission.RequestListener;
import java.nio.file.Path;
import java.time.Clock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LostConnectionTest {
    private static final int DAYS = 4;

    @Test
    void aCommitWhoseAnswerIsLostIsLookedUpAndNotRepeated(@TempDir Path directory) throws Exception {
        try (var proxy = new CuttingProxy(TestDatabases.freshAddress());
                Site site = new Site(directory, Clock.systemUTC(), proxy.address())) {
            Ledger.install(site);
            try (Scheduler scheduler = site.scheduler(SchedulerProcess.SHORT_LEASE)) {
                RequestHandle backfill =
                        scheduler.submit(Ledger.backfill(0, DAYS).withParallel(1), "test", RequestListener.SILENT);
                proxy.cutEvery(3);
                assertThat(backfill.await(Site.PATIENCE).orElseThrow().succeeded())
                        .isTrue();
                proxy.cutEvery(Integer.MAX_VALUE);
            }

            assertThat(proxy.cuts()).isGreaterThanOrEqualTo(DAYS / 2);
            Ledger.assertComplete(site, DAYS);
        }
    }

    @Test
    void aCommitThatDiesOnItsWayIsMadeAgainWithoutRunningTheScriptAgain(@TempDir Path directory) throws Exception {
        try (Site site = new Site(directory, Clock.systemUTC())) {
            Ledger.install(site);
            // A deferred trigger runs inside COMMIT. Sequences do not roll back, so every other commit dies.
            site.state.dsl().execute("""
                    create sequence commits;
                    create function die() returns trigger language plpgsql as $$ begin
                        if nextval('commits') % 2 = 1 then perform pg_terminate_backend(pg_backend_pid()), pg_sleep(9); end if;
                        return null;
                    end $$;
                    create constraint trigger die after update of ending on attempt
                        deferrable initially deferred for each row execute function die();
                    """);

            try (Scheduler scheduler = site.scheduler(SchedulerProcess.SHORT_LEASE)) {
                RequestHandle backfill =
                        scheduler.submit(Ledger.backfill(0, DAYS).withParallel(1), "test", RequestListener.SILENT);
                assertThat(backfill.await(Site.PATIENCE).orElseThrow().succeeded())
                        .isTrue();
            }

            assertThat(site.state.dsl().fetchValue("select last_value from commits"))
                    .isEqualTo(4L * DAYS);
            assertThat(site.instances()).allMatch(view -> view.attempts() == 1);
            Ledger.assertComplete(site, DAYS);
        }
    }
}
