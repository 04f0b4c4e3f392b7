package dev.daybreak.app.dates;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code INCREMENTAL BY} in the life of a task: blocked, run again, late, restored and edited. */
class IncrementalLoadTest {
    private static final String COLUMNS = "(id BIGINT, v BIGINT, at DATETIME";
    private static final String KEYED = COLUMNS + ", PRIMARY KEY (id))";
    private static final String DATED = COLUMNS + ") PARTITIONED BY (ds STRING)";
    private static final String DAY = "PARTITION (ds = '${bizdate}')";
    private static final String ALL = "select * from orders";

    private Days days;
    private Shop shop;

    @BeforeEach
    void open(@TempDir Path directory) throws SQLException {
        days = Days.in(directory);
        shop = Shop.of(days);
        shop.run("create table orders (id bigint, v bigint, at timestamp)");
    }

    @AfterEach
    void close() throws SQLException {
        shop.close();
    }

    @Test
    void aBlockedLoadLeavesTheMarkAndHeldRowsCannotBeApprovedOnceOthersHaveLoadedThem() {
        task("--@check=max(v) < 100\n--@check=allow_empty", COLUMNS + ")", "INTO t", ALL, "id");
        add(1, 1, "01 10:00");
        days.run("t", 1).succeeded();

        add(2, 999, "02 10:00");
        days.run("t", 2).exited(1);
        assertThat(rows()).isEqualTo("1:1");
        shop.run("update orders set v = 2 where id = 2");
        add(3, 3, "03 10:00");
        days.run("t", 3).succeeded();

        assertThat(days.type("approve t --bizdate 20221002").exit()).isNotZero();
        days.run("t", 2).succeeded();
        assertThat(rows()).isEqualTo("1:1 2:2 3:3");
    }

    @Test
    void aRerunUpsertsTheSameRangeAndKeepsRowsThatTheSourceHasChangedSince() {
        String query = ALL + " where at < \\'${yyyymmdd+5}\\'";
        task("", KEYED, "INTO t", query, "at");
        days.dated("seen", "sum(v) FROM t");
        add(1, 1, "01 10:00");
        days.run("t seen", 1).succeeded();
        add(2, 2, "02 10:00");
        add(3, 3, "02 11:00");
        days.run("t seen", 2).succeeded();
        shop.run("update orders set v = 20, at = '2022-10-03 10:00' where id = 2");
        days.run("t seen", 3).succeeded();

        shop.run("update orders set v = 30 where id = 3");
        shop.run("update orders set v = 200, at = '2022-10-04 10:00' where id = 2");
        add(4, 4, "04 11:00");
        task("--@schedule=daily 05:00", KEYED, "INTO t", query, "at");
        days.run("t seen", 2).succeeded();

        assertThat(rows()).isEqualTo("1:1 2:20 3:30");
        assertThat(days.numbers("seen")).startsWith("1 33 ");
        assertThat(days.type("logs t --bizdate 20221002").out())
                .contains("read the same range as before: at from 2022-10-01 09:00:00 to 2022-10-02 11:00:00");
        days.run("t", 4).succeeded();
        assertThat(rows()).isEqualTo("1:1 2:200 3:30 4:4");
    }

    @Test
    void aBackfillGivesEachDateItsOwnRowsAndOnlyGoesForward() {
        task("", DATED, "OVERWRITE TABLE t " + DAY, ALL, "at");
        IntStream.rangeClosed(2, 5).forEach(day -> add(day, day, "0" + day + " 23:30"));

        days.backfill("t", 2, 4);
        assertThat(days.cli().rows("SELECT id, ds FROM t ORDER BY id"))
                .containsExactly("2 20221002", "3 20221003", "4 20221004");
        Cli.Result overtaken = days.run("t", 1).exited(1);
        assertThat(overtaken.out()).contains("only goes forward", "t/ds=20221002");
        days.follow(overtaken, "Leave its rows where they are").succeeded();
        assertThat(days.type("run t --bizdate 20221010 --early --force")
                        .exited(1)
                        .out())
                .contains("cannot run early");

        shop.run("update orders set at = '2022-10-05 12:00' where id = 3");
        Cli.Result refused = days.run("t", 3).exited(1);
        assertThat(refused.out()).contains("changed or deleted 1 of the 1 rows");
        assertThat(rows()).isEqualTo("2:2 3:3 4:4");
        days.run("t", 5).succeeded();
        assertThat(rows()).isEqualTo("2:2 3:3 3:3 4:4 5:5");

        task("", DATED, "OVERWRITE TABLE t " + DAY, ALL + " where id < ${yyyymmdd}", "at");
        assertThat(days.run("t", 6).exited(1).out()).contains("picks its rows by a date from a variable");
    }

    @Test
    void aRestoredTableGetsItsRowsAgainAndAnEmptiedOneNeedsAWord() {
        task("", COLUMNS + ")", "INTO t", ALL, "at");
        add(1, 1, "01 10:00");
        days.run("t", 1).succeeded();
        add(2, 2, "02 10:00");
        add(3, 3, "02 20:00");
        days.run("t", 2).succeeded();

        days.type("restore t").succeeded();
        days.run("t", 3).succeeded();
        assertThat(rows()).isEqualTo("1:1 2:2 3:3");

        days.type("sql 'TRUNCATE TABLE t'").succeeded();
        days.follow(days.run("t", 4).exited(1), "Load what the source has now").succeeded();
        assertThat(rows()).isEqualTo("1:1 2:2 3:3");

        days.type("sql 'DROP TABLE t'").succeeded();
        days.run("t", 5).succeeded();
        assertThat(rows()).isEqualTo("1:1 2:2 3:3");
    }

