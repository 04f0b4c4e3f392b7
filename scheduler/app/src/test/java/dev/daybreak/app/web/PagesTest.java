package dev.daybreak.app.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import dev.daybreak.app.web.page.Links;
import dev.daybreak.app.web.page.Mark;
import dev.daybreak.scheduler.overview.Status;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PagesTest {
    private static final String ODD_NAME = "日报 a+b&c#50%";

    @TempDir
    static Path directory;

    static Cli cli;
    static Served served;

    @BeforeAll
    static void serve() {
        cli = Shop.in(directory)
                .write(
                        "tasks/typo.sql",
                        "--@schedule=manual\n-- Each item.\nSELECT '${bizdate}', itme FROM ods_order WHERE ds = '${bizdate}';\n")
                .write("tasks/scratch.sql", "--@schedule=manual\nCREATE TABLE tmp_${bizdate} AS SELECT 1 AS one;")
                .write("tasks/" + ODD_NAME + ".sql", "--@schedule=cron 0 5 0,2,20 * * ?\nSELECT 1;");
        cli.run("backfill", "ods_order", "scratch", "--from", "20221001", "--to", "20221003")
                .succeeded();
        cli.run("run", "typo", "--bizdate", "20221002").exited(1);
        served = new Served(cli);
        served.awaitState("ods_order", Shop.TODAY, "BLOCKED");
        Served.until(() -> served.page(Links.day(ODD_NAME, LocalDate.of(2022, 11, 3)))
                        .select(".slots .succeeded")
                        .size()
                == 2);
    }

    @AfterAll
    static void stop() {
        served.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            20221103 | Today’s data is not ready: ods_order is blocked by a check and holds up 2 instances.
            20221001 | The data of 20221001 is incomplete: ads_report, dws_sales and 1 more did not run.
            20221002 | The data of 20221002 is not ready: typo failed.
            20220101 | Nothing has run for 20220101.
            """)
    void theHomePageGivesADaysVerdict(String bizdate, String verdict) {
        assertThat(served.page("/?date=" + bizdate).select("h1").text()).isEqualTo(verdict);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/", "/tasks/ods_order", "/tasks/ods_order/" + Shop.TODAY, "/backfills"})
    void aReadersPageOffersNoActionAndSaysHowToAct(String path) {
        // The label of every action ends in an ellipsis, since it asks first.
        String actions = "main a:matches(…$)";
        assertThat(served.page(path).select(actions)).isNotEmpty();

        Document page = served.get(path).is(200).html();
        assertThat(page.select(actions)).isEmpty();
        assertThat(page.select("#session").text()).isEqualTo("Sign in to act Sign out");
    }

    @Test
    void onlyRootCausesNeedAPerson() {
        assertThat(served.page("/").select("#attention .name").eachText())
                .containsExactly("ods_order 20221103", "typo 20221002");
    }

    @Test
    void theGridSkipsEmptyDatesAndTellsStatesApartBySymbol() {
        Document home = served.page("/?q=ods_order");
        assertThat(home.select(".grid td a use").eachAttr("href"))
                .containsExactly("#i-succeeded", "#i-succeeded", "#i-succeeded", "#i-blocked");
        assertThat(home.select(".grid td.gap a").attr("title")).isEqualTo("ods_order 20221103: Blocked");
        assertThat(Stream.of(Status.values())
                        .map(status -> home.select("symbol#i-" + Mark.of(status).tone())
                                .html()))
                .doesNotContain("")
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @CsvSource({
        "status=held_up, dws_sales ads_report",
        "status=failed, typo",
        "q=SALES+dws, dws_sales",
        "owner=ada@example.com, ods_order",
        "q=typo&status=blocked, ''"
    })
    void theGridIsFiltered(String query, String tasks) {
        assertThat(served.page("/?" + query).select(".grid tbody th").text()).isEqualTo(tasks);
    }

    @Test
    void aWaitingInstanceLeadsToItsRootCause() {
        Document page = served.page("/tasks/ads_report/" + Shop.TODAY);
        assertThat(page.select("#reason").text()).contains("root cause: ods_order 20221103 is blocked");
        assertThat(page.select("#reason a").attr("href")).isEqualTo("/tasks/ods_order/20221103");
    }

    @Test
    void aFailureIsMarkedInTheScriptThatRan() {
        Element line = served.page("/tasks/typo/20221002").expectFirst(".faulty");
        assertThat(line.id()).isEqualTo("L3");
        assertThat(line.text()).startsWith("SELECT '20221002', itme");
        assertThat(line.select(".fault").text()).isEqualTo("itme");
        assertThat(line.select(".message").text()).contains("did you mean item?");
    }

    @Test
    void anInstanceShowsEachStatementAndEachCheck() {
        Document page = served.page("/tasks/ods_order/20221002");
        assertThat(page.select("#statements tr:last-child .number").eachText()).startsWith("5", "2");
        assertThat(page.select("#checks tr:contains(change vs 1d) .number").eachText())
                .containsExactly("2", "2");
    }

    @Test
    void aDayWithSeveralInstancesOpensTheLatestThatRan() {
        String day = Links.day(ODD_NAME, LocalDate.of(2022, 11, 3));
        assertThat(served.page(day).select("h1").text()).isEqualTo(ODD_NAME + " 20221103 02:05 Succeeded");
        assertThat(served.page(day + "?at=20:05").select("h1").text()).endsWith("20:05 Not due");
        assertThat(served.act(day + "/kill", "").is(400).reason()).contains("choose one with at=HH:MM");
    }

    @Test
    void theGraphIsColouredByADayAndDashesAnnotations() {
        Document graph = served.page("/graph?task=dws_sales");
        assertThat(graph.select(".box title").eachText())
                .containsExactly("ods_order: Blocked", "dws_sales: Held up", "ads_report: Held up");
        assertThat(graph.select(".arrow.annotated").eachText())
                .containsExactly("ads_report needs dws_sales for dws_sales");
        assertThat(graph.select(".arrow")).hasSize(2);
    }

    @Test
    void aTableShowsPublishedRowsOnlyAndChartsWhatWasHeldToo() {
        Document table = served.page("/tables/ODS_order");
        assertThat(table.select("#partitions a").eachText())
                .containsExactly("ds=20221003", "ds=20221002", "ds=20221001");
        assertThat(table.select("#preview td").eachText())
                .contains(Shop.MARKUP, "20221003")
                .doesNotContain("-4");
        assertThat(table.select("#schema code").eachText()).containsExactly("item", "price", "ds");
        assertThat(table.select("#metrics article:first-child .dot").eachAttr("class"))
                .endsWith("dot succeeded", "dot blocked");
    }

    @Test
    void aDatedTableIsListedOnceAndOpensItsLatestDate() {
        Element row = served.page("/tables?q=tmp").expectFirst("#tables");
        assertThat(row.select("li > :first-child").eachText()).containsExactly("tmp_${bizdate} 3 dates");
        assertThat(served.page(row.select("a").attr("href")).select("h1").text())
                .isEqualTo("tmp_20221003");
        assertThat(served.page("/tables/tmp_20221001").select(".compact a").eachText())
                .containsExactly("scratch");
    }

    @Test
    void aDownloadKeepsTextFromBecomingAFormula() {
        assertThat(served.get("/tables/ods_order/rows.csv?partition=ds%3D20221001")
                        .is(200)
                        .body()
                        .lines())
                .containsExactlyInAnyOrder("\uFEFFitem,price,ds", "tea,3,20221001", "'" + Shop.MARKUP + ",4,20221001");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /tasks/ods_ordr                       | 404 | did you mean ods_order?
            /tasks/ods_order/tomorrow             | 400 | must be a date
            /tasks/ods_order/20200101             | 404 | latest bizdate is 20221103
            /tasks/ods_order/20221001?attempt=9   | 404 | has no attempt 9
            /tasks/ods_order/20221001?at=25:00    | 400 | must be a time of day
            /tables/ods_ordr                      | 404 | did you mean ods_order?
            /tables/ods_order?partition=ds%3D1%27 | 404 | has no partition ds=1'
            /graph?task=nope                      | 404 | is no task nope
            /?status=green                        | 400 | must be one of [failed, blocked
            /?page=-1                             | 400 | must be a whole number
            /nowhere                              | 404 | is nothing at /nowhere
            """)
    void aBadAddressIsRefusedWithItsReason(String path, int status, String reason) {
        assertThat(served.get(path).is(status).reason()).contains(reason);
    }

    @Test
    void everyLinkLeadsToAPage() {
        Deque<String> unvisited = new ArrayDeque<>(List.of("/"));
        Set<String> seen = new HashSet<>(unvisited);
        while (!unvisited.isEmpty()) {
            for (String link : served.page(unvisited.pop()).select("a[href^=/]").eachAttr("href")) {
                String address = link.split("#")[0];
                // Pages that differ only in a parameter's value are visited once. Those that run a query have
                // tests of their own.
                if (!address.matches(".*(\\.csv|/query\\?|/diff\\?).*")
                        && seen.add(address.replaceAll("=[^&]*|2022100[13]", ""))) {
                    unvisited.add(address);
                }
            }
        }
        assertThat(seen)
                .contains(
                        "/audit",
                        "/tables/dws_sales",
                        Links.task(ODD_NAME) + "/pause",
                        "/tasks/typo/20221002/rerun?at&downstream");
    }
}
