package dev.daybreak.app.dates;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A late run reads what its daily run would have read. */
class AsOfItsDateTest {
    private Days days;

    @BeforeEach
    void open(@TempDir Path directory) {
        days = Days.in(directory);
    }

    @Test
    void maxPtAndOpenEndedReadsPassOverLaterDates() {
        days.dated("latest", "n FROM src WHERE ds = MAX_PT('src')")
                .dated("newest", "n FROM src WHERE ds = (SELECT max(ds) FROM src)")
                .dated("since", "sum(n) FROM src WHERE ds >= '${yyyymmdd-1}'")
                .backfill("", 1, 3);

        days.run("latest newest since", 1).succeeded();
        assertThat(List.of(days.numbers("latest"), days.numbers("newest"), days.numbers("since")))
                .containsExactly("1 2 3", "1 2 3", "1 3 5");

        days.run("latest --max-pt latest", 1).succeeded();
        assertThat(days.numbers("latest")).isEqualTo("3 2 3");
    }

    @Test
    void maxPtTakesAPastDayThatWasWrittenByHandAndRefusesAVersionThatCameLater() {
        days.type(
                        "sql 'CREATE TABLE price (n BIGINT) PARTITIONED BY (ds STRING); INSERT INTO price PARTITION (ds) VALUES (7, \"v1\")'")
                .succeeded();
        days.dated("reader", "n FROM price WHERE ds = MAX_PT('price')");

        Cli.Result refused = days.run("reader", 2).exited(1);
        assertThat(days.status("reader", 2).get("reason").asText())
                .contains("MAX_PT finds no partition of price", "--max-pt latest");
        days.follow(refused, "Take the newest").succeeded();
        assertThat(days.numbers("reader")).isEqualTo("7");

        days.type("sql 'INSERT INTO price PARTITION (ds) VALUES (1, \"20221001\"), (3, \"20221003\")'")
                .succeeded();
        days.run("reader", 2).succeeded();
        assertThat(days.numbers("reader")).isEqualTo("1");
    }

    @Test
    void maxPtOfItsOwnTablePassesOverItsOwnEarlierOutput() {
        days.dated("count_up", "n + 1 FROM count_up WHERE ds = MAX_PT('count_up')");
        days.type(
                        "sql 'CREATE TABLE count_up (n BIGINT) PARTITIONED BY (ds STRING); INSERT INTO count_up PARTITION (ds) VALUES (0, \"20220930\")'")
                .succeeded();

        days.backfill("count_up", 1, 3).backfill("count_up", 2, 3);

        assertThat(days.numbers("count_up")).isEqualTo("0 1 2 3");
    }

    @Test
    void theClockIsRealOnTimeScheduledWhenLateAndTheSameInEveryRerun() {
        days.dated("age", "datediff(getdate(), DATETIME '2022-10-01 00:00:00', 'hh')", "--@schedule=daily 02:00")
                .backfill("age", 1, 2);
        days.type("run age").succeeded();
        assertThat(days.numbers("age")).isEqualTo("26 50 228");

        days.clock().advance(Duration.ofDays(2));
        days.run("age", 9).succeeded();
        assertThat(days.type("logs age --bizdate 20221009").out()).contains("clock: 2022-10-10 12:00:00");
        days.run("age --clock real", 1).succeeded();

        assertThat(days.numbers("age")).isEqualTo("276 50 228");
    }

    @Test
    void aReaderOfATableThatIsOverwrittenDailyGetsItsOwnDatesVersionOrTheCommandThatBringsIt() {
        days.undated("today", "n FROM src WHERE ds = '${bizdate}'")
                .dated("reader", "n FROM today")
                .backfill("", 1, 3);

        days.run("reader", 1).succeeded();
        assertThat(days.numbers("reader")).isEqualTo("1 2 3");

        days.expireVersions();
        days.dated("reader", "n * 10 FROM today");
        Cli.Result refused = days.run("reader", 1).exited(1);
        assertThat(refused.out()).contains("the version that belongs to this date is no longer kept", "--upstream");
        assertThat(days.status("reader", 1).get("state").asText())
                .as("its earlier success stands")
                .isEqualTo("SUCCEEDED");
        days.follow(refused, "Compute that version too").succeeded();
        assertThat(List.of(days.numbers("reader"), days.numbers("today"))).containsExactly("10 2 3", "3");

        days.type("backfill --from 20221001 --to 20221003 --resume --outdated").succeeded();
        assertThat(days.numbers("reader")).isEqualTo("10 20 30");
    }

    @Test
    void aStaticDimensionServesAnyDateAndItsNewVersionReachesTheSameBackfill() {
        days.undated("dim", "100")
                .dated("reader", "s.n + d.n FROM src s CROSS JOIN dim d WHERE s.ds = '${bizdate}'")
                .backfill("src", 1, 3)
                .backfill("dim", 3, 3);
        days.expireVersions();

        days.backfill("reader", 1, 3);
        assertThat(days.numbers("reader")).isEqualTo("101 102 103");

        days.undated("dim", "200").backfill("", 1, 3);
        assertThat(days.numbers("reader")).isEqualTo("201 202 203");
    }

    @Test
    void aTableThatEachRunBuildsAnewIsReadWithTheColumnsThatItHad() {
        days.task(
                        "stage",
                        "DROP TABLE IF EXISTS stage; CREATE TABLE stage AS SELECT n FROM src WHERE ds = '${bizdate}';")
                .dated("reader", "n FROM stage")
                .backfill("", 1, 2);
        days.task(
                        "stage",
                        "DROP TABLE IF EXISTS stage; CREATE TABLE stage AS SELECT 'new' AS note, n FROM src WHERE ds = '${bizdate}';")
                .backfill("", 3, 3);

        days.run("reader", 1).succeeded();

        assertThat(days.numbers("reader")).isEqualTo("1 2 3");
    }

    @Test
    void aPartitionThatALaterRunHasDroppedIsStillThereForItsDate() {
        days.task(
                        "recent",
                        "CREATE TABLE IF NOT EXISTS recent (n BIGINT) PARTITIONED BY (ds STRING);",
                        "INSERT OVERWRITE TABLE recent PARTITION (ds = '${bizdate}') SELECT " + Days.DAY_NUMBER + ";",
                        "ALTER TABLE recent DROP IF EXISTS PARTITION (ds = '${yyyymmdd-2}');")
                .dated("reader", "sum(n) FROM recent WHERE ds >= '${yyyymmdd-1}' AND ds <= '${bizdate}'")
                .backfill("", 1, 4);

        days.backfill("reader", 1, 3);

        assertThat(days.numbers("reader")).isEqualTo("1 3 5 7");
    }

    @Test
    void anHourSeesNoLaterHourOfItsDay() {
        days.task(
                        "hours",
                        "--@schedule=cron 0 0 1,2,3 * * ?",
                        "CREATE TABLE IF NOT EXISTS hours (n BIGINT) PARTITIONED BY (ds STRING, hh STRING);",
                        "INSERT OVERWRITE TABLE hours PARTITION (ds = '${bizdate}', hh = '$[hh24]') SELECT $[hh24];")
                .partitioned(
                        "so_far",
                        "${bizdate}$[hh24]",
                        "sum(n) FROM hours WHERE ds = '${bizdate}'",
                        "--@schedule=cron 0 0 1,2,3 * * ?")
                .backfill("", 1, 1);

        assertThat(days.run("so_far --at 02:00", 1).succeeded().out()).contains("1 succeeded");

        assertThat(days.numbers("so_far")).isEqualTo("1 3 6");
    }
}
