package dev.daybreak.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.daybreak.engine.Cable;
import dev.daybreak.engine.TestMariaDb;
import dev.daybreak.engine.transfer.database.Login;
import dev.daybreak.engine.workspace.TestWarehouse;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.OutageException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class MySqlLoadTest {
    private static final String LOAD =
            "CREATE TABLE t (%s); LOAD INTO t FROM CONNECTION db QUERY \"%s\"; SELECT * FROM t";

    private final TestMariaDb server = TestMariaDb.create();
    private final Dock dock = new Dock();

    @Test
    void everyTypeArrivesAsItIsStoredWhateverTheUrlSays() {
        server.run("""
                SET time_zone = '+00:00';
                CREATE TABLE far (f FLOAT, d DOUBLE, m DECIMAL(65,30), y YEAR, b BIT(1), bits BIT(64), flag TINYINT(1),
                  ut TINYINT UNSIGNED, us SMALLINT UNSIGNED, um MEDIUMINT UNSIGNED, sm MEDIUMINT, ui INT UNSIGNED, ul BIGINT UNSIGNED,
                  day DATE, dt DATETIME(6), ts TIMESTAMP(3) NULL, t TIME(2), zero DATETIME, e ENUM('a','b'), s SET('x','y'),
                  emoji TEXT CHARSET utf8mb4, gbk CHAR(4) CHARSET gbk, latin VARCHAR(4) CHARSET latin1, j JSON, x VARBINARY(4), g POINT);
                INSERT INTO far VALUES
                  (1234567.9, 0.1e0 + 0.2e0, 1e-30, 1901, 1, ~0, 2, 255, 65535, 16777215, -8388608, 4294967295, ~0,
                   '1582-10-10', '1969-12-31 23:59:59.000010', '1988-07-01 00:00:00.5', '-838:59:58.5', 0, 'b', 'x,y',
                   '"😀",\\n', '咖啡', 'é€', '{"k": [1]}', x'00FF220A', point(1, 2));
                INSERT INTO far () VALUES ()""");

        assertThat(database("?tinyInt1isBit=true&yearIsDateType=true&characterEncoding=GBK&serverTimezone=GMT%2B3")
                        .run("""
                CREATE TABLE t (f FLOAT, d DOUBLE, m STRING, y INT, b BOOLEAN, bits DECIMAL(20,0), flag INT,
                  ut INT, us INT, um INT, sm INT, ui BIGINT, ul DECIMAL(20,0),
                  day DATE, dt TIMESTAMP, ts TIMESTAMP, t STRING, zero STRING, e STRING, s STRING,
                  emoji STRING, gbk STRING, latin STRING, j JSON, x BINARY, g BINARY);
                LOAD INTO t FROM CONNECTION db QUERY 'select * from far -- all of it';
                SELECT * EXCEPT (x, g), hex(x), hex(g) FROM t"""))
                .containsExactly(
                        "1234567.9,0.30000000000000004,0.000000000000000000000000000001,1901,true,18446744073709551615,2,"
                                + "255,65535,16777215,-8388608,4294967295,18446744073709551615,"
                                + "1582-10-10,1969-12-31T23:59:59.000010,1988-07-01T09:00:00.500,-838:59:58.50,0000-00-00 00:00:00,b,x,y,"
                                + "\"😀\",\n,咖啡,é€,{\"k\":[1]},00FF220A,000000000101000000000000000000F03F0000000000000040",
                        "null,".repeat(25) + "null");
    }

    @Test
    void computedValuesKeepTheirMeaning() {
        server.run("CREATE TABLE far (b BIT(8), flag BIT, f FLOAT); INSERT INTO far VALUES (53, 1, 0.1)");

        assertThat(
                        database("")
                                .run(
                                        LOAD.formatted(
                                                "a INT, b INT, c INT, d DOUBLE, e BIGINT, f STRING, g STRING, h BIGINT",
                                                "select max(b) + 0, max(flag), (select flag from far), max(f), 1e15, null,"
                                                        + " from_unixtime(1664582400), length(group_concat(repeat('x', 2000))) from far")))
                .containsExactly("53,1,1,0.1,1000000000000000,null,2022-10-01 08:00:00,2000");
    }

    @Test
    void whatDoesNotFitIsRefused() {
        server.run("""
                CREATE TABLE far (zero DATE, part DATE, bits BIT(8)); INSERT INTO far VALUES (0, '2022-00-00', 5);
                CREATE VIEW seen AS SELECT ifnull(bits, bits) AS bits FROM far""");
        String[][] cases = {
            {"BOOLEAN", "select 2", "cannot read '2' as BOOLEAN"},
            {"BIGINT", "select ~0", "cannot read '18446744073709551615' as BIGINT"},
            {"DATE", "select zero from far", "put zeroDateTimeBehavior=convertToNull"},
            {"DATE", "select part from far", "cannot read '2022-00-00' as DATE"},
            {"INT", "select max(bits) from far", "add + 0"},
            {"INT", "select bits from seen", "add + 0"},
            {"STRING", "select point(1, 2)", "ST_AsText"},
            {"STRING", "select x'FF'", "is not text"},
            {"STRING", "select repeat(part, 100000000) from far", "the result is not complete"},
            {"STRING", "select * from missing", "missing' doesn't exist"},
            {"STRING", "drop table far", "connection db: "},
            {"STRING", "delete from far returning zero", "connection db: "},
        };
        for (String[] each : cases) {
            assertThatThrownBy(() -> database("").run(LOAD.formatted("a " + each[0], each[1])), each[1])
                    .isInstanceOf(DaybreakException.class)
                    .hasMessageContaining(each[2]);
        }

        assertThat(database("?zeroDateTimeBehavior=CONVERT_TO_NULL")
                        .run(LOAD.formatted("zero DATE", "select * from far")))
                .containsExactly("null");
    }

    @Test
    void tlsIsNotGivenUpInSilence() {
        assertThatThrownBy(() -> database("?useSSL=true").run(LOAD.formatted("a INT", "select 1")))
                .hasMessageContainingAll("INVALID_CONFIG", "asks for TLS");
    }

    @Test
    void aCutOrSilentConnectionLoadsNothingAndIsWorthRetrying() throws IOException {
        String load = "LOAD INTO t FROM CONNECTION db QUERY 'select seq from seq_1_to_50000'; SELECT count(*) FROM t";
        dock.run("CREATE TABLE t (n INT)");
        try (Cable cable = new Cable(server.port())) {
            OutsideDatabase db = new OutsideDatabase(dock, login(server.urlThrough(cable.port())));
            cable.cutAtReply(Cable.onceAfter(300_000));

            assertThatThrownBy(() -> db.run(load)).isExactlyInstanceOf(OutageException.class);
            assertThat(db.run(load)).containsExactly("50000");
        }
        assertThatThrownBy(() ->
                        database("?socketTimeout=100").run("LOAD INTO t FROM CONNECTION db QUERY 'select sleep(9)'"))
                .isExactlyInstanceOf(OutageException.class);
    }

    @Test
    void cancellingEndsTheQueryInTheServer() {
        String running = "SELECT id FROM information_schema.processlist WHERE db = database() AND state = 'User sleep'";
        try (Workspace workspace =
                Workspace.begin(dock.house().warehouse(), database("").options())) {
            CompletableFuture<List<String>> load = CompletableFuture.supplyAsync(
                    () -> TestWarehouse.rows(workspace, LOAD.formatted("a INT", "select sleep(600)")));
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> !server.run(running).isEmpty());

            workspace.cancel();

            assertThatThrownBy(load::join).hasCauseInstanceOf(CancellationException.class);
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> server.run(running).isEmpty());
        }
    }

    private OutsideDatabase database(String options) {
        return new OutsideDatabase(dock, login(server.url() + options));
    }

    static Login login(String url) {
        return new Login(url, Optional.of("root"), Optional.empty());
    }
}
