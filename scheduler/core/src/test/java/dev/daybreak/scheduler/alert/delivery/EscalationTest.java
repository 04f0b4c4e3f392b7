package dev.daybreak.scheduler.alert.delivery;

import static dev.daybreak.scheduler.alert.delivery.OnCall.SUCCESS;
import static dev.daybreak.scheduler.alert.delivery.OnCall.failure;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetupTest;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.scheduler.Site;
import dev.daybreak.scheduler.alert.TestAlerts;
import dev.daybreak.scheduler.instance.RefusedException;
import dev.daybreak.scheduler.loop.Loops;
import dev.daybreak.scheduler.state.StateDatabase;
import jakarta.mail.internet.MimeMessage;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Acknowledging, snoozing and escalating. Each test begins with a daily task that has failed, as alert 1. */
class EscalationTest {
    private static final String ESCALATE = "escalate: {after: 30m, to: [lead@example.com]}";

    @AutoClose
    private OnCall team;

    @BeforeEach
    void failATask(@TempDir Path directory) {
        team = new OnCall(directory, "daily 00:05", ESCALATE);
        team.scheduled(failure("no file"));
        assertThat(team.after("0s")).containsExactly("Failed:");
    }

    @Test
    void itEscalatesOnceAndTheLeadHearsHowItEnds() {
        assertThat(team.lastText()).containsPattern("Alert: +1\n").contains("alerts ack 1");
        assertThat(team.after("29m")).isEmpty();
        assertThat(team.after("1m")).containsExactly("Escalated:");
        assertThat(team.last().path("id").asLong()).isEqualTo(1);
        assertThat(team.last().path("needs_action").asBoolean()).isTrue();
        assertThat(mailedTo()).containsExactly("ann@example.com", "lead@example.com");

        assertThat(team.after("1h")).containsExactly("Failed: (reminder 1 of 2)");
        assertThat(mailedTo()).containsExactly("ann@example.com");

        team.acknowledge(1, "1h");
        assertThat(team.after("0s")).containsExactly("Acknowledged:");
        assertThat(mailedTo()).contains("lead@example.com");
        assertThat(team.after("1h")).containsExactly("Failed: (snooze ended)");
        assertThat(team.after("59m")).isEmpty();

        team.rerun(instance -> SUCCESS);
        assertThat(team.after("0s")).containsExactly("Recovered:");
        assertThat(mailedTo()).contains("lead@example.com");
    }

    @Test
    void serversThatStartTogetherMailOneEscalationAndARestartNone() throws Exception {
        var smtp = new GreenMail(ServerSetupTest.SMTP.dynamicPort());
        smtp.start();
        try (StateDatabase other = StateDatabase.openExternal(team.site.address)) {
            team.configure(ESCALATE + ", " + TestAlerts.smtp(smtp.getSmtp().getPort()));
            ProjectConfig config = team.config();
            team.clock.advance(Duration.ofMinutes(30));
            try (var first = new AlertDelivery(team.site.state, () -> config, team.clock);
                    var second = new AlertDelivery(other, () -> config, team.clock)) {
                first.start(new Loops(alert -> {}, team.clock));
                second.start(new Loops(alert -> {}, team.clock));
                Site.eventually()
                        .until(() -> team.listed().size() > 1
                                && team.site
                                        .all()
                                        .alerts()
                                        .undelivered(Long.MAX_VALUE, 1)
                                        .isEmpty());
            }

            assertThat(team.after("45m")).isEmpty();
            assertThat(team.receiver.calls()).hasSize(2);
            assertThat(smtp.getReceivedMessages())
                    .as("one for each of the owner, on-call and the lead")
                    .hasSize(3);
            MimeMessage mail = smtp.getReceivedMessages()[0];
            assertThat(mail.getHeader("To", ",")).contains("lead@example.com");
            assertThat(mail.getSubject()).contains("Escalated: clicks 20221001 - Failed: no file");
            assertThat(TestAlerts.html(mail)).contains("alerts ack 1");
        } finally {
            smtp.stop();
        }
    }

    @Test
    void acknowledgingEndsRemindersAndEscalationAndIsToldOnce() {
        team.acknowledge(1, null);
        team.clock.advance(Duration.ofSeconds(1));
        team.acknowledge(1, null);

        assertThat(team.after("0s")).containsExactly("Acknowledged:");
        assertThat(team.lastText()).contains("Taken by ada: looked into it").doesNotContain("alerts ack");
        assertThat(team.after("72h")).isEmpty();

        team.rerun(instance -> SUCCESS);
        assertThat(team.after("0s")).containsExactly("Recovered:");
        assertThatThrownBy(() -> team.acknowledge(1, null))
                .isInstanceOf(RefusedException.class)
                .hasMessageStartingWith("alert 1 (Failed: clicks 20221001) is resolved already");
    }

    @Test
    void afterASnoozeTheAlertIsLiveAgainUnlessItHasRecovered() {
        team.acknowledge(1, "2h");
        team.after("0s");
        assertThat(team.lastText()).contains("Taken by ada for 2 h");

        assertThat(team.after("119m")).isEmpty();
        assertThat(team.after("1m")).containsExactly("Failed: (snooze ended)");
        assertThat(Iterables.getLast(team.listed()).acknowledgement()).isEmpty();
        assertThat(team.after("29m")).isEmpty();
        assertThat(team.after("1m")).containsExactly("Escalated:");

        team.acknowledge(1, "2h");
        team.rerun(instance -> SUCCESS);
        assertThat(team.after("3h")).containsExactly("Acknowledged:", "Recovered:");
    }

    @Test
    void aRerunThatFailsKeepsTheWaitAndIsTakenByTheOldId() {
        team.clock.advance(Duration.ofMinutes(20));
        team.rerun(instance -> failure("still no file"));
        team.after("0s");

        assertThat(team.after("10m")).containsExactly("Escalated:");
        assertThat(team.acknowledge(1, null).id()).isEqualTo(2);
        assertThat(team.after("9h")).containsExactly("Acknowledged:");
    }

    @Test
    void aPausedTaskDoesNotEscalateEvenIfItFailsDuringThePause() {
        team.site.operations().pause("clicks", Site.ADA);
        assertThat(team.after("1h")).isEmpty();

        team.rerun(instance -> failure("no file"));

        assertThat(team.after("45m")).containsExactly("Failed:");
    }

    @Test
    void turningItOnDoesNotEscalateOldAlerts() {
        team.configure("reminders: {count: 0}");
        assertThat(team.after("24h")).isEmpty();

        team.configure(ESCALATE);

        assertThat(team.after("1h")).isEmpty();
    }

    private List<String> mailedTo() {
        return team.listed().get(0).deliveries().get(0).recipients();
    }
}
