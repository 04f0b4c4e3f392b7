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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nothing publishes over a hole, and ordinary work meets none. */
class WholeInputsTest {
    private static final String WEEK = "sum(n) FROM src WHERE ds BETWEEN '${yyyymmdd-6}' AND '${bizdate}'";

    private Days days;

    @BeforeEach
    void open(@TempDir Path directory) {
        days = Days.in(directory);
    }

    @Test
    void givingUpOnSomeHoursLeavesTheDaysOtherHoursAlone() {
        days.partitioned("hours", "${cyctime}", "1", "--@schedule=cron 0 0 0,6,18 * * ?")
                .dated("noon", "count(*) FROM hours", "--@schedule=cron 0 0 7,19 * * ?");

        Cli.Result refused = days.run("noon --at 07:00", 1).exited(1);
        assertThat(refused.out())
                .contains("mark-success hours --bizdate 20221001 --at ")
                .doesNotContain("18:00");
        days.follow(refused, "Declare that there is no data").succeeded();
        days.run("noon --at 07:00", 1).succeeded();
        days.run("noon --at 19:00", 1).exited(1);
    }

    @Test
    void aWindowWaitsForABlockedDayAndNamesIt() {
        days.dated("src", "if('${bizdate}' = '20221002', -1, 10)", "--@check=min(n) > 0")
                .dated("week", WEEK);

        Cli.Result held = days.type("backfill --from 20221001 --to 20221003").exited(1);

        assertThat(days.numbers("week")).isEqualTo("10");
        assertThat(held.out()).contains("NOT RUN week 20221003: src is incomplete: src 20221002 is blocked");
        assertThat(days.status("week", 3).get("reason").asText())
                .startsWith("waiting for src 20221002, which is blocked");
        assertThat(days.status("week", 3).get("attempts").asInt()).isZero();
        assertThat(days.alerts()).as("the block has its own alert").doesNotContain("MISSING_INPUT");

        days.dated("src", "10").follow(held, "Fill the hole and go on").succeeded();
        assertThat(days.numbers("week")).isEqualTo("10 20 30");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        part BETWEEN '${yyyymmdd-6}' AND '${bizdate}'        | 1 | 10
        part LIKE '${yyyymm}%'                               | 1 | 10
        created >= to_date('${yyyymmdd-6}', 'yyyymmdd')      | 1 | 10
        datediff(getdate(), created, 'dd') <= 7              | 1 | 10
        part >= '${yyyymmdd-1}'                              | 0 | 7
        part = '${bizdate}'                                  | 0 | 4
        n > 0                                                | 0 | 8
        """)
    void aWindowOverALogWaitsForADateThatNeverRan(String filter, int exitCode, String sum) {
        days.task(
                        "log",
                        "CREATE TABLE IF NOT EXISTS log (n BIGINT, part STRING, created DATETIME);",
                        "INSERT INTO log SELECT " + Days.DAY_NUMBER
                                + ", '${bizdate}', to_date('${bizdate}', 'yyyymmdd');")
                .backfill("log", 1, 1)
                .backfill("log", 3, 4)
                .dated("week", "sum(n) FROM log WHERE " + filter);

        Cli.Result first = days.run("week", 4).exited(exitCode);

        if (exitCode != 0) {
            assertThat(first.out()).contains("log is incomplete: log 20221002 never ran");
            days.follow(first, "Fill the hole").succeeded();
        }
        assertThat(days.cli().rows("SELECT n FROM week WHERE ds = '20221004'")).containsExactly(sum);
    }

    @Test
    void aChildWhoseParentNeverRanDoesNotStart() {
        days.dated("child", "count(*) FROM src WHERE ds = '${bizdate}'")
                .task("gate", "--@extra_input=src", "SELECT 1;");
        assertThat(days.run("child --dry-run", 1).succeeded().out())
                .contains("child 20221001 would not start, because src is incomplete: src 20221001 never ran");

        Cli.Result first = days.run("child gate", 1).exited(1);
        assertThat(first.out()).contains("NOT RUN child 20221001", "NOT RUN gate 20221001");
        days.follow(first, "Run what it needs too").succeeded();

        Cli.Result second = days.run("child", 2).exited(1);
        days.follow(second, "Publish without it").succeeded();
        assertThat(days.numbers("child")).isEqualTo("1 0");
        days.run("src", 2).succeeded();
        assertThat(days.status("child", 2).get("stale").asBoolean())
                .as("once the hole is filled")
                .isTrue();

        days.follow(days.run("child", 3).exited(1), "Declare that there is no data")
                .succeeded();
        days.run("child", 3).succeeded();
        days.dated("child", "count(*) FROM src WHERE ds = '${bizdate}'", "--@allow=MISSING_INPUT")
                .run("child", 4)
                .succeeded();
        assertThat(days.numbers("child")).isEqualTo("1 0 0 0");
    }

    @Test
    void aTableThatAddsToItsOwnPastNamesTheDayThatIsMissing() {
        days.dated("streak", "coalesce(max(n), 0) + 1 FROM streak WHERE ds = '${yyyymmdd-1}'")
                .backfill("streak", 1, 3);

        Cli.Result refused = days.run("streak", 5).exited(1);
        assertThat(refused.out()).contains("streak 20221004 never ran");
        days.follow(refused, "Fill the hole and go on").succeeded();

        assertThat(days.numbers("streak")).isEqualTo("1 2 3 4 5");
    }

    @Test
    void aZipperTableNamesTheDayThatIsMissingAndReplaysAfterARerun() {
        days.task(
                        "zipper",
                        "CREATE TABLE IF NOT EXISTS zipper (n BIGINT) PARTITIONED BY (ds STRING);",
                        "INSERT OVERWRITE TABLE zipper PARTITION (ds)",
                        "SELECT n, '${yyyymmdd-1}' FROM zipper WHERE ds = '99991231' UNION ALL",
                        "SELECT n, '99991231' FROM src WHERE ds = '${bizdate}';")
                .backfill("", 1, 3);

        days.dated("src", "20").run("", 2).succeeded();
        assertThat(days.numbers("zipper")).isEqualTo("1 20 3");

        assertThat(days.run("", 5).exited(1).out()).contains("zipper 20221004 never ran");
    }

    @Test
    void aLaterHourMakesNoEarlierHourStale() {
        days.task(
                        "hours",
                        "--@schedule=cron 0 0 0,1 * * ?",
                        "CREATE TABLE IF NOT EXISTS hours (n BIGINT) PARTITIONED BY (ds STRING, hh STRING);",
                        "INSERT OVERWRITE TABLE hours PARTITION (ds = '${bizdate}', hh = '$[hh24]') SELECT 1;")
                .partitioned(
                        "so_far",
                        "${bizdate}$[hh24]",
                        "sum(n) FROM hours WHERE ds = '${bizdate}'",
                        "--@schedule=cron 0 0 0,1 * * ?");
        days.run("so_far --at 00:00 --upstream", 1).succeeded();

        days.run("hours --at 01:00", 1).succeeded();

        assertThat(days.status("so_far", 1).get("stale").asBoolean()).isFalse();
    }

    @Test
    void underServeAHoleIsTheRootCauseAlertsOnceAndIsLeftWhenFilled() {
        days.dated("week", WEEK)
                .dated("other", WEEK)
                .dated("report", "n FROM week WHERE ds = '${bizdate}'")
                .backfill("", 6, 7);
        days.cli().configure("baselines: [{name: evening, tasks: [report], by: '20:00'}]");

        try (Served served = new Served(days.cli())) {
            Served.until(() -> served.page("/").select(".cause .name").text().equals("2 tasks"));
            String reason = days.status("week", 9).get("reason").asText();
            assertThat(reason).startsWith("held up, because src is incomplete: src 20221008 never ran");
            assertThat(served.page("/").select(".cause .why").text())
                    .isEqualTo("src is incomplete: src 20221008 never ran");
            assertThat(served.page("/").select("h1, #baselines .badge").eachText())
                    .containsExactly(
                            "Today’s data is not ready: 2 tasks wait for the same missing data and hold up 1 instance.",
                            "At risk");
            assertThat(days.status("report", 9).get("reason").asText())
                    .isEqualTo("waiting for week 20221009, which is " + reason);
            assertThat(days.alerts())
                    .containsOnlyOnce("\"MISSING_INPUT\"")
                    .contains("src is incomplete: src 20221008 never ran");

            days.run("src", 8).succeeded();
            served.awaitState("report", "20221009", "SUCCEEDED");
        }
        assertThat(days.numbers("report")).isEqualTo("6 13 30");
    }

    @Test
    void timesThatCatchUpLeftOutAreNoHoles() {
        days.cli().configure("catch_up: latest");
        days.dated("week", WEEK);
        for (String bizdate : List.of("20221009", "20221012")) {
            try (Served served = new Served(days.cli())) {
                served.awaitState("week", bizdate, "SUCCEEDED");
            }
            days.clock().advance(Duration.ofDays(3));
        }
        assertThat(days.numbers("week")).isEqualTo("9 21");
    }

    @Test
    void housekeepingKeepsWhatTheNextRunReadsAndARerunOfWhatIsGoneIsRefused() {
        days.task(
                        "src",
                        "CREATE TABLE IF NOT EXISTS src (n BIGINT) PARTITIONED BY (ds STRING) LIFECYCLE 1;",
                        "INSERT OVERWRITE TABLE src PARTITION (ds = '${bizdate}') SELECT " + Days.DAY_NUMBER + ";")
                .dated("pair", "sum(n) FROM src WHERE ds IN ('${yyyymmdd-1}', '${bizdate}')")
                .backfill("", 1, 3);

        days.expireVersions();
        assertThat(days.numbers("src")).isEqualTo("3");
        days.run("", 4).succeeded();

        Cli.Result refused = days.run("pair", 2).exited(1);
        assertThat(refused.out()).contains("LIFECYCLE has removed src/ds=20221001");
        assertThat(days.numbers("pair")).isEqualTo("1 3 5 7");
        days.follow(refused, "Compute it again").succeeded();
        days.follow(refused, "Then run this again").succeeded();
        assertThat(days.numbers("pair")).isEqualTo("1 3 5 7");
    }

    @Test
    void aMissingDayIsFoundBehindDynamicPartitionsAndAMissingHourBehindTheOthers() {
        days.task(
                        "dynamic",
                        "CREATE TABLE IF NOT EXISTS dynamic (n BIGINT) PARTITIONED BY (ds STRING);",
                        "INSERT OVERWRITE TABLE dynamic PARTITION (ds) SELECT 1, '${yyyy-mm-dd}';")
                .dated("by_day", "sum(n) FROM dynamic WHERE ds BETWEEN '${yyyy-mm-dd-1}' AND '${yyyy-mm-dd}'")
                .task(
                        "hours",
                        "--@schedule=cron 0 0 6,18 * * ?",
                        "CREATE TABLE IF NOT EXISTS hours (n BIGINT) PARTITIONED BY (ds STRING);",
                        "INSERT INTO hours PARTITION (ds = '${bizdate}') SELECT 1;")
                .dated("by_hour", "sum(n) FROM hours WHERE ds = '${bizdate}'")
                .backfill("", 1, 1);
        days.run("hours --at 06:00", 2).succeeded();

        assertThat(days.run("by_day --upstream", 3).exited(1).out()).contains("dynamic 20221002 never ran");
        assertThat(days.run("by_hour", 2).exited(1).out()).contains("hours 20221002 18:00 never ran");
        days.run("by_day --upstream", 4).succeeded();
    }

    @Test
    void aWeeklyParentANewTaskAndAStrayOldRunNeedNoFlag() {
        days.dated("weekly", "7", "--@schedule=weekly mon")
                .dated("sums", "coalesce(sum(n), 0) FROM weekly WHERE ds BETWEEN '${yyyymmdd-6}' AND '${bizdate}'")
                .backfill("", 1, 4);
        days.type("run src --bizdate 20220928").succeeded();

        days.dated("week", WEEK).backfill("week", 1, 4);

        assertThat(List.of(days.numbers("sums"), days.numbers("week"))).containsExactly("0 7 7 7", "29 31 34 38");
    }

    @Test
    void whatReadsAStaleInstanceIsStaleToo() {
        days.dated("child", "n FROM src WHERE ds = '${bizdate}'")
                .dated("grandchild", "n FROM child WHERE ds = '${bizdate}'")
                .backfill("", 1, 1);
        days.dated("src", "5").run("src", 1).succeeded();

        days.run("grandchild", 1).succeeded();

        assertThat(days.status("grandchild", 1).get("reason").asText())
                .isEqualTo("stale: it read the output of child 20221001, which is stale");
    }
}
