package dev.daybreak.app.web.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import dev.daybreak.app.web.Browser;
import dev.daybreak.app.web.Served;
import dev.daybreak.app.web.page.Links;
import dev.daybreak.sql.table.TableName;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An analyst's way through the pages of a project whose orders are held back today. */
class TablePagesTest {
    private static final TableName ORDERS = TableName.of("订单");
    private static final String TABLE = Links.table(ORDERS);
    private static final String ODD_COLUMN = "备注 a/b%#&+'";
    private static final String ODD_VALUE = "华东/x=1 &#+%'\\";

    @TempDir
    static Path directory;

    static Cli cli;
    static Served served;

    @BeforeAll
    static void serve() {
        cli = new Cli(
                        directory,
                        Clock.offset(
                                Clock.systemUTC(),
                                Duration.between(Instant.now(), Instant.parse("2022-11-04T02:30:00Z"))))
                .withSharedState()
                .configure("timezone: UTC\nparams: {factor: 1}")
                .write(
                        "ddl/views.sql",
                        "CREATE VIEW v_sales AS SELECT * FROM dws_sales;\nCREATE VIEW v_top AS SELECT total FROM v_sales;")
                .write("tasks/订单.sql", """
                        --@check=unique(id)
                        --@check=every(`金额` > 0)
                        CREATE TABLE IF NOT EXISTS `订单` (id BIGINT, `金额` BIGINT COMMENT '含税 <b>金额</b>', `备注 a/b%#&+'` STRING)
                        COMMENT '每日订单' PARTITIONED BY (ds STRING, `地区` STRING);
                        INSERT OVERWRITE TABLE `订单` PARTITION (ds = '${bizdate}', `地区`)
                        SELECT ${bizdate} * 100 + n, IF('${bizdate}' = '20221103' AND n = 1, -1, IF(n = 2, 2 * ${factor}, n)),
                               IF('${bizdate}' = '20221102' AND n <= 20, NULL, 'ok'), IF(n <= 30, 'SG', '华东/x=1 &#+%\\'\\\\')
                        FROM (SELECT explode(sequence(1, 40)) AS n) numbers;
                        """)
                .write("tasks/dws_sales.sql", """
                        CREATE TABLE IF NOT EXISTS dws_sales (total BIGINT, orders BIGINT) PARTITIONED BY (ds STRING);
                        INSERT OVERWRITE TABLE dws_sales PARTITION (ds = '${bizdate}')
                        SELECT sum(`金额`), count(*) FROM `订单` WHERE ds = '${bizdate}' AND `备注 a/b%#&+'` = 'ok';
                        """)
                .write("tasks/clicks.sql", """
                        --@schedule=hourly :05
                        --@param=hh=$[hh24]
                        CREATE TABLE IF NOT EXISTS clicks (n BIGINT) PARTITIONED BY (ds STRING, hh STRING);
                        INSERT OVERWRITE TABLE clicks PARTITION (ds = '${bizdate}', hh = '${hh}') SELECT 1 WHERE assert_true('${hh}' <> '01');
                        """)
                .write("tasks/rates.sql", """
                        CREATE TABLE IF NOT EXISTS rates (rate BIGINT) PARTITIONED BY (ds STRING);
                        INSERT OVERWRITE TABLE rates PARTITION (ds = '${bizdate}') SELECT 7;
                        """)
                .write("tasks/assorted.sql", """
                        CREATE TABLE IF NOT EXISTS shops (n BIGINT) PARTITIONED BY (ds STRING, venture STRING);
                        INSERT OVERWRITE TABLE shops PARTITION (ds = '${bizdate}', venture) VALUES (1, 'MY'), (2, 'SG');
                        INSERT OVERWRITE TABLE recent PARTITION (ds) SELECT 1, '20221102';
                        ALTER TABLE events DROP PARTITION (ds = '20221001');
                        INSERT INTO events PARTITION (ds = '${bizdate}') SELECT 1;
                        CREATE TABLE IF NOT EXISTS restated (n BIGINT) PARTITIONED BY (ds STRING);
                        INSERT OVERWRITE TABLE restated PARTITION (ds = '${yyyymmdd-1}') SELECT 1;
                        INSERT OVERWRITE TABLE restated PARTITION (ds = '${bizdate}') SELECT 1 WHERE false;
                        DROP TABLE IF EXISTS snap_${yyyymmdd-7};
                        CREATE TABLE snap_${bizdate} AS SELECT 1 AS n;
                        """)
                .write("tasks/prune.sql", """
                        --@extra_input=rates
                        --@extra_input=shops
                        TRUNCATE TABLE rates PARTITION (ds = '20200101');
                        ALTER TABLE shops DROP PARTITION (ds = '${bizdate}', venture = 'MY');
                        """)
                .write("tasks/v_today.sql", """
                        CREATE OR REPLACE VIEW v_today AS SELECT * FROM events WHERE ds = '${bizdate}';
                        SELECT assert_true(false);
                        """);
        cli.run("sql", """
                        CREATE TABLE rates (rate BIGINT) PARTITIONED BY (ds STRING);
                        INSERT INTO rates PARTITION (ds = '20200101') SELECT 1;
                        CREATE TABLE recent (n BIGINT) PARTITIONED BY (ds STRING);
                        INSERT INTO recent PARTITION (ds = '20221102') SELECT 1;
                        CREATE TABLE events (n BIGINT) PARTITIONED BY (ds STRING);
                        INSERT INTO events PARTITION (ds = '20221001') SELECT 1;
                        """).succeeded();
        cli.run("backfill", "订单", "--from", "20221018", "--to", "20221102").succeeded();
        served = new Served(cli);
        served.awaitState("订单", "20221103", "BLOCKED");
        served.awaitState("prune", "20221103", "SUCCEEDED");
        served.awaitState("v_today", "20221103", "FAILED");
        Served.until(() -> served.state("clicks", "20221103").startsWith("SUCCEEDED FAILED SUCCEEDED"));
    }

