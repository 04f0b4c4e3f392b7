package dev.daybreak.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybreak.engine.Cable;
import dev.daybreak.engine.TestMariaDb;
import dev.daybreak.engine.transfer.database.UnknownOutcomeException;
import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.OutageException;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MySqlExportTest {
    private final TestMariaDb server = TestMariaDb.create();
    private final Dock dock = new Dock();
    private final OutsideDatabase db = new OutsideDatabase(dock, MySqlLoadTest.login(server.url()));

    @Test
    void everyTypeComesBackAsItLeft() {
        String finite = Dock.AWKWARD_ROWS.replace("'NaN'", "'3.4028235E38'").replace("'-Infinity'", "'4.9E-324'");
        db.run("CREATE TABLE a %s; INSERT INTO a %s; UNLOAD FROM a INTO CONNECTION db TABLE DailySales"
                .formatted(Dock.ALL_TYPES, finite));
        db.run("CREATE TABLE b LIKE a; LOAD INTO b FROM CONNECTION db QUERY 'select * from DailySales'");

        assertThat(dock.rowsOf("b")).hasSize(3).isEqualTo(dock.rowsOf("a"));
        assertThat(server.run("SHOW CREATE TABLE DailySales").get(0))
                .contains(
                        "`f` float",
                        "`s` longtext",
                        "`x` longblob",
                        "`ts` datetime(6)",
                        "`p` longtext",
                        "InnoDB",
                        "utf8mb4");
    }

    @Test
    void valuesKeepTheirMeaningInTheTablesOwnTypes() {
        server.run("""
                CREATE TABLE far (id INT AUTO_INCREMENT KEY, e ENUM('0','1'), bits BIT(8), b BIT(1), y YEAR, ts TIMESTAMP NULL,
                  m DECIMAL(5,2), day DATE, gbk TEXT CHARSET gbk, word CHAR(5), t TIME)""");

        db.run("""
                UNLOAD FROM (SELECT 0 AS id, 1 AS e, 5 AS bits, true AS b, 2022 AS y, DATETIME '1988-07-01 09:00:00' AS ts,
                  1.5000BD AS m, DATETIME '2022-10-01 00:00:00' AS day, '咖啡\\\\\\'' AS gbk, true AS word, '-100:00:00' AS t)
                INTO CONNECTION db TABLE far""");

        assertThat(server.run(
                        "SELECT id, e, bits + 0, b + 0, y + 0, unix_timestamp(ts), m, day, gbk, word, t FROM far"))
                .containsExactly("0,1,5,1,2022,583718400,1.50,2022-10-01,咖啡\\',true,-100:00:00");
    }

    @Test
    void whatALaxServerWouldChangeIsRefused() {
        server.run("""
                CREATE TABLE far (n INT, v VARCHAR(2), latin TEXT, m DECIMAL(5,2), f FLOAT, d DOUBLE, dt DATETIME, day DATE,
                  y YEAR, e ENUM('a'), ts TIMESTAMP NOT NULL DEFAULT now(), x LONGBLOB, fixed BINARY(2));
                INSERT INTO far (n) VALUES (7);
                CREATE TABLE old (n INT) ENGINE = MyISAM""");
        String[][] cases = {
            {"3000000000 AS n", "Out of range"},
            {"1.5 AS n", "lose its fraction"},
            {"1e-7 AS n", "lose its fraction"},
            {"'abc' AS v", "too long"},
            {"'ab ' AS v", "truncated"},
            {"'咖啡' AS latin", "Incorrect string"},
            {"999.995BD AS m", "Out of range"},
            {"CAST('NaN' AS DOUBLE) AS d", "only finite numbers"},
            {"TIMESTAMP '2022-10-01 23:59:59.5' AS dt", "into the next day"},
            {"DATETIME '2022-10-01 08:00:00' AS day", "lose its time of day"},
            {"unhex('01') AS fixed", "filled up with zeros"},
            {"69 AS y", "four digits"},
            {"'b' AS e", "truncated"},
            {"CAST(NULL AS DATETIME) AS ts", "the present time"},
            {"repeat('x', 1100000) AS x", "max_allowed_packet"},
        };
        for (String[] each : cases) {
            assertThatThrownBy(() -> db.run(unload(each[0], "far REPLACE")), each[0])
                    .isInstanceOf(DaybreakException.class)
                    .hasMessageContaining(each[1]);
        }
        assertThatThrownBy(() -> db.run(unload("1 AS n", "old"))).hasMessageContaining("`old` is MyISAM");
        assertThatThrownBy(() -> db.run(unload("1 AS n", "fresh REPLACE WHERE n = 2")))
                .hasMessageContaining("does not hold");

        assertThat(server.run("SELECT n FROM far; SHOW TABLES")).containsExactly("7", "far", "old");

        db.run(unload("7.0 AS n, 1.005BD AS m, 1 / 3 AS f, TIMESTAMP '2022-10-01 08:00:00.4' AS dt", "far REPLACE"));
        assertThat(server.run("SELECT concat_ws(',', n, m, f, dt) FROM far"))
                .containsExactly("7,1.01,0.333333,2022-10-01 08:00:00");
    }

    @Test
    void aSliceHoldsOnlyTheRowsThatMatchExactly() {
        server.run("""
                CREATE TABLE far (shop VARCHAR(9), id DECIMAL(20), day DATE, KEY (shop));
                INSERT INTO far VALUES ('a', 9007199254740993, 20221001), ('A', 9007199254740993, 20221001),
                  ('á', 9007199254740993, 20221001), ('a ', 9007199254740993, 20221001), ('a', 9007199254740992, 20221001)""");
        String row = "'a' AS shop, 9007199254740993 AS id, '20221001' AS day";

        db.run(unload(row, "far REPLACE WHERE 'a' = shop AND id IN (1, 9007199254740993) AND day = '20221001'"));
        db.run(unload(
                row,
                "far REPLACE WHERE day BETWEEN 20221001 AND '2022-10-02' AND shop LIKE 'a' AND id > 9007199254740992"));

        assertThat(server.run("SELECT count(*) FROM far")).containsExactly("5");
    }

    @Test
    void datesOfABackfillNeitherDeadlockNorDouble() {
        List<ChangeSet> dates = IntStream.range(0, 3)
                .mapToObj(ds -> dock.house()
                        .stage(
                                db.options(),
                                unload(ds + " AS ds, explode(sequence(1, 500)) AS n", "far REPLACE WHERE ds = " + ds)))
                .toList();

        db.deliverAtOnce(Stream.concat(dates.stream(), dates.stream()).toList());

        assertThat(server.run("SELECT count(*) FROM far GROUP BY ds")).containsExactly("500", "500", "500");
    }

    @Test
    void aCutChangesNothingUnlessItHidesTheCommit() throws IOException {
        server.run("CREATE TABLE far (n INT); INSERT INTO far VALUES (0)");
        String replace = unload("explode(sequence(1, 30000)) AS n", "far REPLACE");
        try (Cable cable = new Cable(server.port())) {
            OutsideDatabase cut = new OutsideDatabase(dock, MySqlLoadTest.login(server.urlThrough(cable.port())));

            cable.cutAtRequest(Cable.onceAfter(250_000));
            assertThatThrownBy(() -> cut.run(replace)).isExactlyInstanceOf(OutageException.class);
            assertThat(server.run("SELECT count(*) FROM far")).containsExactly("1");

            cable.cutAtAnswerTo(request -> request.contains("COMMIT"));
            assertThatThrownBy(() -> cut.run(replace)).isInstanceOf(UnknownOutcomeException.class);
            assertThat(server.run("SELECT count(*) FROM far")).containsExactly("30000");
        }
    }

    private static String unload(String values, String target) {
        return "UNLOAD FROM (SELECT " + values + ") INTO CONNECTION db TABLE " + target;
    }
}
