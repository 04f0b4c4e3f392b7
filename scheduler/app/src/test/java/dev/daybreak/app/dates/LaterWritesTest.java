package dev.daybreak.app.dates;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import dev.daybreak.app.web.Served;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An earlier instance never replaces what a later one has published. */
class LaterWritesTest {
    private static final String TOTAL = "(SELECT coalesce(sum(n), 0) FROM total) + n FROM src WHERE ds = '${bizdate}'";

    private Days days;

    @BeforeEach
    void open(@TempDir Path directory) {
        days = Days.in(directory);
    }

    @Test
    void anUndatedTableAMonthAWeekThatIsRestatedAndAFileAllStayWithTheLaterDate() {
        days.undated("today", "n FROM src WHERE ds = '${bizdate}'")
                .partitioned(
                        "month_sum", "${yyyymm}", "sum(n) FROM src WHERE ds BETWEEN '${yyyymm}01' AND '${bizdate}'")
                .task(
                        "restated",
                        "CREATE TABLE IF NOT EXISTS restated (n BIGINT) PARTITIONED BY (ds STRING);",
                        "INSERT OVERWRITE TABLE restated PARTITION (ds) SELECT n * 10 + " + Days.DAY_NUMBER
                                + ", ds FROM src WHERE ds BETWEEN '${yyyymmdd-6}' AND '${bizdate}';")
                .task("export", "UNLOAD FROM (SELECT n FROM src WHERE ds = '${bizdate}') INTO LOCATION 'out/now.csv';")
                .dated("reader", "n FROM today")
                .backfill("", 1, 3);
        days.dated("src", "100 + " + Days.DAY_NUMBER);

        days.run("", 1).succeeded();

        assertThat(List.of(
                        days.numbers("today"),
                        days.numbers("month_sum"),
                        days.numbers("restated"),
                        days.cli().read("out/now.csv")))
                .containsExactly("3", "6", "13 23 33", "n\n3\n");
        assertThat(days.numbers("reader")).as("its own descendant is served").isEqualTo("101 2 3");
        assertThat(days.status("today", 1).get("reason").asText()).isEqualTo("today keeps what today 20221003 wrote");
        assertThat(days.type("history today").out()).as("not even for a moment").containsOnlyOnce("20221001");

        days.type("backfill --from 20221001 --to 20221003 --resume").succeeded();
        assertThat(List.of(days.numbers("month_sum"), days.numbers("restated"))).containsExactly("106", "1013 23 33");
    }

    @Test
    void aRunningTotalRerunsFromTheVersionBeforeAndAnOlderDateReplaysTheLaterOnes() {
        days.undated("total", TOTAL).backfill("", 1, 3);

        days.run("total", 3).succeeded();
        assertThat(days.numbers("total")).isEqualTo("6");

        days.dated("src", "10").run("src", 2).succeeded();
        assertThat(days.run("total", 2).succeeded().out()).contains("2 succeeded");
        assertThat(days.numbers("total")).isEqualTo("14");

        days.expireVersions();
        Cli.Result refused = days.run("total", 3).exited(1);
        assertThat(days.numbers("total")).isEqualTo("14");
        days.follow(refused, "Compute it again from there").succeeded();
        assertThat(days.numbers("total")).isEqualTo("14");
    }

    @Test
    void aTotalWhoseSeedIsGoneCanBeBuiltFromNothing() {
        days.type("sql 'CREATE TABLE total (n BIGINT); INSERT INTO total VALUES (100)'")
                .succeeded();
        days.undated("total", TOTAL).backfill("", 1, 3).run("total", 1).succeeded();
        assertThat(days.numbers("total")).isEqualTo("106");
        days.expireVersions();

        Cli.Result refused = days.run("total", 2).exited(1);
        days.follow(refused, "Empty it").succeeded();
        days.follow(refused, "Then compute every date").succeeded();

        assertThat(days.numbers("total")).isEqualTo("6");
    }

    @Test
    void aMergeThatNoLongerChangesAnythingUndoesItsEarlierChange() {
        days.type("sql 'CREATE TABLE stock (n BIGINT, id BIGINT); INSERT INTO stock VALUES (100, 1)'")
                .succeeded();
        days.task(
                        "stock",
                        "MERGE INTO stock t USING (SELECT n FROM src WHERE ds = '${bizdate}' AND n > 0) s ON t.id = 1",
                        "WHEN MATCHED THEN UPDATE SET n = t.n + s.n;")
                .backfill("", 1, 3);

        days.dated("src", "0").run("", 2).succeeded();

        assertThat(days.numbers("stock")).isEqualTo("104");
    }

    @Test
    void aSecondTaskThatAddsToTheSameDayFollowsARerunOfTheFirst() {
        days.dated("shared", "1")
                .task("more", "--@extra_input=shared", "INSERT INTO shared PARTITION (ds = '${bizdate}') SELECT 2;")
                .backfill("", 1, 1);

        days.dated("shared", "5").run("shared", 1).succeeded();

        assertThat(days.cli().rows("SELECT n FROM shared")).containsExactlyInAnyOrder("5", "2");
    }