    @AfterAll
    static void stop() {
        served.close();
    }

    @Test
    void theListSaysWhatIsLateAndWhy() {
        Element orders = row("订单");
        assertThat(orders.select(".badge, .tag").eachText()).containsExactly("Late", "Held rows wait");
        assertThat(orders.text()).contains("20221102, published 02:", "订单 20221103 is blocked");
        assertThat(row("clicks").text())
                .contains("Missed runs", "20221103 02:05, published", "3 runs so far, 1 did not succeed");
        assertThat(served.page(row("clicks").select(".standing a").attr("href"))
                        .select("h1")
                        .text())
                .contains("Failed");
        assertThat(row("v_top").text())
                .contains("View", "Late", "Through dws_sales: dws_sales 20221103 was due at 00:00", "订单");
    }

    @Test
    void aTableIsFreshOnlyWhileItHasWhatItsRunPublished() {
        assertThat(row("rates").select(".badge").text()).isEqualTo("Fresh");
        cli.run("sql", "INSERT OVERWRITE TABLE rates PARTITION (ds = '20221001') SELECT 8")
                .succeeded();
        assertThat(row("rates").select(".badge").text()).isEqualTo("Fresh");
        cli.run("sql", "INSERT OVERWRITE TABLE rates PARTITION (ds = '20221103') SELECT 8")
                .succeeded();
        assertThat(row("rates").select(".badge").text()).isEqualTo("Changed since");
        cli.run("sql", "ALTER TABLE rates DROP PARTITION (ds = '20221103')").succeeded();
        assertThat(row("rates").text()).contains("No new rows", "ds=20221001, published");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            shops   | No new rows | a partition that has since been dropped
            recent  | No new rows | no rows for any day after 20221102
            restated | No new rows | no rows for 20221103
            v_today | Late        | v_today 20221103 failed
            """)
    void aTableThatLacksItsOwedRowsIsNotFresh(String table, String state, String why) {
        assertThat(row(table).text()).contains(state, why);
    }

    @Test
    void aRunThatAppendsAndDropsIsJudgedByWhatItAppended() {
        assertThat(row("events").select(".badge").text()).isEqualTo("Fresh");
        cli.run("sql", "TRUNCATE TABLE events PARTITION (ds = '20221103')").succeeded();
        assertThat(row("events").select(".badge").text()).isEqualTo("Changed since");
    }

    @Test
    void aDatedTableIsListedOnceHoweverTheScriptsSpellIt() {
        assertThat(served.get("/api/v1/tables?q=snap_").json().findValuesAsText("in_scripts"))
                .containsExactly("snap_${bizdate}");
        assertThat(served.page(Links.table(TableName.of("snap_${yyyymmdd-7}")))
                        .select("h1")
                        .text())
                .isEqualTo("snap_20221103");
        assertThat(row("snap_").select(".badge").text()).isEqualTo("Fresh");
    }

    @Test
    void theCatalogueFollowsTheWarehouseAtOnce() {
        served.get("/api/v1/tables/by_hand").is(404);
        cli.run("sql", "CREATE TABLE by_hand AS SELECT 1 AS a").succeeded();
        assertThat(row("by_hand").text()).contains("No schedule", "Published 02:");
        cli.run("sql", "ALTER TABLE by_hand ADD COLUMNS (b STRING COMMENT '新的')")
                .succeeded();
        assertThat(served.get("/api/v1/tables?q=新的").json().findValuesAsText("name"))
                .containsExactly("by_hand", "b");
        cli.run("sql", "DROP TABLE by_hand").succeeded();
        served.get("/api/v1/tables/by_hand").is(404);
    }

    @Test
    void aPartitionWithOddCharactersIsPreviewedQueriedAndDownloaded() {
        String link = served.page(TABLE + "?date=2022-10-30")
                .select("#partitions a:contains(华东)")
                .attr("href");
        Document page = served.page(link.split("#")[0]);
        assertThat(page.select("#preview h2").text()).contains("ds=20221030/地区=" + ODD_VALUE, "10 of 10 rows");
        String sql = URLDecoder.decode(page.select("#query").attr("href").substring("/query?sql=".length()), UTF_8);
        assertThat(cli.rows(sql)).hasSize(10).allMatch(row -> row.endsWith("20221030 " + ODD_VALUE));
        assertThat(served.get(page.select("#download").attr("href"))
                        .is(200)
                        .body()
                        .lines())
                .hasSize(11);
    }

    @Test
    void aDateIsDownloadedAlsoWhereItIsNotTheFirstKeyAndAnEmptyPartitionIsShown() {
        cli.run("sql", """
                        CREATE TABLE stock (n BIGINT) PARTITIONED BY (venture STRING, ds STRING);
                        INSERT INTO stock PARTITION (venture, ds) VALUES (1, 'SG', '20221030'), (2, 'MY', '20221030'), (3, 'MY', '20221029');
                        ALTER TABLE stock ADD PARTITION (venture = 'TH', ds = '20221001');
                        """).succeeded();
        String sql = served.page("/tables/stock").select("#download [name=sql]").val();
        assertThat(served.post(
                                "/query/download",
                                "sql=" + URLEncoder.encode(sql, UTF_8),
                                "Authorization",
                                "Bearer " + served.readerToken(),
                                "Content-Type",
                                "application/x-www-form-urlencoded")
                        .is(200)
                        .body()
                        .lines()
                        .skip(1))
                .containsExactlyInAnyOrder("1,SG,20221030", "2,MY,20221030");
        assertThat(served.page("/tables/stock?partition=TH")
                        .select("#preview h2")
                        .text())
                .endsWith("venture=TH · 0 of 0 rows");
    }

    @Test
    void aDateWithoutRowsSaysSoAndLeavesTheChoiceOpen() {
        Document page = served.get(TABLE + "?date=20221103").is(404).html();
        assertThat(page.select("#preview .reason").text()).isEqualTo("订单 has no partition for the date 20221103.");
        assertThat(page.select("#partitions a").eachText()).startsWith("ds=20221102");
    }

    @Test
    void aColumnsLineageTellsValuesFromFilters() {
        Document amount = served.page(Links.column(ORDERS, "金额"));
        assertThat(amount.select(".box text").eachText())
                .containsExactly("订单.金额", "dws_sales.total", "v_sales.total", "v_top.total");
        assertThat(amount.select(".arrow").eachAttr("class")).hasSize(3).containsOnly("arrow passes-value");
        Document remark = served.page(Links.column(ORDERS, ODD_COLUMN));
        assertThat(remark.select(".box.by-filter text").eachText())
                .containsExactly("dws_sales (3 columns)", "v_sales (3 columns)", "v_top.total");
        Document total = served.page("/tables/dws_sales/columns/total");
        assertThat(total.select(".box.by-filter")).isEmpty();
        assertThat(served.page(total.select(".switch a:contains(filters)").attr("href"))
                        .select(".box.by-filter title")
                        .text())
                .contains("订单.ds", "订单." + ODD_COLUMN);
        assertThat(served.get("/api/v1/tables/dws_sales/lineage?column=TOTAL").json())
                .isEqualTo(cli.run("lineage", "dws_sales.total", "--format", "json")
                        .json());
    }

    @Test
    void driftMarksTheDateThatWarnedForItsOwnColumnAlone() {
        Document remark = served.page(Links.column(ORDERS, ODD_COLUMN));
        Element nulls = remark.expectFirst("#drift article");
        assertThat(nulls.select(".dot").eachAttr("class"))
                .hasSize(17)
                .endsWith("dot succeeded", "dot warned", "dot blocked");
        assertThat(nulls.select(".dot.warned title").text()).contains("订单 20221102", "50%");
        assertThat(served.page(remark.select("#drifted a").attr("href")).text()).contains("is NULL in 50% of rows");
        Document amount = served.page(Links.column(ORDERS, "金额"));
        assertThat(amount.select("#drift .dot.warned")).isEmpty();
        assertThat(amount.select("#drift article:contains(Usual range) .dot title")
                        .eachText()
                        .get(0))
                .endsWith("21, mostly from 2 to 38");
    }

    @Test
    void aReplacedVersionIsComparedAsByTheCommand() {
        cli.run("run", "订单", "--bizdate", "20221019", "--param", "factor=5").succeeded();
        String link = served.page(Links.versions(ORDERS))
                .select("#versions a:contains(Before)")
                .attr("href");
        String commit = link.substring(link.lastIndexOf('=') + 1);
        assertThat(served.get("/api/v1" + link).is(200).json())
                .isEqualTo(cli.run("diff", "订单", "--before", commit, "--bizdate", "20221019", "--format", "json")
                        .json());
        assertThat(served.page(link).select(".diff .before, .diff .after").eachText())
                .containsExactly("Was", "2", "Becomes", "10");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /diff?held=true&bizdate=20221101 | 404 | holds back rows of 订单 for 20221101
            /diff?before=99999               | 400 | has no commit 99999
            /diff?before=1&held=true         | 400 | not both
            /diff?held=true&key=nope         | 400 | nope
            /columns/ide                     | 404 | did you mean id?
            ?date=20221030&partition=ds      | 400 | not both
            """)
    void aBadAddressIsRefusedWithItsReason(String rest, int status, String reason) {
        assertThat(served.get(TABLE + rest).is(status).reason()).contains(reason);
    }

