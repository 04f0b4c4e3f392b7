package dev.daybreak.scheduler.fault;

import static dev.daybreak.migrations.jooq.Tables.NODE;
import static dev.daybreak.migrations.jooq.Tables.REQUEST;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.engine.Costly;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.Site;
import dev.daybreak.scheduler.instance.AttemptEnding;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.scheduler.request.RequestState;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code -Ddaybreak.kills=1000} makes the long run, and {@code -Ddaybreak.seed} another one. */
@Costly
class KillTest {
    private static final int KILLS = Integer.getInteger("daybreak.kills", 2);
    private static final int WINDOW_DAYS = 100;

    /** A request leaves out the dates that have not come, so every window has to lie in the past. */
    private static final int FIRST_DAY = -KILLS * WINDOW_DAYS;

    /** Long enough to span several tasks, so that a kill may fall in any part of one. */
    private static final int LONGEST_DELAY_MICROS = 500_000;

    @Test
    void aBackfillThatIsKilledAtRandomMomentsLosesDoublesAndHalfPublishesNothing(@TempDir Path directory)
            throws Exception {
        var random = new Random(Long.getLong("daybreak.seed", 1));
        try (Site site = new Site(directory, Site.clockAt("10:00"))) {
            site.configure("retention: {history: " + (1 - FIRST_DAY) + "d}");
            Ledger.install(site);
            int firstOpenDay = FIRST_DAY;
            for (int kill = 0; kill < KILLS; kill++) {
                try (var backfill = SchedulerProcess.start(site)) {
                    backfill.awaitLine("ready");
                    backfill.order(firstOpenDay + " " + WINDOW_DAYS);
                    // One kill in four falls while the request is stored and its first tasks start.
                    if (kill % 4 != 1) {
                        backfill.awaitLine("SUCCEEDED");
                    }
                    TimeUnit.MICROSECONDS.sleep(random.nextInt(LONGEST_DELAY_MICROS));
                }
                Site.eventually().until(() -> {
                    site.takeOver();
                    return site.state.dsl().fetchCount(NODE) == 0;
                });

                assertThat(site.instances())
                        .extracting(InstanceView::state)
                        .isSubsetOf(InstanceState.SUCCEEDED, InstanceState.FAILED);
                Ledger.assertExact(site);
                firstOpenDay = firstOpenDay(site);
            }
            assertThat(site.state.dsl().fetchCount(REQUEST, REQUEST.STATE.eq(RequestState.ABANDONED.name())))
                    .isBetween(KILLS * 3 / 4, KILLS);

            List<InstanceView> started = site.instances();
            int days = (int) ChronoUnit.DAYS.between(
                            Site.DAY.plusDays(FIRST_DAY),
                            started.get(started.size() - 1).key().bizdate())
                    + 1;
            site.started(Ledger.backfill(FIRST_DAY, days));

            Ledger.assertComplete(site, days);
            assertThat(Ledger.attempts(site, AttemptEnding.LOST)).isPositive();
            System.out.printf(
                    Locale.ROOT,
                    "%d kills cut %d attempts short; %d instances are each published exactly once%n",
                    KILLS,
                    Ledger.attempts(site, AttemptEnding.LOST),
                    site.instances().size());
        }
    }

    private static int firstOpenDay(Site site) {
        Set<InstanceKey> done = site.instances().stream()
                .filter(view -> view.state() == InstanceState.SUCCEEDED)
                .map(InstanceView::key)
                .collect(toSet());
        return IntStream.iterate(FIRST_DAY, day -> day + 1)
                .filter(day -> !Ledger.TASKS.stream().allMatch(task -> done.contains(Site.key(task, day))))
                .findFirst()
                .orElseThrow();
    }
}
