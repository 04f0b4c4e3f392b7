package dev.daybreak.app.dates;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The ways in which people really write windows, zippers, snapshots and views all have one right answer too. */
class EverydayScriptsTest {
    private static final String TRANSACTIONAL = "(n BIGINT, d STRING) TBLPROPERTIES ('transactional' = 'true');";

    private Days days;

    @BeforeEach
    void open(@TempDir Path directory) {
        days = Days.in(directory);
    }

    @Test
    void aRerunOfAMonthToDateSeesNoLaterDay() {
        days.dated("by_like", "sum(n) FROM src WHERE ds LIKE '${yyyymm}%'")
                .dated("by_range", "sum(n) FROM src WHERE ds BETWEEN '${yyyymm}01' AND '${yyyymm}31'")
                .dated("by_function", "sum(n) FROM src WHERE datediff(getdate(), to_date(ds, 'yyyymmdd'), 'dd') < 7")
                .dated("tomorrow", "coalesce(sum(n), 0) FROM src WHERE ds = to_char(getdate(), 'yyyymmdd')")
                .backfill("src", 1, 3)
                .backfill("by_* tomorrow", 1, 3);

        assertThat(Stream.of("by_like", "by_range", "by_function").map(days::numbers))
                .containsOnly("1 3 6");
        assertThat(days.numbers("tomorrow"))
                .as("a later day that the script names")
                .isEqualTo("2 3 0");
    }

    @Test
    void aHoleIsFoundHoweverTheWindowIsSpelled() {
        List<String> windows = List.of(
                "datediff(to_date('${bizdate}', 'yyyymmdd'), to_date(ds, 'yyyymmdd'), 'dd') BETWEEN 0 AND 2",
                "ds >= to_char(dateadd(getdate(), -3, 'dd'), 'yyyymmdd')",
                "ds >= ${bizdate} - 4",
                "substr(ds, 1, 4) = '${yyyy}'");
        IntStream.range(0, windows.size())
                .forEach(i -> days.dated("window" + i, "sum(n) FROM src WHERE " + windows.get(i)));
        days.task(
                        "by_parts",
                        "CREATE TABLE IF NOT EXISTS by_parts (n BIGINT) PARTITIONED BY (y STRING, m STRING, d STRING);",
                        "INSERT OVERWRITE TABLE by_parts PARTITION (y = '${yyyy}', m = '${mm}', d = '${dd}') SELECT 1;")
                .dated("window4", "sum(n) FROM by_parts WHERE concat(y, m, d) >= '${yyyymmdd-2}'")
                .dated("window5", "sum(n) FROM by_parts WHERE y = '${yyyy}' AND m = '${mm}'")
                .backfill("src by_parts", 1, 1)
                .backfill("src by_parts", 3, 3);

        assertThat(IntStream.range(0, 6))
                .allSatisfy(i ->
                        assertThat(days.run("window" + i, 3).exited(1).out()).contains("20221002 never ran"));
    }

    @Test
    void aBlockedDayOutsideAComputedWindowHoldsNobodyUp() {
        days.dated("src", Days.DAY_NUMBER, "--@check=sum(n) != 2")
                .dated("latest", "sum(n) FROM src WHERE ds = to_char(dateadd(getdate(), -1, 'dd'), 'yyyymmdd')");

        days.type("backfill --from 20221001 --to 20221003").exited(1);

        assertThat(days.numbers("latest")).isEqualTo("1 3");
    }

    @Test
    void aZippersReaderCountsEachRowOnce() {
        days.task(
                        "zipper",
                        "CREATE TABLE IF NOT EXISTS zipper (n BIGINT, since STRING) PARTITIONED BY (till STRING);",
                        "INSERT OVERWRITE TABLE zipper PARTITION (till) SELECT n, since, '${yyyymmdd-1}' FROM zipper WHERE till = '99991231'",
                        "UNION ALL SELECT n, ds, '99991231' FROM src WHERE ds = '${bizdate}';")
                .dated("valid", "sum(n) FROM zipper WHERE since <= '${bizdate}' AND till >= '${bizdate}'")
                .backfill("", 1, 3)
                .backfill("valid", 1, 2);

        assertThat(days.numbers("valid")).isEqualTo("1 2 3");
    }

