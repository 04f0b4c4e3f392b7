package dev.daybreak.app.web.editor;

import static dev.daybreak.app.web.editor.QueryPage.COMPLETE;
import static dev.daybreak.app.web.editor.QueryPage.RUN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.app.Cli;
import dev.daybreak.app.web.Browser;
import dev.daybreak.app.web.Served;
import dev.daybreak.app.web.page.Links;
import dev.daybreak.engine.Costly;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.ZipFile;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

@Costly
class EditorTest {
    private static final String MARKUP = "</textarea><img src=x>";
    private static final String ENDLESS = """
            WITH n AS (SELECT explode(sequence(1, 5000)) AS i)
            SELECT /*+ MAPJOIN(b, c) */ max(sin(a.i + b.i * c.i)) FROM n a CROSS JOIN n b CROSS JOIN n c""";

    @TempDir
    static Path directory;

    static Served served;

    @BeforeAll
    static void serve() {
        Clock clock =
                Clock.offset(Clock.systemUTC(), Duration.between(Instant.now(), Instant.parse("2022-11-04T03:00:00Z")));
        served = new Served(new Cli(directory, clock)
                .withSharedState()
                .configure("project: shop\ntimezone: UTC\nquery: {rows: 20, download_rows: 30}")
                .write("tasks/fill.sql", """
                        CREATE TABLE IF NOT EXISTS orders (
                            price BIGINT COMMENT 'In cents', `order` STRING COMMENT '<b>Its code</b>', `unit price` DOUBLE);
                        CREATE TABLE IF NOT EXISTS 订单明细 (商品 STRING, amount BIGINT COMMENT '销售金额');
                        INSERT OVERWRITE TABLE orders SELECT 9007199254740993, '茶', 0.5;
                        """));
        served.awaitState("fill", "20221103", "SUCCEEDED");
    }

    @AfterAll
    static void stop() {
        served.close();
    }

    @Test
    void withoutJavaScriptTheFormHoldsTheSqlAsTextAndDownloads() {
        String sql = "SELECT '" + MARKUP + "' AS 名";
        Document page = served.get(Links.with("/query?bizdate=20221001", "sql", sql))
                .is(200)
                .html();

        assertThat(page.select("form[action=/query/download] [name=sql]").val()).isEqualTo(sql);
        assertThat(page.select("[name=bizdate]").val()).isEqualTo("2022-10-01");
        assertThat(page.select("noscript").text()).contains("need JavaScript");
        assertThat(page.select("noscript [name=format]").eachAttr("value")).containsExactly("csv", "xlsx");
    }

    @Test
    void aLongAddressLeadsThroughSigningIn() {
        String address = Links.with("/query", "sql", "SELECT '" + "茶".repeat(400) + "'");
        String next =
                served.ask("GET", address).is(401).html().select("[name=next]").val();
        String form = Links.with("?token=" + served.readerToken(), "next", next).substring(1);

        assertThat(served.post("/login", form, "Content-Type", "application/x-www-form-urlencoded")
                        .is(303)
                        .header("Location"))
                .isEqualTo(address);
    }

    @Test
    void theLibrariesCarryTheirLicencesAndAreSentOnce() {
        Served.Reply script = served.get("/query/libraries.js").is(200);
        assertThat(script.body()).contains("/*! codemirror\nMIT License", "/*! uplot\nThe MIT License");

        served.ask(
                        "GET",
                        "/query/libraries.js",
                        "Authorization",
                        "Bearer " + served.readerToken(),
                        "If-None-Match",
                        script.header("ETag"))
                .is(304);
    }

    @Test
    void anAnalystWritesRunsChartsAndDownloads(@TempDir Path downloads) throws IOException {
        try (Browser browser = Browser.shared(served)) {
            browser.follow("Query");
            QueryPage page = new QueryPage(browser).ready();
            colours(page);
            completes(page);
            marksFaults(page);
            showsValuesAsTheyAre(page);
            charts(page);
            browser.resize(390, 800);
            browser.eventually(() -> assertThat(browser.overflow()).isZero());
            browser.resize(1280, 900);
            downloads(page, downloads);
            cancels(page);
            assertThat(queries().findValuesAsText("actor")).containsOnly("web");
            assertThat(page.complaintsBeyond("400")).isEmpty();
        }
    }

