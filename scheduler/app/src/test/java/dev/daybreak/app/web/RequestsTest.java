package dev.daybreak.app.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.app.Cli;
import dev.daybreak.app.web.page.Links;
import dev.daybreak.engine.Costly;
import dev.daybreak.engine.warehouse.TestClock;
import dev.daybreak.project.calendar.InstanceKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Resuming a backfill and rerunning one hour, on the page, through the API and by command. */
@Costly
class RequestsTest {
    private static final String TASK = "订单";
    private static final String TODAY = "20221103";
    private static final TestClock CLOCK = new TestClock(Instant.parse("2022-11-04T00:30:00Z"));

    @TempDir
    static Path directory;

    static Cli cli;
    static Served served;

    @BeforeAll
    static void serve() {
        cli = new Cli(directory, CLOCK)
                .configure("timezone: UTC")
                .withSharedState()
                .write("tasks/fetch.sh", """
                        #@schedule=daily 09:00
                        #@extra_output=feed
                        while [ -e "slow_$bizdate" ]; do sleep 0.05; done
                        [ ! -e "broken_$bizdate" ]
                        """)
                .write("tasks/" + TASK + ".sql", """
                        --@extra_input=feed
                        CREATE TABLE IF NOT EXISTS orders (n BIGINT) PARTITIONED BY (ds STRING);
                        LOAD INTO TABLE orders PARTITION (ds = '${bizdate}') FROM LOCATION 'orders.${bizdate}.csv';
                        """)
                .write(
                        "tasks/clicks.sql",
                        "--@schedule=hourly :00\n--@extra_output=clicks\nSELECT assert_true($[hh24] > 0);");
        served = new Served(cli);
    }

    @AfterAll
    static void stop() {
        served.close();
    }

    @Test
    void aStoppedBackfillShowsItsOldDataAndIsFinishedByOneButton() throws IOException {
        String range = "{\"task\": [\"fetch\", \"订单\"], \"from\": 20221001, \"to\": 20221002, \"parallel\": 1}";
        cli.write("orders.20221001.csv", "n\n1\n").write("orders.20221002.csv", "n\n2\n");
        awaitEnd(served.act("/backfills", range).is(202));
        cli.write("orders.20221001.csv", "n\n10\n")
                .write("orders.20221002.csv", "n\n20\n")
                .write("slow_20221002", "");
        long id = served.act("/backfills", range).is(202).json().get("id").asLong();
        served.awaitState("fetch", "20221002", "RUNNING");
        assertThat(served.act("/backfills/" + id + "/resume", "").is(409).reason())
                .endsWith("is still running");
        served.act("/backfills/" + id + "/cancel", "").is(200);
        Files.delete(directory.resolve("slow_20221002"));

        assertThat(served.page("/backfills").select("#request-" + id).text())
                .contains("Stopped", "1 not reached", "Resume…");
        assertThat(served.get("/backfills/" + id).is(200).html().select("main .button"))
                .isEmpty();
        try (Browser browser = Browser.shared(served)) {
            browser.driver().get(served.url() + "/backfills/" + id);
            browser.sees(
                    "#standing",
                    "It has finished 1 of 2 dates, but not 20221002. 1 instance that it has not reached still holds old data.");
            browser.sees("#unreached", TASK);
            browser.follow("Resume…");
            browser.sees("#outline", "Would run 2 instances of 2 tasks and keep 2");
            browser.click("#confirm");
            browser.sees("#standing", "It has finished 2 of 2 dates.");
            assertThat(browser.complaints()).isEmpty();
        }

        assertThat(cli.rows("select n from orders where ds like '202210%' order by ds"))
                .containsExactly("10", "20");
        assertThat(served.page("/backfills").select("#request-" + id).text())
                .contains("resumed as")
                .doesNotContain("Resume…");
        assertThat(served.page("/audit").text()).contains("backfill " + id);
    }