    @Test
    void rerunningTheFirstDateDoesNotHideThatTheTableWasEmptied() {
        task("", COLUMNS + ")", "INTO t", ALL, "at");
        for (int day = 1; day <= 3; day++) {
            add(day, day, "0" + day + " 10:00");
            days.run("t", day).succeeded();
        }
        days.type("sql 'TRUNCATE TABLE t'").succeeded();

        days.follow(days.run("t", 1).exited(1), "Load what the source has now").succeeded();

        add(4, 4, "04 10:00");
        days.run("t", 4).succeeded();
        assertThat(rows()).isEqualTo("1:1 2:2 3:3 4:4");
    }

    @Test
    void onceOneLoadHasRefilledAnEmptiedTableTheOthersBringTheirRowsBackToo() {
        task("", COLUMNS + ")", "INTO t", ALL + " where v = 1", "at");
        days.task("u", "LOAD INTO t FROM CONNECTION shop QUERY '%s where v = 2' INCREMENTAL BY at;".formatted(ALL));
        add(1, 1, "01 08:00");
        add(2, 2, "01 05:00");
        add(3, 2, "01 10:00");
        days.run("t u", 1).succeeded();
        days.type("sql 'TRUNCATE TABLE t'").succeeded();

        days.type("run t --bizdate 20221002 --reload").succeeded();
        add(4, 2, "02 10:00");
        days.run("u", 2).succeeded();

        assertThat(rows()).isEqualTo("1:1 2:2 3:2 4:2");
    }

    @Test
    void aTableWhoseSourceHadNoRowsYetDoesNotCountAsEmptied() {
        task("--@check=allow_empty", KEYED, "INTO t", ALL, "at");
        days.backfill("t", 1, 3);
        add(1, 1, "04 10:00");

        days.run("t", 1).succeeded();

        assertThat(rows()).isEqualTo("1:1");
    }

    @Test
    void anEditedFilterLoadsTheRowsThatItLetsIn() {
        task("", COLUMNS + ")", "INTO t", ALL + " where v > 0", "at");
        add(1, 0, "01 08:00");
        add(2, 2, "01 10:00");
        days.run("t", 1).succeeded();
        add(3, 3, "02 10:00");
        days.run("t", 2).succeeded();

        task("", COLUMNS + ")", "INTO t", ALL, "at");
        days.backfill("t", 1, 3);

        assertThat(rows()).isEqualTo("1:0 2:2 3:3");
    }

    @Test
    void anEditedFilterNeitherDoublesLaterDatesNorBringsBackExpiredOnes() {
        String table = KEYED + " PARTITIONED BY (ds STRING) LIFECYCLE 30";
        task("", table, "INTO t " + DAY, ALL, "at");
        IntStream.rangeClosed(1, 4).forEach(day -> add(day, day, "0" + day + " 10:00"));
        days.backfill("t", 1, 3);

        task("", table, "INTO t " + DAY, ALL + " where v > 0", "at");
        days.type("sql 'ALTER TABLE t DROP PARTITION (ds = 20221001)'").succeeded();
        assertThat(days.run("t", 4).exited(1).out()).contains("LIFECYCLE may have removed them");

        task("", table, "INTO t " + DAY, ALL + " where v > 1", "at");
        days.type("run t --bizdate 20221002 --append-again").succeeded();
        // A row that was changed after a late run's end is not one that has come too late.
        shop.run("update orders set v = 30, at = '2022-10-05 10:00' where id = 3");
        days.backfill("t", 4, 5);
        assertThat(rows()).isEqualTo("2:2 3:3 3:30 4:4");
    }

    @Test
    void aRerunDoesNotLoseAChangedRowBehindOneThatCameLate() {
        task("", COLUMNS + ")", "INTO t", ALL, "at");
        add(1, 1, "01 10:00");
        days.run("t", 1).succeeded();
        add(2, 2, "01 10:00");
        days.run("t", 2).succeeded();
        shop.run("update orders set at = '2022-10-03' where id = 1");

        assertThat(days.run("t", 1).exited(1).out()).contains("changed or deleted 1 of the 1 rows");

        // Another shard's row with the same time is no obstacle to a rerun.
        days.type("sql 'INSERT INTO t SELECT 9, 9, at FROM t WHERE id = 2'").succeeded();
        shop.run("update orders set at = '2022-10-01 10:00' where id = 1");
        days.run("t", 1).succeeded();
        assertThat(rows()).isEqualTo("1:1 2:2 9:9");
    }

    private void task(String annotation, String columns, String target, String query, String column) {
        days.task(
                "t",
                annotation,
                "CREATE TABLE IF NOT EXISTS t " + columns + ";",
                "LOAD %s FROM CONNECTION shop QUERY '%s' INCREMENTAL BY %s;".formatted(target, query, column));
    }

    private void add(int id, int value, String dayAndTime) {
        shop.run("insert into orders values (%s, %s, '2022-10-%s')".formatted(id, value, dayAndTime));
    }

    private String rows() {
        return String.join(" ", days.cli().rows("SELECT concat(id, ':', v) AS r FROM t ORDER BY r"));
    }
}
