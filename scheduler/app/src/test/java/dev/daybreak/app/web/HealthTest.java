package dev.daybreak.app.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.daybreak.app.Cli;
import dev.daybreak.engine.warehouse.TestClock;
import dev.daybreak.scheduler.BreakingClock;
import dev.daybreak.scheduler.state.StateAddress;
import dev.daybreak.scheduler.state.TestDatabases;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HealthTest {
    @TempDir
    Path directory;

    @Test
    void failsWhileInstancesAreNotBeingCreated() throws Exception {
        var clock = new TestClock(Instant.parse("2022-11-04T03:00:00Z"));
        StateAddress state = TestDatabases.freshAddress();
        Cli cli = project(clock, state);
        try (var served = new Served(cli);
                Connection other = DriverManager.getConnection(state.url(), state.user(), state.password());
                Statement statement = other.createStatement()) {
            served.get("/healthz").is(200);
            assertThat(served.page("/").select("h1").text())
                    .isEqualTo("Today’s data is not due yet: late is next, at 23:00.");

            // With this row held the process lives and the database answers, but nothing can be planned.
            other.setAutoCommit(false);
            statement.execute("SELECT * FROM schedule_plan FOR UPDATE");
            clock.advance(Duration.ofMinutes(10));

            assertThat(served.get("/healthz").is(503).reason())
                    .isEqualTo("instances are not being created since 2022-11-04T03:00:00Z");
            assertThat(served.get("/metrics").body()).contains("daybreak_scheduler_healthy 0.0");
            assertThat(served.page("/").select("h1").text()).contains("the scheduler has stalled");
            other.rollback();
        }
    }

    @Test
    void failsWhileABackgroundLoopIsDead() {
        var clock = new BreakingClock();

        try (var served = new Served(project(clock, TestDatabases.freshAddress()))) {
            served.get("/healthz").is(200);

            clock.breakFor("dispatcher");
            await().atMost(Served.PATIENCE).until(() -> served.get("/healthz").status() == 503);
            assertThat(served.get("/healthz").reason()).isEqualTo("a background loop has died; the log names it");
            assertThat(served.get("/metrics").body()).contains("daybreak_scheduler_healthy 0.0");
            assertThat(served.page("/").select("#health").text()).contains("A loop has died", "Dead loops dispatcher");

            clock.mend();
            await().atMost(Served.PATIENCE).until(() -> served.get("/healthz").status() == 200);
        }
    }

    @Test
    void failsWhileTheDiskIsTooFullForATaskToStart() {
        var clock = new TestClock(Instant.parse("2022-11-04T03:00:00Z"));
        Cli cli = project(clock, TestDatabases.freshAddress()).configure("min_free_disk: 9999TB");

        try (var served = new Served(cli)) {
            await().atMost(Served.PATIENCE).until(() -> served.get("/healthz").status() == 503);

            assertThat(served.get("/healthz").reason())
                    .isEqualTo("no server can start tasks; the status page says why");
            assertThat(served.get("/metrics").body()).contains("daybreak_scheduler_healthy 0.0");
            assertThat(served.page("/").select("#health").text()).contains("Not starting tasks", "the disk of");
        }
    }

    private Cli project(Clock clock, StateAddress state) {
        return new Cli(directory, clock)
                .configure("timezone: UTC")
                .withState(state)
                .write("tasks/late.sql", "--@schedule=daily 23:00\nSELECT 1;");
    }
}
