package dev.daybreak.app.cli.operation;

import static dev.daybreak.scheduler.Site.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import dev.daybreak.engine.warehouse.TestClock;
import dev.daybreak.scheduler.Site;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OperationsTest {
    private final TestClock clock = Site.clockAt("10:00");
    private Cli cli;

    @BeforeEach
    void createProject(@TempDir Path directory) {
        cli = new Cli(directory, clock).withSharedState().configure("timezone: UTC");
    }

    @Test
    void killEndsARunAndMarkSuccessLetsItsChildGoOn() {
        cli.write("tasks/fetch.sh", "#@extra_output=raw\necho connecting; sleep 300")
                .write("tasks/report.sh", "#@extra_input=raw");
        CompletableFuture<Cli.Result> run = CompletableFuture.supplyAsync(() -> cli.run("run"));
        eventually().until(() -> cli.run("logs", "fetch").out().contains(" connecting; sleep 300\n"));

        cli.run("kill", "fetch", "--bizdate", "20221001", "--reason", "the source is down")
                .succeeded();

        assertThat(run.join().exited(1).out())
                .containsPattern("FAILED fetch 20221001: killed by .+: the source is down")
                .contains("It holds up report 20221001.");
        assertThat(cli.run("kill", "fetch", "--bizdate", "20221001").exited(1).err())
                .contains("is FAILED");

        assertThat(cli.run("mark-success", "fetch", "--bizdate", "20221001")
                        .succeeded()
                        .err())
                .contains("backfill fetch --from 20221001 --to 20221001 --downstream --resume");
        assertThat(cli.run("run", "fetch", "--downstream", "--resume")
                        .succeeded()
                        .out())
                .contains("1 succeeded, 1 already done");
    }

    @Test
    void anHourlyInstanceIsNamedByItsTime() {
        cli.write("tasks/clicks.sh", "#@schedule=cron 0 5 1,13 * * ?\ntest $cyctime != 20221002130500");
        clock.advance(Duration.ofHours(4));
        cli.run("run").exited(1);

        assertThat(cli.run("mark-success", "clicks", "--bizdate", "20221001", "--at", "13:00")
                        .exited(2)
                        .err())
                .contains("does not run at 13:00; its times are 01:05, 13:05");
        assertThat(cli.run("mark-success", "click", "--bizdate", "20221001")
                        .exited(2)
                        .err())
                .contains("did you mean clicks?");
        cli.run("mark-success", "clicks", "--bizdate", "20221001", "--at", "13:05")
                .succeeded();

        assertThat(instances()).containsExactly("clicks 20221001 SUCCEEDED", "clicks 20221001 SUCCEEDED");
    }

    @Test
    void aPauseHoldsATaskAndItsChildAndResumeCatchesUpAsThePolicySays() throws Exception {
        cli.configure("catch_up: latest")
                .write("tasks/fetch.sql", "--@extra_output=raw\n--@schedule=daily 11:00")
                .write("tasks/report.sql", "--@extra_input=raw\n--@schedule=daily 11:00");
        assertThat(cli.run("pause", "fet*").succeeded().out()).isEqualToIgnoringNewLines("Paused fetch.");
        var server = new Thread(() -> cli.run("serve", "--port", "0"));
        server.start();
        try {
            eventually().until(() -> instances().size() == 2);
            assertThat(cli.run("status", "report").out()).contains("waiting for fetch 20221001, which is paused");
            clock.advance(Duration.ofHours(26));

            cli.run("resume", "fetch").succeeded();

            // A reload makes the server look at the clock at once.
            cli.configure("slots: 2");
            eventually()
                    .untilAsserted(() -> assertThat(instances())
                            .containsExactly(
                                    "fetch 20221001 SKIPPED",
                                    "report 20221001 SKIPPED",
                                    "fetch 20221002 SUCCEEDED",
                                    "report 20221002 SUCCEEDED"));
        } finally {
            server.interrupt();
            server.join();
        }
        assertThat(cli.run("resume", "fetch").succeeded().out()).contains("was not paused");
    }

    private List<String> instances() {
        return cli.run("status", "--from", "20221001", "--to", "20221002", "--format", "json")
                .json()
                .get("instances")
                .valueStream()
                .map(each -> String.join(
                        " ",
                        each.get("task").asText(),
                        each.get("bizdate").asText(),
                        each.get("state").asText()))
                .toList();
    }
}
