package dev.daybreak.app.web;

import static dev.daybreak.scheduler.Site.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import dev.daybreak.engine.Slow;
import java.nio.file.Path;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One day, taken through each thing that the home page can say about it. */
@Slow
class HomeTest {
    @TempDir
    Path directory;

    @Test
    void theVerdictFollowsTheDay() {
        Cli cli = Shop.in(directory)
                .configure("baselines: [{name: dawn, tasks: [ads_report], by: '01:00'}]")
                .write("tasks/slow.sh", "#@schedule=manual\nuntil [ -e go ]; do sleep 0.1; done")
                .write("tasks/ads_report.sql", "--@extra_input=dws_sales\n--@wait_for=table:signal\nSELECT 1;");
        try (var served = new Served(cli)) {
            served.awaitState("ods_order", Shop.TODAY, "BLOCKED");
            served.act("/tasks/dws_sales/pause", "").is(200);
            served.act("/tasks/ods_order/20221103/approve", "").is(200);
            Document paused = says(served, "is not ready: dws_sales is paused and holds up 1 instance.");
            assertThat(paused.select("#attention").text()).contains("1 task paused: dws_sales");

            served.act("/tasks/dws_sales/resume", "").is(200);
            Document waiting = says(served, "is not ready: ads_report is waiting for");
            assertThat(waiting.select("#attention .name").text()).isEqualTo("ads_report 20221103");

            served.act("/tasks/slow/20221103/rerun", "").is(202);
            says(served, "is late: the baseline dawn was due 01:00; 2 of 4 instances done.");
            cli.write("go", "");

            served.act("/tasks/ads_report/20221103/mark-success", "").is(200);
            Document warned = says(served, "is ready: a check warned on 1 instance.");
            assertThat(warned.select("#attention")).isEmpty();
            assertThat(warned.select("#leading-cause").text()).startsWith("Why: ods_order: every(price > 0)");
            assertThat(served.page("/?status=warned").select(".grid tbody th").text())
                    .isEqualTo("ods_order");
            assertThat(served.page("/?status=succeeded")
                            .select(".grid tbody th")
                            .text())
                    .isEqualTo("slow dws_sales ads_report");

            cli.run("sql", "CREATE TABLE signal (n BIGINT)").succeeded();
            cli.run("sql", "INSERT OVERWRITE TABLE ods_order PARTITION (ds = '20221103') SELECT 'tea', 5")
                    .succeeded();
            String recompute =
                    says(served, "is out of date").select("#attention .button").attr("href");
            served.post(recompute, "", "Authorization", "Bearer " + served.token())
                    .is(303);
            says(served, "is ready");
            assertThat(cli.rows("SELECT revenue FROM dws_sales WHERE ds = '20221103'"))
                    .containsExactly("5");

            cli.write("tasks/evening.sql", "--@schedule=daily 23:00\nSELECT 1;");
            says(served, "is ready so far: evening is next, at 23:00.");
            // A changed schedule never reaches back, so nothing runs for 01:00.
            cli.write("tasks/evening.sql", "--@schedule=cron 0 0 1,23 * * ?\nSELECT 1;");
            says(served, "is incomplete: evening did not run at every scheduled time.");
            cli.write("tasks/unplanned.sql", "SELECT FROM;");
            says(served, "may be incomplete: the project’s files have errors");
            cli.run("sql", "INSERT OVERWRITE TABLE ods_order PARTITION (ds = '20221103') SELECT 'tea', 6")
                    .succeeded();
            says(served, "is out of date");
        }
    }

    private static Document says(Served served, String verdict) {
        eventually()
                .untilAsserted(
                        () -> assertThat(served.page("/").select("h1").text()).startsWith("Today’s data " + verdict));
        return served.page("/");
    }
}