    @Test
    void aSharedLinkOpensForAReaderAfterSigningInAndNothingTypedIsLost() {
        // Random characters do not compress, so this is more than a header may hold.
        String sql = "SELECT '${bizdate}' AS shared -- "
                + new Random(1)
                        .ints(4_000, 0x4E00, 0x9FA5)
                        .mapToObj(Character::toString)
                        .collect(joining());
        try (Browser browser = Browser.shared(served)) {
            browser.driver().get(served.url() + "/query?sql=SELECT+1&bizdate=20221001");
            QueryPage page = new QueryPage(browser).ready();
            page.holds("SELECT 1");
            page.paste(sql);
            browser.click("#share");
            browser.eventually(
                    () -> assertThat(browser.driver().getCurrentUrl()).contains("#"));
            String link = browser.driver().getCurrentUrl();
            assertThat(link).hasSizeGreaterThan(8_192).matches("\\Q" + served.url() + "\\E/query#q=[\\w-]+");

            page.script("sessionStorage.clear()");
            browser.forgetCookies();
            browser.driver().navigate().refresh();
            browser.type("[name=token]", served.readerToken() + Keys.ENTER);
            page.ready().holds(sql);
            assertThat(browser.find("#progress").getText()).isEmpty();
            assertThat(queries().findValuesAsText("sql")).doesNotContain(sql);

            page.press(Keys.ENTER, "LIMIT 1");
            browser.forgetCookies();
            page.press(RUN);
            browser.follow("Sign in again");
            browser.type("[name=token]", served.readerToken() + Keys.ENTER);
            page.ready().holds(sql + "\nLIMIT 1");
            page.press(RUN);
            page.shows("#rows td", "20221001");

            browser.driver().get(link.substring(0, link.length() - 6));
            browser.sees("#notice", "has been cut short");
            page.holds(sql + "\nLIMIT 1");
            assertThat(page.complaintsBeyond("401")).isEmpty();
        }
    }

    private static void colours(QueryPage page) {
        page.paste("select `from`, \"a\\\"--\", 'it\\'s ${bizdate}', r'(\\)', t.end, sum(1) -- 'no\n/* x */");
        page.shows(".cm-keyword", "select");
        page.shows(".cm-string", "\"a\\\"--\"", "'it\\'s ", "'", "r'(\\)'");
        page.shows(".cm-variable, .cm-builtin, .cm-comment", "${bizdate}", "sum", "-- 'no", "/* x */");
    }

    private static void completes(QueryPage page) {
        page.paste("");
        page.press("SELECT b", Keys.ENTER, "FROM ord", Keys.ENTER, " o", Keys.ENTER, "WHERE o.");
        page.shows(".CodeMirror-hint", "priceBIGINTIn cents", "`order`STRING<b>Its code</b>", "`unit price`DOUBLE");
        page.press("un", Keys.TAB);
        page.holds("SELECT b\nFROM orders o\nWHERE o.`unit price`");
        page.press(" IS NULL OR", Keys.ENTER);
        page.holds("SELECT b\nFROM orders o\nWHERE o.`unit price` IS NULL OR\n");

        page.paste("SELECT");
        page.browser().click("#tables summary");
        page.browser().click("#tables li:last-child button");
        page.holds("SELECT `unit price`");

        page.paste("SELECT * FROM ");
        page.compose("ord");
        page.holds("SELECT * FROM ord");
        page.shows(".CodeMirror-hint");
        page.choose("订单");
        page.shows(".CodeMirror-hint", "订单明细");

        Map.of(
                        "SELECT 金额| FROM orders, 订单明细", List.of("amount"),
                        "SELECT `unit p| , 1\nFROM orders", List.of("`unit price`"),
                        "SELECT t.| FROM 订单明细 t UNION ALL SELECT 1 FROM orders t", List.of("商品", "amount"),
                        "WITH w AS (SELECT d.*, sum(1) n FROM 订单明细 d) SELECT w.| FROM w", List.of("商品", "amount", "n"),
                        "SELECT 1 FROM 订单明细 a WHERE EXISTS (SELECT a.|", List.of("商品", "amount"),
                        "SELECT 1 FROM 订单明细; SELECT amoun|", List.of(),
                        "SELECT 'pri|' FROM orders", List.of(),
                        "DESC 明细|", List.of("订单明细"),
                        "SELECT datedi|", List.of("datediff"))
                .forEach((text, offers) -> {
                    page.paste(text);
                    page.press(COMPLETE);
                    page.shows(".CodeMirror-hint b", offers.toArray(String[]::new));
                });

        page.press(Keys.ESCAPE, Keys.TAB);
        assertThat(page.script("return document.activeElement.closest('.CodeMirror')"))
                .isNull();
    }

    private static void marksFaults(QueryPage page) {
        page.paste("SELECT 1,\n\t'订单😀',\tprize FROM orders");
        page.shows(".CodeMirror .fault", "prize");
        page.browser().sees("#fault", "Line 2");

        page.run("not this\n'😀'; |  SELECT '😀', nope FROM orders|; nor this");
        page.shows(".CodeMirror .fault", "nope");

        page.run("SELECT ';😀'; @v := SELECT 1 AS one\n; SELECT first; SELECT| one, two FROM @v； SELECT last");
        page.shows(".CodeMirror .fault", "two");

        page.run("USE another; SELECT| price FROM orders; SET odps.sql.timezone=UTC");
        page.shows(".CodeMirror .fault", "USE");
    }