    @Test
    void aFailedCommandPrintsTheCommandThatFinishesIt() throws IOException {
        cli.write("broken_20220902", "");
        String printed = cli.run("backfill", "fetch", "--from", "20220901", "--to", "20220902", "--param", "n=2")
                .exited(1)
                .out();
        assertThat(printed).contains("run fetch --bizdate 20220902 --downstream --param n=2");
        String id = printed.replaceAll("(?s).*--continue (\\d+).*", "$1");
        JsonNode failed = served.get("/api/v1/backfills/" + id).is(200).json();
        assertThat(failed.get("resumable").asBoolean()).isTrue();
        assertThat(failed.get("dates").findValuesAsText("failed")).containsExactly("0", "1");
        assertThat(served.act("/backfills/" + id + "/resume", "{\"dry_run\": true}")
                        .is(200)
                        .json()
                        .findValuesAsText("from"))
                .containsExactly("20220902");
        assertThat(cli.run("backfill", "--continue", id, "--force").exited(2).err())
                .contains("as it was asked for");

        Files.delete(directory.resolve("broken_20220902"));
        assertThat(cli.run("backfill", "--continue", id).succeeded().out()).contains("1 succeeded, 1 already done");
    }

    @Test
    void datesThatWereReachedAreNotListedBetweenThoseThatWereNot() {
        cli.write("broken_20220701", "").write("broken_20220703", "").write("orders.20220702.csv", "n\n1\n");
        Served.Reply started = served.act(
                        "/backfills", "{\"task\": [\"fetch\", \"订单\"], \"from\": 20220701, \"to\": 20220703}")
                .is(202);
        awaitState(started, "HELD_UP");

        assertThat(served.page("/backfills/" + started.json().get("id"))
                        .select("#unreached td")
                        .eachText())
                .containsExactly(TASK, "20220701, 20220703", "2", "0");
    }

    @Test
    void theFailedHourAtMidnightIsRerunAlone() {
        served.awaitState("clicks", TODAY, "FAILED" + " WAITING".repeat(23));
        try (Browser browser = Browser.shared(served)) {
            browser.driver().get(served.url() + "/tasks/clicks/" + TODAY);
            browser.follow("Rerun…");
            browser.sees("#outline", "daybreak run clicks --bizdate " + TODAY + " --at 00:00 --downstream");
            browser.sees("#outline table", TODAY + " at 00:00");

            browser.driver().get(served.url() + Links.rerun(InstanceKey.daily("clicks", LocalDate.of(2022, 10, 1))));
            browser.sees("#outline", "Would run 1 instance");
            browser.click("[name=times][value=all]");
            browser.sees("#outline", "Would run 24 instances");
            browser.click("[name=times][value=unfinished]");
            browser.sees("#outline", "--downstream --resume");
            assertThat(browser.complaints()).isEmpty();
        }

        awaitEnd(served.act("/tasks/clicks/20221001/rerun", "{\"at\": \"05:00\"}")
                .is(202));
        assertThat(served.state("clicks", "20221001")).isEqualTo("SUCCEEDED");
    }

    @Test
    void overridesAreFoldedAwayUnlessOneIsSet() {
        String form = Links.rerun(InstanceKey.daily("fetch", LocalDate.of(2022, 8, 1)));

        assertThat(served.page(form + "&force=false").select("details[open], #times"))
                .isEmpty();
        assertThat(served.page(form + "&force=true").select("details[open]").eachAttr("id"))
                .containsExactly("overrides");
        assertThat(served.page(form).select("#outline .command").text())
                .isEqualTo("daybreak run fetch --bizdate 20220801 --downstream");
    }

    private static void awaitEnd(Served.Reply started) {
        awaitState(started, "FINISHED");
    }

    private static void awaitState(Served.Reply started, String state) {
        Served.until(() -> served.get(started.header("Location"))
                .json()
                .get("state")
                .asText()
                .equals(state));
    }
}
