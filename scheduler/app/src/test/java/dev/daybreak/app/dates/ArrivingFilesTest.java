package dev.daybreak.app.dates;

import static dev.daybreak.scheduler.Site.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import dev.daybreak.engine.warehouse.TestClock;
import dev.daybreak.scheduler.alert.channel.Receiver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A run that is started while its file is being written. */
class ArrivingFilesTest {

    private static final String FILE = "in/orders_20221001.csv";

    @AutoClose
    private final Receiver receiver = new Receiver();

    private final TestClock clock = new TestClock(Instant.parse("2022-10-02T08:00:00Z"));
    private Cli cli;
    private CompletableFuture<Cli.Result> run;

    @BeforeEach
    void startARunOnTheFirstRow(@TempDir Path directory) {
        cli = new Cli(directory, clock)
                .withSharedState()
                .configure("alerts: {webhooks: [{url: '" + receiver.url() + "'}]}")
                .write(FILE, "id\n1\n")
                .write("tasks/orders.sql", """
                        --@wait_for=file:in/**/orders_${bizdate}.csv
                        CREATE TABLE IF NOT EXISTS orders (id BIGINT) PARTITIONED BY (ds STRING);
                        LOAD OVERWRITE TABLE orders PARTITION (ds = '${bizdate}')
                        FROM LOCATION 'in/**/orders_${bizdate}.csv';
                        """);
        assertThat(status()).doesNotContain("waiting for");
        run = CompletableFuture.supplyAsync(
                () -> cli.run("run", "--bizdate", "20221001"), command -> new Thread(command).start());
        eventually()
                .untilAsserted(() -> assertThat(status())
                        .contains("waiting for file in/**/orders_20221001.csv to stay unchanged for 5 s"));
    }

    @Test
    void itLoadsAllTheRows() throws IOException {
        for (int id = 2; id <= 12; id++) {
            append(id);
            clock.advance(Duration.ofSeconds(1));
        }
        eventually().pollInterval(Duration.ofMillis(100)).until(() -> {
            clock.advance(Duration.ofSeconds(1));
            return run.isDone();
        });

        run.join().succeeded();
        assertThat(cli.rows("SELECT count(*) FROM orders")).containsExactly("12");
    }

    @Test
    void itFailsAndAlertsIfTheWriterNeverStops() throws IOException {
        // The clock moves only in steps of under five seconds, each after a write, so no look finds the file still.
        for (int id = 2; id <= 151; id++) {
            append(id);
            clock.advance(Duration.ofSeconds(4));
        }

        String reason =
                "gave up waiting for file in/**/orders_20221001.csv after 10 min, since it is still being written";
        assertThat(run.join().exited(1).out()).contains(reason);
        assertThat(status()).contains("FAILED", reason);
        assertThat(receiver.calls())
                .singleElement()
                .satisfies(alert -> assertThat(alert.body()).contains("OVERDUE", reason));
    }

    private void append(int id) throws IOException {
        Files.writeString(cli.directory().resolve(FILE), id + "\n", StandardOpenOption.APPEND);
    }

    private String status() {
        return cli.run("status", "--bizdate", "20221001", "--format", "json").out();
    }
}
