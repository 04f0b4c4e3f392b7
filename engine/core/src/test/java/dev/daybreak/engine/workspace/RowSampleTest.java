package dev.daybreak.engine.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowSampleTest {
    private static final int SIZE = 1000;
    private static final TestWarehouse WAREHOUSE = new TestWarehouse();

    /** The cases take the three ways to sample: by a key, by all columns, and by counting copies. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            keyed    | 600 | i
            null_key | 600 | if(i % 10 = 0, NULL, i)
            plain    | 20  | i
            copies   | 20  | i % 3
            """)
    void aSampleIsFairAndDoesNotDependOnTheOrderOfRows(String name, int thousands, String first) {
        String rows =
                ("SELECT %s AS a, i %% 10 = 0 AS marked FROM (SELECT x * 1000 + y AS i FROM (SELECT explode(sequence(0, %d)) AS x) xs"
                                + " LATERAL VIEW explode(sequence(0, 999)) ys AS y) n")
                        .formatted(first, thousands - 1);
        WAREHOUSE.run(
                "CREATE TABLE %1$s AS %2$s; CREATE TABLE %1$s_sorted AS SELECT * FROM %1$s ORDER BY marked, a DESC LIMIT 1000000"
                        .formatted(name, rows));

        List<List<Object>> sample = sample(name);

        assertThat(sample).hasSizeBetween(SIZE * 85 / 100, SIZE * 115 / 100);
        assertThat(sample).filteredOn(row -> row.get(1).equals(true)).hasSizeBetween(SIZE * 6 / 100, SIZE * 14 / 100);
        assertThat(HashMultiset.create(sample(name + "_sorted"))).isEqualTo(HashMultiset.create(sample));
    }

    @Test
    void everyTypeComesAsANumberABooleanOrShortText() {
        WAREHOUSE.run("""
                CREATE TABLE typed AS SELECT 1.50BD AS d, DATE '2022-10-01' AS day, repeat('x', 300) AS long_text, array(1, 2) AS a,
                    map('k', 1) AS m, named_struct('f', 1) AS s, unhex('00ff') AS b""");

        assertThat(sample("typed"))
                .containsExactly(
                        List.of(1.5, "2022-10-01", "x".repeat(200), "2 items", "1 items", "a struct", "2 bytes"));
    }

    private static List<List<Object>> sample(String name) {
        try (Workspace workspace = Workspace.begin(WAREHOUSE.warehouse(), WAREHOUSE.onDay(1))) {
            TableName table = TableName.of(name);
            List<Column> columns = workspace.schemas().find(table).orElseThrow().columns();
            return workspace
                    .sample(table, new Slice.Stored(PartitionFilter.ALL), columns, SIZE)
                    .values();
        }
    }
}
