package dev.daybreak.scheduler.alert.delivery;

import static dev.daybreak.scheduler.Site.eventually;
import static dev.daybreak.scheduler.alert.AlertKind.FAILED;
import static dev.daybreak.scheduler.alert.TestAlerts.about;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.scheduler.alert.TestAlerts;
import dev.daybreak.scheduler.alert.channel.ScriptedSmtp;
import dev.daybreak.scheduler.alert.channel.Timeouts;
import dev.daybreak.scheduler.alert.outbox.AlertQueries;
import dev.daybreak.scheduler.alert.outbox.Alerter;
import dev.daybreak.scheduler.loop.Loops;
import dev.daybreak.scheduler.loop.Threads;
import dev.daybreak.scheduler.state.StateDatabase;
import dev.daybreak.scheduler.state.TestDatabases;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A mail server that has taken a mail, and does not say so until the test lets it. */
class SlowReceiverTest {
    private static final Clock CLOCK = Clock.systemUTC();
    private static final Duration NEVER = Duration.ofDays(1);
    private static final Duration GRACE = Duration.ofMillis(100);
    private static final String CHANNEL_HOLDER = """
            FROM pg_stat_activity JOIN pg_locks USING (pid)
            WHERE locktype = 'advisory' AND granted AND datname = current_database()""";

    @AutoClose
    private final StateDatabase state = StateDatabase.openExternal(TestDatabases.freshAddress());

    @AutoClose
    private ScriptedSmtp server;

    private ProjectConfig config;

    @BeforeEach
    void startServer(@TempDir Path project) throws IOException {
        server = new ScriptedSmtp().withholdingVerdicts();
        config = TestAlerts.config(project, TestAlerts.smtp(server.port()));
    }

    @Test
    void theMailArrivesOnceAndItsSenderNeverLooksFrozen() {
        raise("a");
        try (AlertDelivery delivery = delivery(Duration.ofSeconds(1))) {
            delivery.start(new Loops(alert -> {}, CLOCK));
            awaitAMail();
            // The session is still heard from when every other SMTP timeout has passed.
            String later = state.dsl()
                    .fetchValue("SELECT (clock_timestamp() + interval '1 s')::text")
                    .toString();
            eventually()
                    .until(() -> state.dsl()
                            .fetch("SELECT 1 " + CHANNEL_HOLDER + " AND state_change > ?::timestamptz", later)
                            .isNotEmpty());
            server.giveVerdicts();
            eventually().until(this::outboxIsEmpty);
        }

        assertThat(server.mails()).hasSize(1);
    }

    @Test
    void aCommandWaitsForTheVerdictAndASecondOneLeavesItsAlertToTheFirst() {
        raise("a");
        CompletableFuture<List<String>> first = drainInBackground(delivery(NEVER));
        awaitAMail();
        raise("b");

        assertThat(delivery(NEVER).drain())
                .containsExactly("alerts by mail are left to another process, which is still sending");
        server.giveVerdicts();

        assertThat(first.join()).isEmpty();
        assertThat(server.mails()).hasSize(2);
        assertThat(outboxIsEmpty()).isTrue();
    }

    @Test
    void aConnectionThatBreaksDuringTheWaitCausesNoSecondCopy() {
        raise("a");
        CompletableFuture<List<String>> command = drainInBackground(delivery(NEVER));
        awaitAMail();

        assertThat(state.dsl().fetchValue("SELECT pg_terminate_backend(pid, 60000) " + CHANNEL_HOLDER))
                .isEqualTo(true);
        server.giveVerdicts();

        assertThat(command.join()).isEmpty();
        assertThat(outboxIsEmpty()).isTrue();
    }

    @Test
    void ctrlCEndsACommandsWaitAndKeepsTheAlert() {
        raise("a");
        AlertDelivery delivery = delivery(NEVER);
        CompletableFuture<List<String>> command = drainInBackground(delivery);
        awaitAMail();

        delivery.stopWaiting();

        assertThat(command.join()).containsExactly("alerts by mail are not confirmed, and stay in the outbox");
        assertThat(outboxIsEmpty()).isFalse();
    }

    @Test
    void aServerStopsWithoutTheVerdictAndKeepsTheAlert() {
        raise("a");
        try (AlertDelivery delivery = delivery(NEVER)) {
            delivery.start(new Loops(alert -> {}, CLOCK));
            awaitAMail();
            delivery.sendDirect(about(FAILED, "b").build());
        }

        assertThat(outboxIsEmpty()).isFalse();
    }

    @Test
    void directAlertsHoldUpNoCallerKeepTheirOrderAndAreAwaitedByACommand() {
        AlertDelivery delivery = delivery(NEVER);
        List<String> tasks = List.of("a", "b", "c");
        tasks.forEach(task -> delivery.sendDirect(about(FAILED, task).build()));
        awaitAMail();
        CompletableFuture<List<String>> command = drainInBackground(delivery);

        server.giveVerdicts();

        assertThat(command.join()).isEmpty();
        assertThat(server.mails())
                .zipSatisfy(tasks, (mail, task) -> assertThat(mail).contains("the story of " + task));
    }

    private AlertDelivery delivery(Duration smtpStep) {
        return new AlertDelivery(state, () -> config, CLOCK, new Timeouts(NEVER, smtpStep, NEVER, NEVER, GRACE));
    }

    private static CompletableFuture<List<String>> drainInBackground(AlertDelivery delivery) {
        return CompletableFuture.supplyAsync(delivery::drain, Threads.oneEach("command"));
    }

    private void raise(String task) {
        new Alerter(state, CLOCK).raise(about(FAILED, task).build());
    }

    private void awaitAMail() {
        eventually().until(() -> !server.mails().isEmpty());
    }

    private boolean outboxIsEmpty() {
        return new AlertQueries(state.dsl()).undelivered(Long.MAX_VALUE, 1).isEmpty();
    }
}
