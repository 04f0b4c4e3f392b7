package dev.daybreak.app.web;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import dev.daybreak.app.web.page.Links;
import dev.daybreak.engine.warehouse.TestClock;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/**
 * A served project in which each task runs into one kind of trouble. It is noon on 18 October 2022, and nothing is due
 * before the night, so only what a test asks for runs.
 */
record Troubles(Cli cli, Served served) implements AutoCloseable {
    /** A task whose name has all that an address must escape. */
    static final String FEED = "订单 #1&+%";

    static final String SECRET = "hunter2-hunter2";
    private static final String DAY = "CAST(substr('${bizdate}', 7) AS BIGINT)";
    private static final String TOTAL = "(SELECT coalesce(sum(n), 0) FROM %s) + " + DAY;

    static Troubles in(Path directory) {
        var clock = new TestClock(Instant.parse("2022-10-10T12:00:00Z"));
        Cli cli = new Cli(directory, clock)
                .withSharedState()
                .configure("timezone: UTC\nparams: {rate: 1}")
                .configure("connections: {bi: {url: 'jdbc:postgresql://127.0.0.1:1/bi', user: bi, password: %s}}"
                        .formatted(SECRET))
                .write("users.csv", "n\n1\n")
                .write("ddl/one.sql", "CREATE VIEW one AS SELECT 1 AS n;");
        Map.ofEntries(
                        entry(FEED, dated("`订单`", DAY)),
                        entry("week", dated("week", "sum(n) FROM `订单` WHERE ds >= '${yyyymmdd-2}'")),
                        entry("gappy", dated("gappy", DAY)),
                        entry(
                                "waived",
                                dated(
                                        "waived",
                                        "sum(n) FROM gappy WHERE ds BETWEEN '${yyyymmdd-3}' AND '${yyyymmdd-1}'")),
                        entry("parent", dated("parent", DAY)),
                        entry("child", dated("child", "n FROM parent WHERE ds = '${bizdate}'")),
                        entry(
                                "twice",
                                "--@schedule=cron 0 0 0,20 * * ?\n"
                                        + dated(
                                                "twice",
                                                "count(*) + length('${word}') FROM parent WHERE ds = '${bizdate}'")
                                        + "\n--@param=word=a"),
                        entry("brief", dated("brief", DAY).replaceFirst(";", " LIFECYCLE 1;")),
                        entry("late", dated("late", "n FROM brief WHERE ds = '${bizdate}'")),
                        entry("today", undated("OVERWRITE TABLE", "today", DAY)),
                        entry("viewer", dated("viewer", "n FROM today")),
                        entry("total", undated("OVERWRITE TABLE", "total", TOTAL.formatted("total"))),
                        entry("edited", undated("OVERWRITE TABLE", "edited", TOTAL.formatted("edited"))),
                        entry("log", undated("INTO", "log", DAY)),
                        entry(
                                "users",
                                "CREATE TABLE IF NOT EXISTS users (n BIGINT) PARTITIONED BY (ds STRING);\n"
                                        + "LOAD OVERWRITE TABLE users PARTITION (ds = '${bizdate}') FROM LOCATION 'users.csv' STORED AS csv;"),
                        entry("latest", dated("latest", "n FROM price WHERE ds = MAX_PT('price')")),
                        entry("hidden", dated("hidden", "n FROM by_hand")),
                        entry("zeta", undated("OVERWRITE TABLE", "zeta", "1")),
                        entry("emptied", dated("emptied", "1 WHERE ${rate} = 1")),
                        entry("held", "--@check=max(n) < 5\n" + dated("held", "n FROM stock")),
                        entry(
                                "sent",
                                dated("sent", "1")
                                        + "\nUNLOAD FROM (SELECT 1 AS n) INTO LOCATION 'out/sent.csv' STORED AS csv;"),
                        entry("hurt", dated("hurt", "n FROM frail")),
                        entry("shaped", undated("OVERWRITE TABLE", "shaped", "1")),
                        entry("old", "-- It was " + SECRET + ".\n" + dated("old", "n * ${rate} FROM one")),
                        entry("careless", "SELECT length('" + SECRET + "');"),
                        entry("liar", "SELECT `x; to go on: daybreak sql 'drop table log;'`;"),
                        entry("raw", """
                                CREATE TABLE IF NOT EXISTS raw (`地区` STRING) PARTITIONED BY (ds STRING);
                                INSERT OVERWRITE TABLE raw PARTITION (ds = '${bizdate}')
                                SELECT IF(i % 2 = 0, '<b>东', '西') FROM (SELECT explode(sequence(1, 400)) AS i) t
                                WHERE i % 2 = 1 OR i <= 40 OR '${bizdate}' < '20221002';"""),
                        entry("sales", """
                                --@check=row_count change vs 1d block 10%
                                CREATE TABLE IF NOT EXISTS sales (`地区` STRING) PARTITIONED BY (ds STRING);
                                INSERT OVERWRITE TABLE sales PARTITION (ds = '${bizdate}')
                                SELECT `地区` FROM raw WHERE ds = '${bizdate}';"""))
                .forEach((task, script) -> cli.write(
                        "tasks/" + task + ".sql",
                        (script.contains("@schedule") ? "" : "--@schedule=daily 23:00\n") + script));
        backfill(cli, "brief", "late", "today", "viewer", "total");
        clock.advance(Duration.ofDays(8));
        cli.run("clean").succeeded();
        backfill(cli, "edited", "log");
        cli.run("sql", """
                        INSERT INTO edited VALUES (100); UPDATE log SET n = 20 WHERE n = 2;
                        CREATE TABLE price (n BIGINT) PARTITIONED BY (ds STRING);
                        INSERT INTO price PARTITION (ds) VALUES (7, 'v1');
                        CREATE TABLE stock AS SELECT 9L AS n; CREATE TABLE frail AS SELECT 1L AS n;
                        CREATE TABLE zeta (n BIGINT); CREATE VIEW by_hand AS SELECT * FROM zeta;""").succeeded();
        cli.run(
                        "run",
                        FEED,
                        "gappy",
                        "parent",
                        "users",
                        "emptied",
                        "shaped",
                        "old",
                        "raw",
                        "sales",
                        "--bizdate",
                        "20221001")
                .succeeded();
        cli.write("ddl/one.sql", "CREATE VIEW one AS SELECT 2 AS n;")
                .write(
                        "tasks/old.sql",
                        cli.read("tasks/old.sql").replace("n * ", "10 * n * ").replace("It was", "Once"))
                .write(
                        "tasks/shaped.sql",
                        cli.read("tasks/shaped.sql").replace("(n BIGINT)", "(m BIGINT COMMENT 'it is; to x')"));
        return new Troubles(cli, new Served(cli));
    }

