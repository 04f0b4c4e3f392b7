package dev.daybreak.app.cli.change;

import static dev.daybreak.app.cli.change.Shop.TODAY;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.parser.Parser;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TestCommandTest {
    @TempDir
    Path directory;

    private Shop shop;

    @BeforeEach
    void writeTheShop() {
        shop = Shop.in(directory);
    }

    @Test
    void aFailureShowsADiffAlsoInJUnitXmlAndNoStateIsNeeded() throws IOException {
        shop.cli()
                .write("daybreak.yml", "state: {url: 'jdbc:postgresql://127.0.0.1:1/none'}")
                .write("tests/right.yml", """
                        task: items
                        bizdate: 20221001
                        given: {orders: [{item: tea}, {item: tea}, {}, {item: tea, ds: 20220930}]}
                        expect: {items: [{item: null, n: 1}, {item: tea, n: 2}]}""")
                .write(
                        "tests/wrong.yml",
                        "task: orders\ngiven: {raw: [{id: 1, item: \"<a>\\0\", amount: 5}]}\nexpect: {orders: [{id: 1, item: b}]}");

        assertThat(shop.type("test --junit out/tests.xml").exited(1).out())
                .contains("PASSED  right", "FAILED  wrong", "~ id=1: item 'b' → '<a>\\000'");
        Document xml = Jsoup.parse(directory.resolve("out/tests.xml"), "UTF-8", "", Parser.xmlParser());
        assertThat(xml.select("testsuite[tests=2][failures=1] > testcase[name=wrong] > failure")
                        .text())
                .contains("'<a>");
        assertThat(shop.type("test items").succeeded().out()).isEqualTo("PASSED  right\n");
        assertThat(directory.resolve(".daybreak")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '¦', textBlock = """
            2:1: error INVALID_TEST: unknown key gievn; did you mean given? => task: total¶gievn: {}
            1:7: error INVALID_TEST: there is no task totl; did you mean total? => task: totl¶expect: {total: []}
            2:9: error UNKNOWN_TABLE: total uses no table order; did you mean orders? => task: total¶given: {order: []}¶expect: {total: []}
            2:10: error UNKNOWN_TABLE: total writes no table totals => task: total¶expect: {totals: []}
            4:6: error UNKNOWN_COLUMN: no column amont in orders; did you mean amount? => task: total¶given:¶  orders:¶  - {amont: 1}¶expect: {total: []}
            2:19: error UNKNOWN_COLUMN: no column m in total => task: total¶expect: {total: [{m: 1}]}
            5:5: error BAD_VALUE: column amount: => task: total¶given:¶  orders:¶  - {amount: 1}¶  - {amount: 1.5}¶expect: {total: []}
            2:17: error UNKNOWN_COLUMN: no column amont in orders => task: total¶given: {orders: typo.csv}¶expect: {total: []}
            2:17: error BAD_FILE: no file none.csv => task: total¶given: {orders: none.csv}¶expect: {total: []}
            1:1: error INVALID_TEST: this test expects nothing => task: total
            2:19: error INVALID_TEST: put a space after the colon => task: total¶expect: {total: [{n:1}]}
            """)
    void aMistakeIsAnErrorWithItsLine(String error, String test) {
        shop.cli().write("tests/t.yml", test.replace("¶", "\n")).write("tests/typo.csv", "id,amont\n1,2\n");

        assertThat(shop.type("test").exited(2).out()).contains("tests/t.yml:" + error);
    }

    @Test
    void checksAreJudgedUnlessTheTestTurnsThemOff() {
        String negative = "task: orders\ngiven: {raw: [{id: 1, amount: -1}]}\n";
        shop.cli()
                .write("tests/a.yml", negative + "expect_blocked: true")
                .write("tests/b.yml", negative + "expect: {orders: [{id: 1}]}")
                .write("tests/c.yml", negative + "expect: {orders: [{id: 1}]}\nchecks: false")
                .write("tests/d.yml", negative.replace("-1", "1") + "expect_blocked: true");

        assertThat(shop.json("test", 1)
                        .get("tests")
                        .valueStream()
                        .map(test -> test.get("state").asText()))
                .containsExactly("PASSED", "FAILED", "PASSED", "FAILED");
    }

    @Test
    void rowsMayComeFromFilesAndStandInForViewsLoadsAndTheTasksOwnPast() {
        shop.task("bargains", "", "n BIGINT", "count(*) FROM cheap WHERE ds = MAX_PT('orders')")
                .cli()
                .write("ddl/views.sql", "CREATE VIEW cheap AS SELECT id, ds FROM orders WHERE amount < 15")
                .write("tasks/stock.sql", """
                        CREATE TABLE IF NOT EXISTS stock (id BIGINT, n BIGINT); CREATE TABLE moves (id BIGINT, n BIGINT);
                        LOAD INTO TABLE moves FROM LOCATION 'moves.csv';
                        MERGE INTO stock s USING moves m ON s.id = m.id WHEN MATCHED THEN UPDATE SET n = s.n + m.n; DROP TABLE moves""")
                .write("tests/rows.csv", "id,amount\n1,5\n2,50\n")
                .write("tests/one.csv", "n\n1\n")
                .write(
                        "tests/files.yml",
                        "task: bargains\ngiven: {orders: rows.csv}\nexpect: {bargains: tests/one.csv}")
                .write(
                        "tests/view.yml",
                        "task: bargains\nbizdate: 20221001\ngiven: {cheap: [{ds: 20221001}]}\nexpect: {bargains: [{n: 1, ds: 20221001}]}")
                .write(
                        "tests/merge.yml",
                        "task: stock\ngiven: {stock: [{id: 1, n: 1}, {id: 2, n: 2}], moves: [{id: 2, n: 5}]}\nexpect: {stock: [{n: 1}, {n: 7}]}");

        assertThat(shop.type("test").succeeded().out().lines()).hasSize(3);
    }

    @Test
    void aRecordedTestKeepsValuesOfEveryTypeAndCatchesAnEdit() {
        String columns =
                "s STRING, z STRING, e STRING, d DOUBLE, m DECIMAL(30,20), t TIMESTAMP, b BINARY, n MAP<STRING,ARRAY<DOUBLE>>, j JSON";
        shop.task("odd", "", columns, """
                        'a: b\\n#"\\'é', '0123', '', CAST('NaN' AS DOUBLE), 1.00000000000000000001BD, TIMESTAMP '2022-10-01 08:00:00.123',
                        unhex('00ff'), map('null', array(1e300D, NULL)), json_parse('{"a":[1]}')""")
                .task("same", "", columns, "* EXCEPT (ds) FROM odd " + TODAY)
                .backfilled();

        shop.type("test --record same --bizdate 20221002").succeeded();

        assertThat(shop.cli().read("tests/same_20221002.yml"))
                .contains("z: '0123'", "e: ''", "m: 1.00000000000000000001");
        shop.type("test").succeeded();
        assertThat(shop.type("test --record same --bizdate 20221002").exited(2).err())
                .contains("exists");
        shop.edit("same", "* EXCEPT (ds)", "* EXCEPT (ds) REPLACE (nullif(e, '') AS e)")
                .type("test")
                .exited(1);
    }

    @Test
    void aTestIsLentTheFunctionsThatATrialIs() {
        shop.cli()
                .write("tasks/inner.sql", "CREATE SQL FUNCTION one(@n BIGINT) AS @n + 1;")
                .write("tasks/outer.sql", "CREATE SQL FUNCTION two(@n BIGINT) AS one(one(@n));")
                .write("tests/t.yml", "task: caller\nexpect: {caller: [{n: 6}]}");
        shop.task("caller", "", "n BIGINT", "two(4)");

        assertThat(shop.type("test").succeeded().out()).isEqualTo("PASSED  t\n");
    }
}