    private static void showsValuesAsTheyAre(QueryPage page) {
        page.run(
                "SELECT price, 'NULL' a, CAST(NULL AS STRING) b, '' c, '%s' d, 12345678901234567.890BD e FROM orders; SET a=1"
                        .formatted(MARKUP));
        page.shows("#rows td", "9007199254740993", "NULL", "NULL", "", MARKUP, "12345678901234567.89");
        page.shows("#rows td.number", "9007199254740993", "12345678901234567.89");
        page.shows("#rows td:nth-child(3) .absent, #rows td:nth-child(4) .blank", "NULL", "");
        page.shows("#rows td:nth-child(2) .absent, .CodeMirror .fault");
        assertThat(page.texts("#rows small")).startsWith("BIGINT", "STRING");
    }

    private static void charts(QueryPage page) {
        page.run("""
                SELECT i, to_char(dateadd(DATETIME '2020-01-01 00:00:00', i, 'dd'), 'yyyymmdd') ds, nullif(i, 2) 销量
                FROM (SELECT explode(sequence(1, 21)) AS i) t ORDER BY i""");
        page.browser().sees("#cut", "more than the 20 rows");
        page.browser().click("#show-chart");
        assertThat(page.browser().find("#plot").getAttribute("aria-label")).startsWith("A line chart of 销量 by ds");
        page.shows(
                "#chart-notes",
                "Only the first 20 rows are drawn; the query has more. Not drawn: 1 row where 销量 is NULL.");
        page.script("""
                const area = document.querySelector(".u-over"), { right, top } = area.getBoundingClientRect();
                for (const type of ["mouseenter", "mousemove"]) {
                  area.dispatchEvent(new MouseEvent(type, { clientX: right - 5, clientY: top + 5 }));
                }""");
        page.shows("#plot .u-value", "20200121", "20");
        page.browser().type("#chart-kind", "Bars");
        page.browser()
                .eventually(() -> assertThat(page.script("""
                const canvas = document.querySelector("#plot canvas");
                const middle = canvas.getContext("2d").getImageData(0, canvas.height / 2, canvas.width, 1).data;
                const ink = from => middle.slice(middle.length * from, middle.length * (from + 0.5)).reduce((a, b) => a + b);
                return ink(0.5) > 2 * ink(0)"""))
                        .as("the bars rise to the right")
                        .isEqualTo(true));
    }

    private static void downloads(QueryPage page, Path folder) throws IOException {
        Browser browser = page.browser();
        browser.driver()
                .executeCdpCommand(
                        "Browser.setDownloadBehavior", Map.of("behavior", "allow", "downloadPath", folder.toString()));
        page.paste("SELECT 'another query'");
        browser.sees("#earlier", "Edited since this ran");

        browser.click("[data-format=csv]");
        browser.eventually(() -> assertThat(folder.resolve("query.csv")).isNotEmptyFile());
        assertThat(Files.readAllLines(folder.resolve("query.csv"))).hasSize(22).endsWith("21,20200122,21");
        browser.click("[data-format=xlsx]");
        browser.eventually(() -> assertThat(folder.resolve("query.xlsx")).isNotEmptyFile());
        try (var workbook = new ZipFile(folder.resolve("query.xlsx").toFile())) {
            assertThat(workbook.getInputStream(workbook.getEntry("xl/worksheets/sheet1.xml")))
                    .asString(UTF_8)
                    .contains("销量", "20200122");
        }

        // The rows that are shown are few enough, but all of them are too many.
        page.run("SELECT explode(sequence(1, 31)) AS i");
        page.shows("#rows th b", "i");
        browser.click("[data-format=csv]");
        browser.sees("#refusal", "Nothing was downloaded");
        page.holds("SELECT explode(sequence(1, 31)) AS i");
    }

    private static void cancels(QueryPage page) {
        Browser browser = page.browser();
        cancelledBy(page, "button", () -> browser.click("#cancel"));
        browser.sees("#progress", "Cancelled");
        assertThat(browser.find("#result").isDisplayed()).isFalse();

        cancelledBy(page, "next query", () -> page.run("SELECT 'newer'"));
        page.shows("#rows td, #fault", "", "newer");

        cancelledBy(page, "leaving", () -> browser.follow("Audit"));
    }

    private static void cancelledBy(QueryPage page, String name, Runnable action) {
        String sql = ENDLESS + " -- " + name;
        page.run(sql);
        page.browser()
                .eventually(() -> assertThat(queries().findValuesAsText("sql")).contains(sql));
        action.run();
        page.browser()
                .eventually(() -> assertThat(queries()
                                .valueStream()
                                .filter(entry -> entry.get("sql").asText().equals(sql)))
                        .singleElement()
                        .satisfies(entry ->
                                assertThat(entry.get("outcome").asText()).isEqualTo("CANCELLED")));
    }

    private static JsonNode queries() {
        return served.get("/api/v1/audit/queries").is(200).json().get("queries");
    }
}