    @Test
    void anHourSeesNothingThatLaterHoursAddedToItsDay() {
        String hours = "--@schedule=cron 0 0 1,9,17 * * ?";
        days.task(
                        "events",
                        hours,
                        "CREATE TABLE IF NOT EXISTS events (n BIGINT) PARTITIONED BY (ds STRING);",
                        "INSERT INTO events PARTITION (ds = '${bizdate}') SELECT 1;",
                        "CREATE TABLE IF NOT EXISTS own (n BIGINT) PARTITIONED BY (ds STRING);",
                        "INSERT OVERWRITE TABLE own PARTITION (ds = '${bizdate}$[hh24]') SELECT sum(n) FROM events WHERE ds = '${bizdate}';")
                .partitioned("so_far", "${bizdate}$[hh24]", "sum(n) FROM events WHERE ds = '${bizdate}'", hours)
                .backfill("", 1, 1)
                .backfill("so_far", 1, 1);
        assertThat(days.numbers("so_far")).isEqualTo("1 2 3");

        days.backfill("", 1, 1);

        assertThat(Stream.of("so_far", "own", "events").map(days::numbers)).containsExactly("1 2 3", "1 2 3", "1 1 1");
    }

    @Test
    void aSnapshotIsKeptThoughItsRowsAreStampedWithTheDate() {
        days.cli().write("users.csv", "n\n1\n");
        Map.of(
                        "stamped",
                        "(ds = '${bizdate}') SELECT n + 0 * year(getdate())",
                        "dynamic",
                        "(ds) SELECT n, '${bizdate}'")
                .forEach((name, insert) -> days.task(name, """
        CREATE TABLE IF NOT EXISTS %1$s (n BIGINT) PARTITIONED BY (ds STRING);
        CREATE TABLE IF NOT EXISTS %1$s_raw (n BIGINT);
        LOAD OVERWRITE TABLE %1$s_raw FROM LOCATION 'users.csv';
        INSERT OVERWRITE TABLE %1$s PARTITION %2$s FROM %1$s_raw;""".formatted(name, insert)));
        days.backfill("", 1, 2).cli().write("users.csv", "n\n2\n");

        days.backfill("", 1, 3);

        assertThat(Stream.of("stamped", "dynamic").map(days::numbers)).containsOnly("1 1 2");
    }

    @Test
    void aRerunTakesBackTheDynamicPartitionsThatItNoLongerFills() {
        String script = "CREATE TABLE IF NOT EXISTS shops (n BIGINT) PARTITIONED BY (ds STRING, shop STRING);"
                + "INSERT OVERWRITE TABLE shops PARTITION (ds = '${bizdate}', shop) SELECT n, concat('s', n) FROM src WHERE ds = '${bizdate}' AND n < 100;";
        days.task("shops", script).backfill("", 1, 2);

        days.dated("src", "7").backfill("", 1, 1);
        assertThat(days.cli().rows("SELECT * FROM shops")).containsExactlyInAnyOrder("7 20221001 s7", "2 20221002 s2");

        days.dated("src", "100");
        assertThat(days.run("", 1).exited(1).out()).contains("would remove 1 row that this instance published");
    }

    @Test
    void runsThatAreGivenOtherValuesKeepEachOthersPartitions() {
        days.cli().configure("params: {shop: a}");
        days.task(
                "shops",
                "CREATE TABLE IF NOT EXISTS shops (n BIGINT) PARTITIONED BY (shop STRING);",
                "INSERT OVERWRITE TABLE shops PARTITION (shop) SELECT 1, '${shop}';");

        Stream.of("", "--param shop=b", "")
                .forEach(option -> days.run("shops " + option, 1).succeeded());

        assertThat(days.numbers("shops")).isEqualTo("1 1");
    }

    @Test
    void aDeleteThatReachesLaterDatesRowsReplaysThoseDates() {
        Map.of(
                        "last_days",
                        "WHERE d >= '${yyyymmdd-1}'",
                        "onwards",
                        "WHERE d >= '${bizdate}'",
                        "by_key",
                        "WHERE n IN (SELECT n + 1 FROM src WHERE ds = '${bizdate}')",
                        "emptied",
                        "")
                .forEach((name, where) -> days.task(
                        name,
                        "CREATE TABLE IF NOT EXISTS " + name + TRANSACTIONAL,
                        "DELETE FROM " + name + " " + where + ";",
                        "INSERT INTO " + name + " SELECT n, ds FROM src WHERE ds BETWEEN '"
                                + (name.equals("last_days") ? "${yyyymmdd-1}" : "${bizdate}") + "' AND '${bizdate}';"));
        days.backfill("", 1, 3);

        days.run("", 1).succeeded();

        assertThat(Stream.of("last_days", "onwards", "by_key", "emptied").map(days::numbers))
                .containsExactly("1 2 3", "1 2 3", "1 2 3", "3");
    }

