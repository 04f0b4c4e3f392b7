package dev.daybreak.app.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.app.Cli;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** One day with several causes, which is first read and then mended. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class CausesPageTest {
    private static final String TODAY = "20221103";
    private static final String ODD = "同步 50%+#&";

    /** Notes each run, and fails until the partner is back. Of a day's several times, only 01:00 fails. */
    private static final String SYNC = """
            echo "$DAYBREAK_TASK $cyctime" >> runs
            [ -e back ] || [ "${cyctime:8:2}" != 01 ] || { echo "$DAYBREAK_TASK: HTTP 429 for $bizdate after $RANDOM ms"; exit 1; }
            """;

    @TempDir
    static Path directory;

    static Cli cli;
    static Served served;

    @BeforeAll
    static void serve() {
        Clock clock =
                Clock.offset(Clock.systemUTC(), Duration.between(Instant.now(), Instant.parse("2022-11-04T03:00:00Z")));
        cli = new Cli(directory, clock)
                .withSharedState()
                .configure("""
                        timezone: UTC
                        tasks: {"**": {schedule: "daily 01:00"}}
                        baselines: [{name: morning, tasks: [report], by: "07:00"}]""")
                .write("tasks/orders.sh", "#@extra_output=orders\necho 'disk full'; exit 1")
                .write("tasks/report.sh", "#@extra_input=orders\ntrue")
                .write("tasks/sync_a.sh", "#@extra_output=a\n" + SYNC)
                .write("tasks/" + ODD + ".sh", "#@extra_output=b\n" + SYNC)
                .write("tasks/sync_paused.sh", SYNC)
                .write("tasks/sync_marked.sh", SYNC)
                .write("tasks/sync_late.sh", "#@schedule=manual\n" + SYNC.replace("!= 01", "= never"))
                .write("tasks/hourly.sh", "#@schedule=cron 0 0 0,1,2 * * ?\n" + SYNC)
                .write("tasks/both.sh", "#@extra_input=a,b\n#@extra_output=both\ntrue")
                .write("tasks/last.sh", "#@extra_input=both\ntrue");
        // These make the graph too large to be drawn whole.
        IntStream.range(0, 31).forEach(i -> cli.write("tasks/idle_" + i + ".sh", "#@schedule=manual\ntrue"));
        served = new Served(cli);
        Served.until(() -> served.get("/metrics").body().contains("daybreak_instances_needing_person 6.0"));
        served.awaitState("hourly", TODAY, "SUCCEEDED FAILED SUCCEEDED");
    }

    @AfterAll
    static void stop() {
        served.close();
    }

    @Test
    @Order(1)
    void theBaselinesCauseLeadsAndTheRestAreOneGroup() {
        Document home = served.page("/");

        assertThat(home.select("h1").text())
                .isEqualTo("Today’s data is not ready: orders failed and holds up 1 instance; 5 more need a person.");
        assertThat(home.select("#leading-cause").text()).endsWith("disk full");
        assertThat(home.select("#attention header").text()).contains("6 failed or blocked · 2 causes");
        assertThat(home.select(".cause .name").eachText()).containsExactly("orders " + TODAY, "5 tasks");
        assertThat(home.select(".cause .stakes").eachText())
                .satisfiesExactly(
                        first -> assertThat(first)
                                .matches(
                                        "Endangers the baseline morning, due 07:00 \\(in \\d h.*\\) · Holds up 1 instance"),
                        second -> assertThat(second).isEqualTo("Holds up 2 instances"));
        assertThat(served.page("/causes").select(".cause")).hasSize(2);
        assertThat(served.page("/graph").select("h2").text()).startsWith("Around orders");
        List<Element> members =
                served.page(home.select(".cause .all").attr("href")).select("#members td a");
        assertThat(members)
                .hasSize(5)
                .allSatisfy(link -> assertThat(
                                served.page(link.attr("href")).select("h1").text())
                        .startsWith(link.text()));
    }

    @Test
    @Order(2)
    void aRerunThatNamesNothingOrOnlyStrangersIsRefused() {
        JsonNode causes = served.get("/api/v1/causes").is(200).json().get("causes");
        String rerun = "/causes/" + causes.at("/1/id").asText() + "/rerun";

        assertThat(served.act(rerun, "{\"instances\": []}").is(400).reason()).startsWith("instances is missing");
        assertThat(served.act(rerun, "{\"instances\": [" + causes.at("/0/instances/0/id") + "]}")
                        .is(409)
                        .reason())
                .startsWith("nothing is left to rerun");
        assertThat(served.act(rerun, "{\"dry_run\": true}").is(200).json().get("instances"))
                .hasSize(5);
        assertThat(served.get("/api/v1/backfills").json().get("backfills")).isEmpty();
    }

    @Test
    @Order(3)
    void oneConfirmationRerunsWhatWasConfirmedAndStillNeedsIt() {
        try (Browser browser = Browser.shared(served)) {
            browser.click(".cause summary");
            served.act("/tasks/sync_paused/pause", "").is(200);
            // The group now moves to the top of the list.
            served.act("/tasks/orders/" + TODAY + "/mark-success", "").is(200);
            browser.driver().executeScript("schedule(0)");
            browser.sees(".cause:first-child details[open]", "hourly " + TODAY + " 01:00");

            browser.follow("Rerun all 5…");
            browser.sees("h1", "Rerun 4 instances?");
            browser.sees("#left-out", "sync_paused " + TODAY + ": its task is paused");
            served.act("/tasks/sync_marked/" + TODAY + "/mark-success", "").is(200);
            served.act("/tasks/sync_late/20221101/rerun", "").is(202);
            served.awaitState("sync_late", "20221101", "FAILED");
            cli.write("back", "").write("runs", "");
            browser.type("[name=by]", "Ada");
            browser.click("#confirm");

            served.awaitState("last", TODAY, "SUCCEEDED");
            served.awaitState("hourly", TODAY, "SUCCEEDED SUCCEEDED SUCCEEDED");
            assertThat(browser.complaints()).isEmpty();
        }
        assertThat(cli.read("runs").lines())
                .containsExactlyInAnyOrder("sync_a 20221104010000", ODD + " 20221104010000", "hourly 20221104010000");
        assertThat(served.page("/audit").select("tr:contains(Ada)"))
                .singleElement()
                .extracting(Element::text)
                .asString()
                .contains("rerun", "3 instances");
        assertThat(served.page("/").select(".cause .name").text()).isEqualTo("2 tasks");
    }

    @Test
    @Order(4)
    void anotherDatesFailureIsShownAndLeavesTodayReady() {
        served.act("/tasks/sync_paused/" + TODAY + "/mark-success", "").is(200);
        served.awaitState("report", TODAY, "SUCCEEDED");

        Document home = served.page("/");

        assertThat(home.select("h1").text()).isEqualTo("Today’s data is ready.");
        assertThat(home.select("#other-date").text()).isEqualTo("Another date needs a person: 20221101.");
        assertThat(home.select(".cause .name").text()).isEqualTo("sync_late 20221101");
    }
}
