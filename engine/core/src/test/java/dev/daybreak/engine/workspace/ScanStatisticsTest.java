package dev.daybreak.engine.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.daybreak.engine.duckdb.DuckDbSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is known about stored data may make a query faster, and must never change its answer. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ScanStatisticsTest {
    private static final String TEN_THOUSAND = "(SELECT explode(sequence(0, 9999)) AS n) numbers";

    private final TestWarehouse house = new TestWarehouse();

    @BeforeAll
    void fillTables() {
        house.run("""
                CREATE TABLE sales (price DECIMAL(15,2), rate DECIMAL(15,2), units BIGINT) PARTITIONED BY (kind STRING);
                INSERT INTO sales PARTITION (kind = 'usual') SELECT 19.99BD, -0.05BD, 3 FROM %1$s;
                INSERT INTO sales PARTITION (kind = 'edge') SELECT 9999999.99BD, -9999999.99BD, 1000000000 FROM %1$s;
                INSERT INTO sales PARTITION (kind = 'vast') SELECT IF(n = 0, -9999999999999.99BD, 0), 10000, 1 FROM %1$s;
                INSERT INTO sales PARTITION (kind = 'no bounds') VALUES (9999999999999.99BD, 10000, 1);

                CREATE TABLE lines (order_id BIGINT, item BIGINT) PARTITIONED BY (part BIGINT);
                INSERT INTO lines PARTITION (part)
                SELECT id DIV 4 * 32, id * id %% 2147483647 * 48271 %% 2147483647 %% 50000, id DIV 500000
                FROM (SELECT m * 10000L + n AS id FROM (SELECT explode(sequence(0, 99)) AS m) blocks, %1$s) ids;
                CREATE TABLE orders AS SELECT CAST(n AS BIGINT) * 32 AS id, CONCAT('shop', n %% 7) AS store FROM %1$s;
                CREATE TABLE items AS SELECT CAST(n AS BIGINT) AS sku FROM %1$s;
                CREATE TABLE bulk AS SELECT TRUE AS flag FROM lines, (SELECT * FROM items LIMIT 9) nine;
                ALTER TABLE orders CHANGE COLUMN store RENAME TO outlet;
                """.formatted(TEN_THOUSAND));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            sum(price * (1 - rate))        | 'usual'              | true  | 209895.0000
            max(units * price)             | 'usual'              | true  | 59.97
            max(price * rate * rate)       | 'usual'              | true  | 0.049975
            min(price * rate)              | 'edge'               | true  | -99999999800000.0001
            sum(price * rate)              | 'edge'               | true  | -999999998000000001.0000
            max(price * (1 - rate))        | 'edge'               | false | 100000009799999.9901
            max(units * price * 2)         | 'edge'               | true  | 19999999980000000.00
            min(price * rate)              | 'usual', 'vast'      | false | -99999999999999900.0000
            max(price * rate)              | 'usual', 'no bounds' | false | 99999999999999900.0000
            """)
    void multipliesIn64BitsOnlyWhereTheBoundsOfAllFilesAllow(
            String value, String kinds, boolean in64Bits, String answer) {
        Logged query = run("SELECT " + value + " FROM sales WHERE kind IN (" + kinds + ")");

        assertThat(query.rows()).containsExactly(answer);
        assertThat(Pattern.compile("#\\d+\" AS DECIMAL\\((19|[23]\\d),")
                        .matcher(query.sql())
                        .find())
                .as(query.sql())
                .isEqualTo(!in64Bits);
    }

    @Test
    void aColumnThatAlsoHoldsOtherValuesIsNotJudgedByItsTable() {
        assertThat(house.run("""
                        SELECT max(price * rate) FROM (
                            SELECT price, rate FROM sales WHERE kind = 'usual'
                            UNION ALL SELECT CAST(9999999999999.99BD AS DECIMAL(15,2)), CAST(10000 AS DECIMAL(15,2))) mixed""")).containsExactly("99999999999999900.0000");
    }

    @Test
    void aLargeJoinIsPlannedWithTheNumberOfDifferentKeys() {
        Logged query = run("""
                WITH sold AS (SELECT order_id AS sale, item FROM lines)
                SELECT count(*) FROM sold JOIN orders ON sale = id LEFT JOIN items ON item = sku
                WHERE outlet = 'shop0' AND EXISTS (SELECT * FROM bulk)""");

        assertThat(query.rows()).containsExactly("5716");
        assertThat(query.estimate("order_id")).isCloseTo(250_000, withinPercentage(20));
        assertThat(query.estimate("item")).isCloseTo(50_000, withinPercentage(20));
        assertThat(query.estimate("id")).isEqualTo(10_000);
        assertThat(query.estimate("outlet")).isEqualTo(7);
    }

    @Test
    void aSmallJoinIsNotSampled() {
        Logged query = run("SELECT count(*) FROM orders JOIN items a ON id = a.sku JOIN items b ON a.sku = b.sku");

        assertThat(query.rows()).containsExactly("313");
        assertThat(query.sql()).doesNotContain("distinct_count");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT count(*) FROM (SELECT max(id) AS last FROM orders) one                            | 1
            SELECT count(*) FROM items WHERE EXISTS (SELECT max(id) FROM orders WHERE id < 0)        | 10000
            SELECT count(*) FROM (SELECT DISTINCT * FROM orders) whole                               | 10000
            SELECT count(*) FROM (SELECT * FROM orders ORDER BY id LIMIT 3) few                      | 3
            SELECT count(outlet) FROM (SELECT * FROM orders UNION SELECT * FROM orders) both_halves  | 10000
            SELECT count(*) FROM (SELECT * FROM items) a LATERAL VIEW explode(array(1, 2)) b AS copy | 20000
            """)
    void columnsThatNothingReadsStillCountTheirRows(String query, String answer) {
        assertThat(house.run(query)).containsExactly(answer);
    }

    @Test
    void aCopyInMemoryServesNeitherAnotherVersionNorADamagedFile() throws IOException {
        String fill = "INSERT OVERWRITE TABLE hot SELECT order_id, # FROM lines WHERE order_id < 800000";
        String query = "SELECT count(*), max(version) FROM hot";
        house.run("CREATE TABLE hot (id BIGINT, version BIGINT);" + fill.replace("#", "1"));
        assertThat(runOften(query).sql()).contains("copy#").doesNotContain("read_parquet");
        assertThat(house.run(house.options().runningApart(true), query)).containsExactly("100000,1");

        house.run(fill.replace("#", "2"));

        assertThat(house.run(query)).containsExactly("100000,2");
        assertThat(runOften(query).rows()).containsExactly("100000,2");

        for (Path file : house.files(".parquet")) {
            if (file.toString().contains("/hot/")) {
                Files.writeString(file, "x", StandardOpenOption.APPEND);
            }
        }

        assertThatThrownBy(() -> house.run(query)).hasMessageContaining("but was written with");
    }

    private Logged runOften(String query) {
        for (int i = 1; i < DuckDbSession.READS_BEFORE_COPYING; i++) {
            house.run(query);
        }
        return run(query);
    }

    private Logged run(String query) {
        List<String> sql = new ArrayList<>();
        List<String> rows = house.run(house.options().loggingSqlTo(sql::add), query);
        return new Logged(rows, String.join("\n", sql));
    }

    private record Logged(List<String> rows, String sql) {
        long estimate(String column) {
            Matcher count = Pattern.compile("\"" + column + "\"': MAP \\{'distinct_count': '(\\d+)'")
                    .matcher(sql);
            assertThat(count.find()).as(sql).isTrue();
            return Long.parseLong(count.group(1));
        }
    }
}