    @Test
    void aRerunLosesNoLaterRowsToADeleteThatOnlySeemsToKeepToItsDay() {
        Map<String, String> deletes = Map.of(
                "by_month", "substr(d, 1, 6) = substr('${bizdate}', 1, 6)",
                "by_pattern", "d RLIKE '${bizdate}|^${yyyymm}'");
        deletes.forEach((name, where) -> days.task(
                name,
                "CREATE TABLE IF NOT EXISTS " + name + TRANSACTIONAL,
                "DELETE FROM " + name + " WHERE " + where + ";",
                "INSERT INTO " + name + " SELECT n, ds FROM src WHERE ds BETWEEN '${yyyymm}01' AND '${bizdate}';"));
        days.backfill("", 1, 3);

        days.run("by_*", 1).succeeded();

        assertThat(deletes.keySet().stream().map(days::numbers)).containsExactly("1 2 3", "1 2 3");
    }

    @Test
    void aDeleteOfYoungRowsIsNoPurgeThoughItHasAnUpperLimit() {
        days.task(
                        "fill",
                        "CREATE TABLE IF NOT EXISTS kept " + TRANSACTIONAL,
                        "INSERT INTO kept SELECT n, d FROM src LATERAL VIEW explode(array('${yyyymmdd-1}', ds)) t AS d WHERE ds = '${bizdate}';")
                .task("young", "--@extra_input=kept", "DELETE FROM kept WHERE ${bizdate} - CAST(d AS BIGINT) < 1;")
                .backfill("", 1, 2);
        assertThat(days.numbers("kept")).isEqualTo("1 2");

        days.run("young", 1).succeeded();

        assertThat(days.numbers("kept")).isEqualTo("1 2");
    }

    @Test
    void aDeleteOfItsOwnDayNeedsNoOldVersion() {
        days.task(
                        "tidy",
                        "CREATE TABLE IF NOT EXISTS tidy " + TRANSACTIONAL,
                        "DELETE FROM tidy WHERE substr(d, 1, 8) = concat('${yyyymm}', '${dd}');",
                        "INSERT INTO tidy SELECT n, ds FROM src WHERE ds = '${bizdate}';")
                .backfill("", 1, 3)
                .expireVersions();

        days.dated("src", "7").backfill("", 1, 1);

        assertThat(days.numbers("tidy")).isEqualTo("7 2 3");
    }

    @Test
    void aRerunDoesNotLoseWhatWasChangedByHandUnlessItIsToldTo() {
        days.undated("total", "(SELECT coalesce(sum(n), 0) FROM total) + n FROM src WHERE ds = '${bizdate}'")
                .backfill("", 1, 2);
        days.type("sql 'INSERT INTO total VALUES (100)'").succeeded();
        days.backfill("", 3, 3).backfill("total", 3, 3);
        assertThat(days.numbers("total"))
                .as("the last date starts from the change")
                .isEqualTo("106");

        Cli.Result refused = days.run("total", 1).exited(1);
        assertThat(refused.out()).contains("total was changed by hand");
        assertThat(days.numbers("total")).isEqualTo("106");

        days.follow(refused, "Compute it without the change").succeeded();
        days.run("total", 1).succeeded();
        assertThat(days.numbers("total")).isEqualTo("6");
    }

    @Test
    void eachDateHasItsOwnDefinitionOfAViewThatNamesTheDate() {
        days.cli().write("ddl/outer.sql", "CREATE VIEW doubled AS SELECT 2 * n AS n FROM today;");
        days.task("today", "CREATE OR REPLACE VIEW today AS SELECT n FROM src WHERE ds = '${bizdate}';")
                .dated("direct", "n FROM today")
                .dated("indirect", "n FROM doubled")
                .backfill("", 1, 3);

        days.run("", 1).succeeded();
        days.run("direct indirect", 2).succeeded();

        assertThat(Stream.of("direct", "indirect", "today").map(days::numbers)).containsExactly("1 2 3", "2 4 6", "3");
    }

    @Test
    void aDynamicPartitionThatIsNamedAfterItsMonthsFirstDayIsOverwrittenInPlace() {
        days.task(
                        "months",
                        "CREATE TABLE IF NOT EXISTS months (n BIGINT) PARTITIONED BY (m STRING);",
                        "INSERT OVERWRITE TABLE months PARTITION (m) SELECT sum(n), '${yyyymm}01' FROM src WHERE ds LIKE '${yyyymm}%';")
                .dated("reader", "n FROM months WHERE m = '${yyyymm}01'")
                .backfill("", 1, 3)
                .backfill("reader", 1, 2);

        assertThat(days.numbers("reader")).isEqualTo("1 3 6");
        assertThat(days.run("reader", 4).exited(1).out()).contains("months 20221004 never ran");
    }
}
