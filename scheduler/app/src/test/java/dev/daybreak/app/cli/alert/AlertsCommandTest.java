package dev.daybreak.app.cli.alert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import dev.daybreak.project.config.ConfigLoader;
import dev.daybreak.scheduler.alert.AlertKind;
import dev.daybreak.scheduler.alert.TestAlerts;
import dev.daybreak.scheduler.alert.channel.Receiver;
import dev.daybreak.scheduler.alert.outbox.Alerter;
import dev.daybreak.scheduler.state.StateDatabase;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AlertsCommandTest {
    @AutoClose
    final Receiver receiver = new Receiver();

    private Cli cli;

    @BeforeEach
    void configureAWebhook(@TempDir Path project) {
        cli = new Cli(project).configure("alerts: {webhooks: [{format: slack, url: '" + receiver.url() + "'}]}");
    }

    @Test
    void testTriesEachChannelWithoutADatabaseAndFailsIfOneDoes() {
        assertThat(cli.run("alerts", "test").succeeded().out())
                .containsPattern("mail +sent +written to .*\nslack +sent");

        receiver.answer(404, "no_service");

        assertThat(cli.run("alerts", "test").exited(1).out())
                .containsPattern("slack +FAILED +HTTP 404 no_service")
                .doesNotContain("access_token");
        assertThat(cli.run("alerts", "--format", "json").succeeded().out())
                .isEqualToIgnoringNewLines("{\"alerts\":[]}");
        assertThat(StateDatabase.hasEmbedded(cli.directory())).isFalse();
    }

    @Test
    void ackSaysWhoTookAnAlertOrWhyItCannotBeTaken() {
        assertThat(cli.run("alerts", "ack", "1").exited(2).err()).contains("there is no alert 1");
        assertThat(StateDatabase.hasEmbedded(cli.directory())).isFalse();
        cli.withSharedState();
        try (var state = StateDatabase.open(
                cli.directory(), ConfigLoader.load(cli.directory()).state())) {
            var alerter = new Alerter(state, cli.clock());
            alerter.raise(TestAlerts.blocked());
            alerter.raise(TestAlerts.about(AlertKind.WARNING, "a").build());
        }

        assertThat(cli.run("alerts", "ack", "1", "--for", "2h", "--by", "Ada", "--reason", "reloading")
                        .succeeded()
                        .out())
                .contains("Acknowledged alert 1, Blocked: dwd_product 20221001", "unresolved in 2 h");

        assertThat(receiver.calls().get(2).body()).containsPattern("Taken by Ada \\(.+\\) for 2 h: reloading");
        assertThat(cli.run("alerts").out()).containsPattern("BLOCKED .* open, taken by Ada .* until 20");
        assertThat(cli.run("alerts", "--format", "json")
                        .json()
                        .at("/alerts/2/acknowledged/reason")
                        .asText())
                .isEqualTo("reloading");
        assertThat(cli.run("alerts", "ack", "2").exited(1).err()).contains("(Warning: a 20221001) has no reminders");
        assertThat(cli.run("alerts", "ack", "99").exited(2).err()).contains("there is no alert 99");
        assertThat(cli.run("alerts", "ack", "1", "--for", "2").exited(2).err()).contains("2 is not a duration");
    }

    @Test
    void listsWhatWasNotDeliveredAndSendsItAgain() {
        cli.withSharedState();
        try (var state = StateDatabase.open(
                cli.directory(), ConfigLoader.load(cli.directory()).state())) {
            new Alerter(state, cli.clock()).raise(TestAlerts.blocked());
        }
        receiver.answer(403, "action_prohibited");

        assertThat(cli.run("alerts", "retry").exited(1).err()).contains("1 alert not delivered by slack: HTTP 403");
        assertThat(cli.run("alerts", "--undelivered").succeeded().out())
                .containsPattern("BLOCKED +dwd_product 20221001 +open +mail: sent.*; slack: FAILED \\(HTTP 403");

        receiver.answer(200, "ok");
        cli.run("alerts", "retry").succeeded();

        assertThat(cli.run("alerts", "--undelivered").succeeded().out()).isEmpty();
        assertThat(cli.run("alerts", "--format", "json")
                        .json()
                        .at("/alerts/0/deliveries/1/state")
                        .asText())
                .isEqualTo("SENT");
    }
}
