package dev.daybreak.app.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import dev.daybreak.app.web.Served.Reply;
import dev.daybreak.engine.Costly;
import dev.daybreak.engine.Slow;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** A project in which everything that can have a Chinese name has one. */
@Slow
@Costly
class ChineseNamesTest {
    private static final String REPORT = "日报（华东，华南）";

    @TempDir
    static Path directory;

    static Served served;

    @BeforeAll
    static void serve() {
        Cli cli = new Cli(directory, Shop.clock())
                .withSharedState()
                .configure("""
                        project: shop
                        timezone: UTC
                        baselines: [{name: 早报, tasks: ["%s"], by: "07:00"}]""".formatted(REPORT))
                .write("tasks/明细/订单.sql", """
                        --@owner=数据组
                        --@check=min(`金额`) > 0
                        CREATE TABLE IF NOT EXISTS `订单表` (`商品` STRING COMMENT '名称', `金额` BIGINT)
                        PARTITIONED BY (ds STRING, `地区` STRING);
                        INSERT OVERWRITE TABLE `订单表` PARTITION (ds = '${bizdate}', `地区` = '华东')
                        SELECT '茶叶', IF('${bizdate}' = '%s', -3, 3);
                        """.formatted(Shop.TODAY))
                .write("tasks/" + REPORT + ".sql", """
                        CREATE TABLE IF NOT EXISTS `销售汇总` (`总额` BIGINT) PARTITIONED BY (ds STRING);
                        INSERT OVERWRITE TABLE `销售汇总` PARTITION (ds = '${bizdate}')
                        SELECT sum(`金额`) FROM `订单表` WHERE ds = '${bizdate}';
                        """);
        cli.run("run", "--bizdate", "20221102").succeeded();
        served = new Served(cli);
        served.awaitState("订单", Shop.TODAY, "BLOCKED");
    }

    @AfterAll
    static void stop() {
        served.close();
    }

    /** It follows the links that the pages have, so a new page is covered without being named here. */
    @Test
    void everyLinkLeadsToAPageInWhichNoNameIsGarbled() {
        Set<String> kinds = new HashSet<>();
        Set<String> visited = new TreeSet<>();
        Deque<String> ahead = new ArrayDeque<>(List.of("/"));
        while (!ahead.isEmpty()) {
            String address = ahead.remove();
            // The arrows to other dates never end, so addresses that differ only in their numbers count as one.
            if (!kinds.add(URI.create(address).getSchemeSpecificPart().replaceAll("\\d+", "0"))) {
                continue;
            }
            Reply reply = served.ask("GET", address, "Authorization", "Bearer " + served.token());
            assertThat(reply.status()).as("%s: %s", address, reply.body()).isIn(200, 302, 303);
            assertThat(address).as("an escaped address").matches("\\p{Graph}+");
            assertThat(reply.body()).as(address).doesNotContain("\uFFFD", "??", "è®¢");
            assertThat(reply.html().text()).as(address).doesNotContain("%E8%AE%A2");
            visited.add(URI.create(address).getPath());
            reply.html().select("a[href^=/]").forEach(link -> ahead.add(link.attr("href")));
        }
        assertThat(visited).contains("/tasks/订单/20221103/approve", "/tasks/" + REPORT, "/tables/销售汇总", "/graph");
    }

    @Test
    void theyAreSearchedDrawnAndBackfilledInABrowser() {
        try (var browser = Browser.shared(served)) {
            browser.click("#search");
            browser.driver()
                    .executeCdpCommand(
                            "Input.imeSetComposition",
                            Map.of("text", "ri bao", "selectionStart", 6, "selectionEnd", 6));
            assertThat(browser.driver().getCurrentUrl()).doesNotContain("q=");
            browser.driver().executeCdpCommand("Input.insertText", Map.of("text", "日报"));
            browser.eventually(
                    () -> assertThat(browser.find(".grid tbody").getText()).isEqualTo(REPORT));

            browser.follow("Graph");
            browser.sees(".canvas", REPORT);
            assertThat(browser.driver().executeScript("""
                            return [...document.querySelectorAll('.canvas a')].map(box =>
                                box.querySelector('text').getBoundingClientRect().right
                                    < box.querySelector('rect').getBoundingClientRect().right)"""))
                    .as("whether each name ends inside its box")
                    .isEqualTo(List.of(true, true));

            browser.driver().get(served.url() + "/backfills/new?from=20221101&to=20221101");
            browser.type("[name=task]", "订单，" + REPORT + Keys.ENTER);
            browser.sees("#outline", "Would run 2 instances of 2 tasks");
            browser.type("[name=reason]", "补数据");
            browser.click("#confirm");
            served.awaitState(REPORT, "20221101", "SUCCEEDED");
            browser.follow("Audit");
            browser.sees("main", "补数据");
            assertThat(browser.complaints()).isEmpty();
        }
    }
}