    private static String dated(String table, String select) {
        return """
                CREATE TABLE IF NOT EXISTS %1$s (n BIGINT) PARTITIONED BY (ds STRING);
                INSERT OVERWRITE TABLE %1$s PARTITION (ds = '${bizdate}') SELECT %2$s;""".formatted(table, select);
    }

    private static String undated(String how, String table, String select) {
        return "CREATE TABLE IF NOT EXISTS %2$s (n BIGINT); INSERT %1$s %2$s SELECT %3$s;"
                .formatted(how, table, select);
    }

    private static void backfill(Cli cli, String... tasks) {
        cli.run(Stream.concat(Stream.of("backfill", "--from", "20221001", "--to", "20221002"), Stream.of(tasks))
                        .toArray(String[]::new))
                .succeeded();
    }

    static String address(String task, int day) {
        return Links.day(task, LocalDate.of(2022, 10, day));
    }

    Document page(String task, int day) {
        return served.page(address(task, day));
    }

    /** Runs a task's day until that gets no further, and returns its page. */
    Document run(String task, int day, String options) {
        served.act(address(task, day) + "/rerun", "{" + options + "}").is(202);
        settle();
        return page(task, day);
    }

    Document run(String task, int day) {
        return run(task, day, "");
    }

    static Element remedy(Element page, String purpose) {
        return page.select(".remedies li").stream()
                .filter(item -> item.select("b").text().startsWith(purpose))
                .findFirst()
                .orElseThrow(() -> new AssertionError(
                        "no remedy " + purpose + " in " + page.select("main").text()));
    }

    /** Follows a remedy's button and confirms, once it is sure that both the remedy and the plan show the command. */
    void press(Element page, String purpose, String command) {
        Element remedy = remedy(page, purpose);
        assertThat(remedy.select(".command").text()).isEqualTo("daybreak " + command);
        String form = remedy.select("a.button").attr("href");
        Document question = served.page(form);
        assertThat(question.select("#confirm")).hasSize(1);
        if (command.matches("(run|backfill) .*")) {
            assertThat(question.select("#outline form > p .command").text()).isEqualTo("daybreak " + command);
        }
        confirm(form).is(303);
        settle();
    }

    Served.Reply confirm(String form) {
        return served.post(form, "", "Authorization", "Bearer " + served.token());
    }

    void settle() {
        Served.until(() -> !served.get("/api/v1/backfills?limit=3")
                .json()
                .findValuesAsText("state")
                .contains("ACTIVE"));
    }

    List<String> numbers(String table) {
        return cli.rows("SELECT n FROM " + table + " ORDER BY n");
    }

    @Override
    public void close() {
        served.close();
    }
}
