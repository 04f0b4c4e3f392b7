package dev.daybreak.scheduler.loop;

import static dev.daybreak.scheduler.Site.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.engine.warehouse.TestClock;
import dev.daybreak.scheduler.alert.Alert;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class LoopTest {
    private final TestClock clock = new TestClock();
    private final List<Alert> alerts = new CopyOnWriteArrayList<>();
    private final Loops loops = new Loops(alerts::add, clock);
    private final AtomicInteger rounds = new AtomicInteger();
    private volatile Runnable work = () -> {};

    @AutoClose
    private final Loop loop = loops.every(Duration.ofMillis(1), "counting", () -> {
        rounds.incrementAndGet();
        work.run();
    });

    @Test
    void anExceptionNeitherEndsALoopNorCountsAsItsDeath() {
        work = () -> {
            throw new IllegalStateException("the database is away");
        };
        loop.start();
        awaitMoreRounds();

        assertThat(loops.dead()).isEmpty();
        assertThat(alerts).isEmpty();
    }

    @Test
    void anErrorIsAlertedAndLeavesTheLoopDeadUntilARoundGetsThrough() {
        loop.start();
        dieAndRecover();
        eventually().until(() -> !alerts.isEmpty());
        dieAndRecover();
        clock.advance(Duration.ofHours(1));
        dieAndRecover();

        eventually().until(() -> alerts.stream().anyMatch(alert -> alert.key().endsWith("01:00:00Z")));
        assertThat(alerts).hasSize(2).allSatisfy(alert -> {
            assertThat(alert.headline()).isEqualTo("Scheduler fault: the loop 'counting' has died");
            assertThat(alert.summary()).startsWith("OutOfMemoryError: no room");
        });
    }

    @Test
    void aLoopWhoseThreadHasEndedIsDeadUnlessItWasClosed() {
        work = () -> Thread.currentThread().interrupt();
        loop.start();

        eventually().until(() -> loops.dead().equals(List.of("counting")));
        loop.close();
        assertThat(loops.dead()).isEmpty();
    }

    @Test
    void hurryingRunsARoundWithoutWaitingForThePeriod() {
        try (Loop daily = loops.every(Duration.ofDays(1), "daily", rounds::incrementAndGet)
                .start()) {
            daily.hurry();
            eventually().until(() -> rounds.get() > 0);
        }
        assertThat(rounds).hasValue(1);
    }

    private void dieAndRecover() {
        work = () -> {
            throw new OutOfMemoryError("no room");
        };
        awaitMoreRounds();
        assertThat(loops.dead()).containsExactly("counting");
        work = () -> {};
        awaitMoreRounds();
        assertThat(loops.dead()).isEmpty();
    }

    private void awaitMoreRounds() {
        int before = rounds.get();
        eventually().until(() -> rounds.get() >= before + 3);
    }
}
