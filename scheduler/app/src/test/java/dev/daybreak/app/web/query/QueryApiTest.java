package dev.daybreak.app.web.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import com.google.common.primitives.Bytes;
import dev.daybreak.app.Cli;
import dev.daybreak.app.web.Browser;
import dev.daybreak.app.web.Served;
import dev.daybreak.app.web.Served.Reply;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QueryApiTest {
    private static final String ENDLESS = """
            WITH n AS (SELECT explode(sequence(1L, 9000L)) AS i)
            SELECT max(hash(a.i * b.i + c.i * d.i)) FROM n a CROSS JOIN n b CROSS JOIN n c CROSS JOIN n d""";

    private static final String TABLES = """
            CREATE TABLE kinds AS SELECT * FROM VALUES
              (9007199254740993L, 123456789012345678.50BD, 0.1, CAST(0.1 AS FLOAT), '=cmd()', 'a,"b"\\nc', true,
               DATE '2022-10-01', DATETIME '2022-10-01 02:03:04', TIMESTAMP '2022-10-01 02:03:04.123456',
               unhex('00FF41'), array(1L, NULL), map('k', 1.50BD), named_struct('on', DATE '2022-10-02'), -7),
              (NULL, NULL, CAST('NaN' AS DOUBLE), NULL, '', ' 茶 ', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)
              t (id, price, share, small, formula, note, paid, `day`, `second`, moment, raw, list, pairs, parts, n);
            CREATE TABLE `订单` (`商品` STRING) PARTITIONED BY (ds BIGINT, `地区` STRING);
            INSERT INTO `订单` PARTITION (ds, `地区`) VALUES
              ('茶', 9007199254740993L, '华东 & 100%+#\\'/x'), ('米', 9007199254740993L, '华北'), ('盐', 9007199254740992L, '华北');
            CREATE EXTERNAL TABLE outside (line STRING) STORED AS csv LOCATION 'landing/';
            CREATE VIEW over_outside AS SELECT * FROM outside;
            CREATE VIEW outside_for(@line STRING) AS SELECT * FROM over_outside WHERE line = @line;
            CREATE SQL FUNCTION twice(@n BIGINT) AS @n * 2;
            CREATE SQL FUNCTION masked(@s STRING) AS md5(concat('${salt}', @s));
            CREATE VIEW numbered AS SELECT CAST(concat('${salt}', note) AS BIGINT) AS n FROM kinds;
            CREATE VIEW masked_for(@s STRING) AS SELECT md5(concat('${salted}', @s)) AS h;
            """;

    @TempDir
    static Path directory;

    static Cli cli;
    static Served served;
    static Analyst analyst;

    @BeforeAll
    static void serve() {
        cli = new Cli(directory)
                .withSharedState()
                .configure("""
                        timezone: UTC
                        params: {region: east, salt: '${env:PATH}', salted: 'x${salt}'}
                        query: {rows: 3, download_rows: 5, disk: 1MB}""")
                .write("landing/a.csv", "line\nprivate\n")
                .write("resources/shout.py", "raise SystemExit('this code must not be loaded')\n")
                .write("ddl/shout.sql", "CREATE FUNCTION shout AS 'shout.Shout' USING 'shout.py';")
                .write("tasks/held.sql", """
                        --@schedule=manual
                        --@check=every(price > 0)
                        CREATE TABLE IF NOT EXISTS prices (price BIGINT);
                        INSERT OVERWRITE TABLE prices SELECT -4 WHERE '${salt}' <> '';
                        """);
        cli.run("sql", TABLES + "CREATE TABLE prices (price BIGINT); INSERT INTO prices VALUES (4);")
                .succeeded();
        served = new Served(cli);
        analyst = new Analyst(served);
    }

    @AfterAll
    static void stop() {
        served.close();
    }

    @Test
    void everyTypeIsDownloadedAsTheCommandPrintsIt() {
        String printed = cli.run("sql", "--format", "csv", "SELECT * FROM kinds")
                .succeeded()
                .out();

        Reply download = analyst.download("kinds", "").is(200);

        assertThat(download.body()).isEqualTo("\uFEFF" + printed).contains("'=cmd()", "9007199254740993");
        assertThat(download.header("Content-Length"))
                .isEqualTo(String.valueOf(download.body().getBytes(UTF_8).length));
    }

    @Test
    void jsonLosesNoDigitAndSaysWhenRowsAreMissing() {
        JsonNode result = analyst.query(
                        "SELECT id, price, share, n, paid, list FROM kinds ORDER BY id DESC", "limit", "1")
                .is(200)
                .json();

        assertThat(result.get("rows")).hasToString("""
                [["9007199254740993","123456789012345678.5",0.1,-7,true,"[1,null]"]]""");
        assertThat(result.at("/columns/0")).hasToString("{\"name\":\"id\",\"type\":\"BIGINT\"}");
        assertThat(result.get("truncated").asBoolean()).isTrue();
    }

    @Test
    void aScriptMaySetThingsUpForItsQuery() {
        JsonNode result = analyst.query("""
                        -- The variable is random, so its rows are staged once.
                        SET odps.sql.timezone=Asia/Shanghai;
                        @draw := SELECT rand() AS r;
                        @n := 21;
                        WITH pair AS (SELECT a.r = b.r AS same FROM @draw a CROSS JOIN @draw b)
                        SELECT same, twice(@n), from_unixtime(0), '${bizdate} ${region}' FROM pair; -- done
                        """, "bizdate", "20221001").is(200).json();

        assertThat(result.get("rows")).hasToString("[[true,\"42\",\"1970-01-01 08:00:00\",\"20221001 east\"]]");
        assertThat(result.get("truncated").asBoolean()).isFalse();
    }

    @Test
    void theProjectsLimitOnRowsWinsOverTheReaders() {
        JsonNode result =
                analyst.query("SHOW TABLES", "limit", "1000000").is(200).json();

        assertThat(result.get("rows")).hasSize(3);
        assertThat(result.get("truncated").asBoolean()).isTrue();
    }

    @Test
    void neitherHeldDataNorItsScriptsSecretIsSeen() {
        served.act("/tasks/held/20221001/rerun", "").is(202);
        served.awaitState("held", "20221001", "BLOCKED");

        assertThat(analyst.query("READ prices").is(200).json().get("rows")).hasToString("[[\"4\"]]");
        assertThat(served.get("/api/v1/tasks/held/20221001/attempts").is(200).body())
                .contains("WHERE '***'")
                .doesNotContain(StringUtils.left(System.getenv("PATH"), 12));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SHOW CREATE TABLE numbered",
                "SHOW CREATE TABLE masked_for",
                "DESC FUNCTION masked",
                "READ numbered"
            })
    void aSecretThatIsStoredInADefinitionIsBlankedOutOfItsTextAndItsErrors(String sql) {
        assertThat(analyst.query(sql).body()).contains("***").doesNotContain(System.getenv("PATH"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT 1; DROP TABLE kinds                                    | READ_ONLY         | DROP
            SELECT * FROM outside                                         | READ_ONLY         | outside
            SELECT 1 FROM kinds WHERE note IN (SELECT * FROM over_outside) | READ_ONLY        | over_outside
            WITH w AS (SELECT * FROM outside_for('a')) SELECT * FROM w    | READ_ONLY         | outside_for
            @v := (SELECT max(line) FROM outside); SELECT @v              | READ_ONLY         | outside
            SELECT twice(length(shout(note))) FROM kinds                  | READ_ONLY         | shout
            SELECT '${salted}'                                            | READ_ONLY         | ${salted}
            SELECT '😀', k.`商品` FROM kinds k                             | UNKNOWN_COLUMN    | k.`商品`
            SELECT ${nope}                                                | UNDEFINED_VARIABLE | ${nope}
            SELECT 1; SELECT 2                                            | INVALID_STATEMENT | SELECT
            """)
    void runningAndCheckingMarkTheSameFault(String sql, String code, String marked) {
        JsonNode error = analyst.query("-- first\r\n" + sql).is(400).json().get("error");

        int start = error.get("column").asInt() - 1;
        assertThat(error.get("code").asText()).as("%s", error).isEqualTo(code);
        assertThat(error.get("line").asInt()).isEqualTo(2);
        assertThat(sql.substring(start, start + error.get("length").asInt())).isEqualTo(marked);
        assertThat(analyst.check("-- first\r\n" + sql).is(400).json().get("error"))
                .isEqualTo(error);
    }

    @Test
    void aShortTextThatStandsForAHugePlanIsRefused() {
        String columns = IntStream.range(0, 1_000).mapToObj(i -> "1 c" + i).collect(Collectors.joining(","));
        String stars = "*,".repeat(9_000) + "*";

        assertThat(analyst.check("SELECT " + stars + " FROM (SELECT " + columns + ") t")
                        .is(400)
                        .reason())
                .contains("too large once");
    }

    @Test
    void aPatternForColumnsCannotBacktrackWithoutEnd() {
        String sql = "SELECT `" + ".*".repeat(20) + "b` FROM (SELECT 1 AS " + "a".repeat(60) + ") t";

        assertThat(analyst.check(sql).is(400).reason()).contains("too large once");
        analyst.check("SELECT `(id|price)?+.+` FROM kinds").is(200);
    }

    @Test
    void aPatternOfManyStarsIsMatchedAtOnce() {
        assertThat(analyst.query("SHOW TABLES LIKE '" + "*".repeat(200) + "r*d*_for'")
                        .is(200)
                        .json()
                        .get("rows"))
                .isEmpty();
        assertThat(analyst.query("SHOW TABLES LIKE 'o*e*side'").is(200).json().get("rows"))
                .hasToString("[[\"over_outside\"]]");
    }

    @Test
    void checkingRunsAndRecordsNothing() {
        analyst.check(ENDLESS + " -- only checked" + "很长".repeat(20_000)).is(200);

        assertThat(served.get("/api/v1/audit/queries").body()).doesNotContain("only checked");
        assertThat(analyst.check("SELECT 1" + " ".repeat(50_000)).is(400).reason())
                .contains("longer than 50000");
    }

    @Test
    void aPartitionIsChosenByItsLeadingKeysWhateverTheyHold() {
        Reply day = analyst.download("订单", "ds=9007199254740993").is(200);

        assertThat(day.body().lines().map(line -> line.split(",")[0])).containsExactlyInAnyOrder("\uFEFF商品", "茶", "米");
        assertThat(day.header("Content-Disposition"))
                .endsWith("filename*=UTF-8''%E8%AE%A2%E5%8D%95_ds%3D9007199254740993.csv");
        assertThat(analyst.download("订单", "ds=9007199254740993/地区=华东 & 100%+#'/x")
                        .is(200)
                        .body()
                        .lines())
                .containsExactly("\uFEFF商品,ds,地区", "茶,9007199254740993,华东 & 100%+#'/x");
        assertThat(analyst.download("订单", "ds=9007").is(404).reason()).contains("has no partition ds=9007");
        analyst.download("nope", "").is(404);
        assertThat(analyst.download("outside", "").is(400).reason()).contains("external table");
    }

    @Test
    void aWorkbookLoadsBackAsTheSameRows() throws IOException {
        String query = "SELECT id, price, formula, paid, `day`, `second`, moment FROM kinds WHERE id > 0";
        try (Socket socket = analyst.connect(query, "format", "xlsx")) {
            byte[] reply = socket.getInputStream().readAllBytes();
            int body = Bytes.indexOf(reply, "\r\n\r\n".getBytes(UTF_8)) + 4;
            Files.write(directory.resolve("back.xlsx"), Arrays.copyOfRange(reply, body, reply.length));
        }

        cli.run(
                        "sql",
                        "CREATE TABLE back AS " + query + " LIMIT 0;"
                                + " LOAD INTO TABLE back FROM LOCATION 'back.xlsx' STORED AS xlsx")
                .succeeded();

        assertThat(cli.rows("SELECT * FROM back")).hasSize(1).isEqualTo(cli.rows(query));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT CAST(formula AS BIGINT) FROM kinds WHERE id > 0 | csv  | cannot cast '=cmd()' to BIGINT
            SELECT explode(sequence(1, 6))                         | csv  | more than 5 rows
            SELECT repeat(formula, 200000) FROM kinds              | csv  | `query.disk`
            """)
    void aDownloadThatCannotBeWholeIsRefusedBeforeItsFirstByte(String sql, String format, String reason) {
        Reply refusal = analyst.query(sql, "format", format).is(400);

        assertThat(refusal.reason()).contains(reason);
        assertThat(refusal.header("Content-Disposition")).isEmpty();
    }

    /** Two run and fourteen wait, which is more than the web server has threads. */
    @Test
    void queriesWithoutEndLeaveThePagesFreeAndStopWhenNobodyWantsThem() throws IOException {
        CompletableFuture<Reply> first =
                CompletableFuture.supplyAsync(() -> analyst.query(ENDLESS, "id", "mine", "by", "first"));
        Served.until(() -> analyst.entryOf("first").isPresent());
        List<Socket> others = new ArrayList<>();
        for (int i = 1; i < 16; i++) {
            others.add(analyst.connect(ENDLESS, "by", "other" + i));
        }
        IntStream.range(1, 16)
                .forEach(i -> Served.until(() -> analyst.entryOf("other" + i).isPresent()));

        assertThat(analyst.query("SELECT 1").is(429).reason()).contains("16 queries");
        served.page("/");

        for (Socket other : Lists.reverse(others)) {
            other.close();
        }
        IntStream.range(1, 16)
                .forEach(i -> assertThat(
                                analyst.endedEntryOf("other" + i).get("detail").asText())
                        .isEqualTo("the reader went away"));
        assertThat(analyst.cancel("mine")).isTrue();
        assertThat(first.join().is(409).json().at("/error/code").asText()).isEqualTo("CANCELLED");
        assertThat(analyst.cancel("mine")).isFalse();
        assertThat(directory.resolve(".daybreak/spill")).isEmptyDirectory();
    }

    @Test
    void queriesAreRecordedApartFromActions() {
        analyst.query("SHOW PARTITIONS `订单` -- <b>why</b>", "by", "ada", "format", "csv")
                .is(200);
        analyst.query("DROP TABLE kinds", "by", "bob").is(400);

        assertThat(analyst.endedEntryOf("ada").get("rows").asInt()).isEqualTo(3);
        assertThat(analyst.endedEntryOf("bob").get("outcome").asText()).isEqualTo("FAILED");
        assertThat(served.get("/api/v1/audit").body()).doesNotContain("ada", "bob");
        try (Browser browser = Browser.shared(served)) {
            browser.follow("Audit");
            browser.follow("Queries");
            browser.sees(".items li:nth-child(1)", "READ_ONLY");
            browser.sees(".items li:nth-child(2)", "3 rows as CSV");
            browser.sees(".items li:nth-child(2) pre", "SHOW PARTITIONS `订单` -- <b>why</b>");
            browser.resize(390, 800);
            assertThat(browser.overflow()).isZero();
        }
    }

    @Test
    void aFormThatFailsSaysWhereOnAPage() {
        Reply page = served.post(
                "/query/download",
                "format=xlsx&bizdate=&sql=SELECT%0D%0A++nope",
                "Authorization",
                "Bearer " + served.readerToken(),
                "Content-Type",
                "application/x-www-form-urlencoded");

        assertThat(page.is(400).reason()).contains("column nope", "(line 2, column 3)");
    }
}
