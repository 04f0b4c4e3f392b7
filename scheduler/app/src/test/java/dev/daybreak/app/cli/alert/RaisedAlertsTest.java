package dev.daybreak.app.cli.alert;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.app.Cli;
import dev.daybreak.scheduler.alert.channel.Receiver;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a webhook receives when real tasks go wrong. */
class RaisedAlertsTest {
    @AutoClose
    private final Receiver receiver = new Receiver();

    private Cli cli;

    @BeforeEach
    void startAProject(@TempDir Path directory) {
        cli = new Cli(directory)
                .withSharedState()
                .configure("alerts: {webhooks: [{url: '" + receiver.url() + "', secret: hunter2hunter2}]}")
                .write("tasks/fails.sh", "#@extra_output=raw\necho 'login with hunter2hunter2 refused'; exit 1\n")
                .write("tasks/child.sh", "#@extra_input=raw\n")
                .write("tasks/warned.sql", "--@check=row_count > 1 warn\nCREATE TABLE w_${bizdate} AS SELECT 1 AS x;");
    }

    @Test
    void eachRootCauseIsToldOnceAndSoIsItsEnd() {
        cli.write("tasks/slow.sh", "#@timeout=1s\nsleep 600\n")
                .write("tasks/late.sh", "#@wait_for=file:never.csv\n")
                .write("tasks/held.sql", "--@check=row_count > 1\nCREATE TABLE h AS SELECT 1 AS x;");

        cli.run("run", "--bizdate", "20221001").exited(1);

        assertThat(headlines())
                .containsExactlyInAnyOrder(
                        "FAILED fails", "TIMED_OUT slow", "OVERDUE late", "BLOCKED held", "WARNING warned");
        assertThat(received())
                .filteredOn(alert -> alert.get("task").asText().equals("fails"))
                .extracting(alert -> alert.at("/held_up/0").asText())
                .containsExactly("child 20221001");
        assertThat(received().toString() + cli.run("alerts", "--format", "json").out())
                .doesNotContain("hunter2");

        receiver.calls().clear();
        cli.write("tasks/fails.sh", "#@extra_output=raw\n");
        cli.run("run", "fails", "--downstream", "--bizdate", "20221001").succeeded();
        cli.run("approve", "held", "--bizdate", "20221001").succeeded();
        cli.run("mark-success", "slow", "--bizdate", "20221001").succeeded();

        assertThat(headlines()).containsExactly("RECOVERED fails", "RECOVERED held", "RECOVERED slow");
    }

    @Test
    void theSuggestedRerunKeepsTheValuesOfTheRunButShowsNoSecret() {
        cli.run("run", "fails", "--bizdate", "20221001", "--param", "region=west", "--param", "word=hunter2hunter2")
                .exited(1);

        assertThat(received().toString())
                .contains("run fails --bizdate 20221001 --downstream --param region=west")
                .doesNotContain("hunter2");
    }

    @Test
    void aBackfillSendsOneSummary() {
        cli.run("backfill", "--from", "20221001", "--to", "20221003").exited(1);

        assertThat(received()).singleElement().satisfies(summary -> {
            assertThat(summary.get("subject").asText()).contains("Summary: backfill", "(3 failed, 3 warnings)");
            assertThat(summary.get("alerts")).hasSize(6);
        });
    }

    private List<JsonNode> received() {
        return receiver.calls().stream().map(Receiver.Call::json).toList();
    }

    private List<String> headlines() {
        return received().stream()
                .map(alert ->
                        alert.get("kind").asText() + " " + alert.get("task").asText())
                .toList();
    }
}
