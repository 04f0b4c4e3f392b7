package dev.daybreak.scheduler.alert.delivery;

import static dev.daybreak.scheduler.alert.AlertKind.BLOCKED;
import static dev.daybreak.scheduler.alert.AlertKind.FAILED;
import static dev.daybreak.scheduler.alert.AlertKind.WARNING;
import static dev.daybreak.scheduler.alert.TestAlerts.BIZDATE;
import static dev.daybreak.scheduler.alert.TestAlerts.about;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.scheduler.alert.AlertBuilder;
import dev.daybreak.scheduler.alert.TestAlerts;
import dev.daybreak.scheduler.alert.channel.Receiver;
import dev.daybreak.scheduler.alert.outbox.AlertQueries;
import dev.daybreak.scheduler.alert.outbox.Outbox;
import dev.daybreak.scheduler.state.StateDatabase;
import dev.daybreak.scheduler.state.TestDatabases;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is sent and when. The clock starts at 02:00 in the project's time zone. */
class AlertPolicyTest {
    @AutoClose
    static final StateDatabase STATE = TestDatabases.fresh();

    @AutoClose
    final Receiver receiver = new Receiver();

    @TempDir
    Path project;

    private Clock clock = Clock.fixed(Instant.parse("2022-10-01T18:00:00Z"), ZoneOffset.UTC);
    private ProjectConfig config;
    private List<String> trouble;

    @BeforeEach
    void emptyTheOutbox() {
        STATE.dsl().execute("DELETE FROM alert");
        configure("json", "");
    }

    @Test
    void anAlertExistsOnlyIfItsTransactionCommitsAndOnlyOnce() {
        assertThatThrownBy(() -> STATE.dsl().transaction(tx -> {
                    new Outbox(tx.dsl(), clock).add(about(FAILED, "undone").build());
                    throw new IllegalStateException("roll back");
                }))
                .hasMessage("roll back");
        raise(about(FAILED, "a").summary("binary \0 \uD800 output"));
        raise(about(FAILED, "a"));

        assertThat(deliverAfter("0s")).containsExactly("Failed: a 20221001");
        raise(about(FAILED, "a"));
        assertThat(deliverAfter("1m")).isEmpty();
    }

    @Test
    void remindersAreBoundedAndDoNotCatchUpAfterAPause() {
        raise(about(FAILED, "a"));
        raise(about(WARNING, "b"));
        deliverAfter("0s");

        assertThat(deliverAfter("59m")).isEmpty();
        assertThat(deliverAfter("6h")).containsExactly("Failed: a 20221001 (reminder 1 of 2)");
        assertThat(deliverAfter("1m")).isEmpty();
        assertThat(deliverAfter("1h")).containsExactly("Failed: a 20221001 (reminder 2 of 2)");
        assertThat(deliverAfter("48h")).isEmpty();
    }

    @Test
    void recoveryAndPausingEndTheReminders() {
        raise(about(FAILED, "mended"));
        raise(about(FAILED, "paused"));
        deliverAfter("0s");

        for (String task : List.of("mended", "mended", "never_failed")) {
            outbox().resolve(Alert.incidentOf(InstanceKey.daily(task, BIZDATE)), "It succeeded.");
        }
        outbox().silence("paused");

        assertThat(deliverAfter("2h")).containsExactly("Recovered: mended 20221001");
    }

    @Test
    void aBackfillSendsOneSummaryOrItsOnlyAlert() {
        raise(about(WARNING, "a").batch("backfill 1"));
        raise(about(BLOCKED, "b").batch("backfill 1"));
        raise(about(BLOCKED, "c").batch("backfill 2"));
        assertThat(deliverAfter("10m")).isEmpty();

        List.of(1, 1, 2, 3).forEach(id -> outbox().summarise("backfill " + id, "It has ended."));

        assertThat(deliverAfter("0s"))
                .containsExactly("Blocked: c 20221001", "Summary: backfill 1 (1 blocked, 1 warning)");
        assertThat(lastText()).containsSubsequence("the story of b", "approve b", "the story of a");
        assertThat(deliverAfter("2h")).isEmpty();
    }

    @Test
    void aBackfillThatNeverEndsStillReports() {
        raise(about(FAILED, "a").batch("backfill 1"));

        assertThat(deliverAfter("30m")).containsExactly("Failed: a 20221001");
    }

    @Test
    void quietHoursDeferOnlyWarnings() {
        configure("json", "quiet_hours: \"22:00-08:00\", reminders: {count: 0},");
        raise(about(WARNING, "a"));
        raise(about(FAILED, "b"));

        assertThat(deliverAfter("0s")).containsExactly("Failed: b 20221001");
        assertThat(trouble).isEmpty();
        assertThat(deliverAfter("5h59m")).isEmpty();
        assertThat(deliverAfter("1m")).containsExactly("Warning: a 20221001");

        deliverAfter("15h");
        raise(about(WARNING, "before_midnight"));
        assertThat(deliverAfter("0s")).isEmpty();
        assertThat(deliverAfter("8h59m")).isEmpty();
        assertThat(deliverAfter("1m")).containsExactly("Warning: before_midnight 20221001");
    }