    @Test
    void aWiderTypeReachesThePartitionThatAnOlderDateLeavesAlone() {
        String script =
                "CREATE TABLE IF NOT EXISTS today (n %s); INSERT OVERWRITE TABLE today SELECT CAST(n AS INT) FROM src WHERE ds = '${bizdate}';";
        days.task("today", script.formatted("INT")).backfill("", 1, 3);

        days.task("today", script.formatted("BIGINT")).run("today", 1).succeeded();

        assertThat(days.numbers("today")).isEqualTo("3");
    }

    @Test
    void aSnapshotFillsAnEmptyPastAndIsThenKept() {
        String create = "CREATE TABLE IF NOT EXISTS %s (n BIGINT) PARTITIONED BY (ds STRING);";
        days.task(
                        "users",
                        create.formatted("users"),
                        "LOAD OVERWRITE TABLE users PARTITION (ds = '${bizdate}') FROM LOCATION 'users.csv';")
                .task(
                        "staged",
                        create.formatted("staged"),
                        "CREATE TABLE tmp_${bizdate} (n BIGINT); LOAD INTO tmp_${bizdate} FROM LOCATION 'users.csv';",
                        "INSERT OVERWRITE TABLE staged PARTITION (ds = '${bizdate}') SELECT n FROM tmp_${bizdate}; DROP TABLE tmp_${bizdate};")
                .dated("copied", "n FROM outside")
                .dated("reader", "n FROM users WHERE ds = '${bizdate}'");
        days.cli()
                .write("users.csv", "n\n1\n")
                .write(
                        "ddl/outside.sql",
                        "CREATE EXTERNAL TABLE outside (n BIGINT) STORED AS csv LOCATION 'users.csv';");
        assertThat(days.run("", 1).succeeded().err()).contains("users gets a snapshot of today for this past date");
        days.cli().write("users.csv", "n\n9\n");

        Cli.Result refused = days.run("users", 1).exited(1);
        days.run("reader --upstream", 1).succeeded();
        days.backfill("", 1, 1);
        assertThat(List.of(
                        days.numbers("users"), days.numbers("staged"), days.numbers("copied"), days.numbers("reader")))
                .containsOnly("1");
        assertThat(days.status("users", 1).get("attempts").asInt()).isOne();
        assertThat(days.alerts()).contains("its load names no date");

        days.follow(refused, "Replace it all the same").succeeded();
        assertThat(days.numbers("users")).isEqualTo("9");
    }

    @Test
    void aTimeThatHasNotComeIsRefusedAndNeverCountsAsLater() {
        days.undated("today", "n FROM src WHERE ds = '${bizdate}'")
                .dated("reader", "n FROM src WHERE ds = MAX_PT('src')")
                .backfill("", 8, 8);

        Cli.Result refused = days.run("", 30).exited(2);
        assertThat(days.numbers("src")).isEqualTo("8");
        days.follow(refused, "To run it all the same").succeeded();
        assertThat(days.status("src", 30).get("reason").asText()).isEqualTo("stale: it ran ahead of its time");

        assertThat(days.type("backfill --from 20221009 --to 20221012")
                        .succeeded()
                        .err())
                .contains("leaving out 9 instances");
        assertThat(List.of(days.numbers("today"), days.numbers("reader"))).containsExactly("9", "8 9 30");
    }

    @Test
    void daysThatRanUnderAClockThatWasAheadRunAgainFromTheRightStart() {
        days.undated("total", TOTAL);
        serveThrough("20221009");
        days.clock().advance(Duration.ofDays(3));
        serveThrough("20221012");
        assertThat(days.numbers("total")).isEqualTo("42");

        days.clock().advance(Duration.ofDays(-2));
        try (Served served = new Served(days.cli())) {
            Served.until(() -> days.numbers("total").equals("19"));
            assertThat(served.page("/alerts").text()).contains("the clock was ahead");
        }

        assertThat(days.status("total", 11).get("reason").asText()).startsWith("stale");
    }

    private void serveThrough(String bizdate) {
        try (Served served = new Served(days.cli())) {
            served.awaitState("total", bizdate, "SUCCEEDED");
        }
    }

    @Test
    void theHoursThatHaveNotComeAreLeftOutWithWhatNeedsThem() {
        days.partitioned("hours", "${bizdate}$[hh24]", "$[hh24]", "--@schedule=cron 0 0 6,18 * * ?")
                .dated("whole_day", "sum(n) FROM hours WHERE ds LIKE '${bizdate}%'");

        days.type("backfill --days 2").succeeded();

        assertThat(List.of(days.numbers("hours"), days.numbers("whole_day"))).containsExactly("6 18 6", "24");
    }
}