    @Test
    void anAnalystSearchesChoosesADateAndFollowsAColumnAndTheHeldRows() {
        try (Browser browser = Browser.shared(served)) {
            browser.follow("Tables");
            browser.type("#search", "含税 订单");
            browser.sees("#tables .matches", "金额 含税 <b>金额</b>");
            browser.follow("订单");
            browser.sees("#freshness", "Late");
            browser.find("[name=partition]").clear();
            browser.type("[name=partition]", "ds=20221030\n");
            browser.sees("#preview h2", "ds=20221030 · 15 of 40 rows");
            browser.type("[name=date]", "10292022\n");
            browser.sees("#preview h2", "ds=20221029 · 15 of 40 rows");
            assertThat(browser.find("#download").getDomAttribute("href")).endsWith("rows.csv?partition=ds%3D20221029");
            browser.follow(ODD_COLUMN);
            browser.sees("#lineage .canvas", "dws_sales (3 columns)");
            browser.sees("#drifted", "is NULL in 50% of rows");
            browser.resize(390, 800);
            assertThat(browser.overflow()).isZero();
            browser.follow("订单");
            browser.follow("Compare with what is published");
            browser.sees("#differences .figures", "Rows 0 → 40 Added 40");
            browser.click("#versions tr:last-child a");
            browser.sees("#differences .command", "--before");
            assertThat(browser.overflow()).isZero();
            assertThat(browser.complaints()).isEmpty();
        }
    }

    private static Element row(String table) {
        return served.page(Links.with("/tables", "q", table)).expectFirst("#tables > li");
    }
}