    @Test
    void anOutageIsVisibleAndEndsInOneDigest() {
        receiver.answer(503, "down");
        IntStream.range(0, 5).forEach(i -> raise(about(FAILED, "t" + i)));
        deliverAfter("0s");
        assertThat(trouble).containsExactly("5 alerts not delivered by json: HTTP 503 down");
        assertThat(new AlertQueries(STATE.dsl()).undelivered(Long.MAX_VALUE, 10))
                .hasSize(5);

        receiver.answer(200, "");

        assertThat(deliverAfter("1m")).containsExactly("Digest: 5 alerts (5 failed)");
        assertThat(lastText()).containsSubsequence("the story of t0", "the story of t4");
        assertThat(new AlertQueries(STATE.dsl()).countInTrouble()).isZero();
    }

    @Test
    void aPauseThatTheReceiverAsksForIsKept() {
        receiver.answer(429, "slow down");
        raise(about(FAILED, "a"));
        deliverAfter("0s");
        receiver.answer(200, "");

        assertThat(deliverAfter("89s")).isEmpty();
        assertThat(deliverAfter("1s")).containsExactly("Failed: a 20221001");
    }

    @Test
    void aRefusedAlertIsSentAgainOnlyOnRequest() {
        receiver.answer(404, "no_service");
        raise(about(WARNING, "a"));
        deliverAfter("0s");
        assertThat(trouble).containsExactly("1 alert not delivered by json: HTTP 404 no_service");
        receiver.answer(200, "");
        assertThat(deliverAfter("1h")).isEmpty();

        assertThat(outbox().retryFailed()).isEqualTo(1);

        assertThat(deliverAfter("0s")).containsExactly("Warning: a 20221001");
    }

    @Test
    void feishuGetsAtMostFiveMessagesASecond() {
        configure("feishu", "");
        receiver.answer(200, "{\"code\":0}");
        IntStream.range(0, 5).forEach(i -> raise(about(WARNING, "t" + i)));
        assertThat(deliverAfter("0s")).hasSize(5);

        IntStream.range(5, 11).forEach(i -> raise(about(WARNING, "t" + i)));

        assertThat(deliverAfter("0.9s")).isEmpty();
        assertThat(deliverAfter("0.1s")).hasSize(1);
        assertThat(receiver.calls().get(5).body()).contains("Digest: 6 alerts");
    }

    @ParameterizedTest
    @CsvSource({"feishu, code, 11232", "wecom, errcode, 45009"})
    void whatALimitHeldBackIsSentOnceByTheNextProcess(String format, String field, int tooFast) {
        configure(format, "");
        receiver.answer(200, "{\"" + field + "\":" + tooFast + "}");
        raise(about(WARNING, "a"));
        deliverAfter("0s");
        assertThat(trouble).singleElement().asString().contains("not delivered by " + format, ":" + tooFast);
        receiver.answer(200, "{\"" + field + "\":0}");

        assertThat(deliverAfter("59s")).isEmpty();
        assertThat(deliverAfter("1s")).hasSize(1);
        assertThat(deliverAfter("1h")).isEmpty();
    }

    @Test
    void aBackfillsDeferredWarningsAreWithdrawnOnceAllWereRerun() {
        configure("json", "quiet_hours: \"22:00-08:00\",");
        for (String task : List.of("a1", "b1", "a2", "b2")) {
            raise(about(WARNING, task).batch("backfill " + task.charAt(1)));
        }
        List.of(1, 2).forEach(id -> outbox().summarise("backfill " + id, "It has ended."));
        deliverAfter("0s");

        List.of("a1", "b1", "a2").forEach(task -> outbox().outdateWarnings(InstanceKey.daily(task, BIZDATE)));

        assertThat(deliverAfter("7h")).containsExactly("Summary: backfill 2 (2 warnings)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"dingtalk", "wecom"})
    void aRobotGetsAtMostTwentyMessagesAMinute(String format) {
        configure(format, "");
        for (int round = 0; round < 3; round++) {
            for (int i = 0; i < 10; i++) {
                raise(about(WARNING, "t" + round + i));
            }
            deliverAfter("10s");
        }
        assertThat(receiver.calls()).hasSize(20);

        deliverAfter("1m");

        assertThat(receiver.calls()).hasSize(30);
    }

    private void configure(String format, String more) {
        String hook = "webhooks: [{name: " + format + ", url: \"" + receiver.url() + "\", format: " + format + "}]";
        config = TestAlerts.config(project, more + hook);
    }

    private Outbox outbox() {
        return new Outbox(STATE.dsl(), clock);
    }

    private void raise(AlertBuilder alert) {
        outbox().add(alert.build());
    }

    /** Returns the headlines that the webhook gets in one round. */
    private List<String> deliverAfter(String time) {
        clock = Clock.offset(clock, Duration.parse("PT" + time));
        int before = receiver.calls().size();
        try (var delivery = new AlertDelivery(STATE, () -> config, clock)) {
            delivery.chase();
            trouble = delivery.drain();
        }
        return receiver.calls().stream()
                .skip(before)
                .map(call -> call.json().path("subject").asText().replaceAll("^\\[shop] | - .*", ""))
                .toList();
    }

    private String lastText() {
        return receiver.calls()
                .get(receiver.calls().size() - 1)
                .json()
                .path("text")
                .asText();
    }
}
