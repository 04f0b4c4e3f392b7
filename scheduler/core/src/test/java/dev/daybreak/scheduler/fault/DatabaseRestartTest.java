package dev.daybreak.scheduler.fault;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.engine.Costly;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.Scheduler;
import dev.daybreak.scheduler.Site;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.submission.RequestHandle;
import dev.daybreak.scheduler.submission.RequestListener;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jooq.exception.DataAccessException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Also the test of the store against another PostgreSQL than the embedded one. */
@Costly
class DatabaseRestartTest {
    private static final int DAYS = 20;

    @Test
    void aServerAndABackfillRideOutCrashesOfAnExternalDatabase(@TempDir Path cluster, @TempDir Path directory)
            throws Exception {
        try (var postgres = new SystemPostgres(cluster);
                Site site = new Site(directory, Site.clockAt("10:00"), postgres.address())) {
            site.configure("start: " + Site.DAY.minusDays(DAYS - 1));
            Ledger.install(site);
            var ends = new Semaphore(0);
            try (Scheduler scheduler = site.serve()) {
                RequestHandle backfill =
                        scheduler.submit(Ledger.backfill(1 - 2 * DAYS, DAYS), "test", new RequestListener() {
                            @Override
                            public void ended(
                                    InstanceKey instance, InstanceState state, String reason, Duration elapsed) {
                                ends.release();
                            }
                        });
                for (int crash = 0; crash < 2; crash++) {
                    ends.drainPermits();
                    assertThat(ends.tryAcquire(4, Site.PATIENCE.toSeconds(), TimeUnit.SECONDS))
                            .isTrue();
                    postgres.crashAndRestart();
                }

                assertThat(backfill.await(Site.PATIENCE).orElseThrow().succeeded())
                        .isTrue();
                Site.eventually()
                        .ignoreException(DataAccessException.class)
                        .until(() ->
                                site.instances().stream().allMatch(view -> view.state() == InstanceState.SUCCEEDED));
            }

            Ledger.assertComplete(site, 2 * DAYS);
            assertThat(site.alerts()).isEmpty();
        }
    }
}
