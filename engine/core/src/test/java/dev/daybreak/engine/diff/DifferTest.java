package dev.daybreak.engine.diff;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import dev.daybreak.engine.diff.TableDiff.ColumnChange;
import dev.daybreak.engine.warehouse.TableRows;
import dev.daybreak.engine.workspace.TestWarehouse;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.sql.table.ColumnSet;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DifferTest {
    private final TestWarehouse warehouse = new TestWarehouse();

    @ParameterizedTest
    @CsvSource(delimiterString = " | ", quoteCharacter = '¦', textBlock = """
            same     | CAST(NULL AS STRING) | CAST(NULL AS STRING)
            differs  | CAST(NULL AS STRING) | ''
            differs  | 'a' | 'a '
            same     | CAST('NaN' AS DOUBLE) | CAST('NaN' AS DOUBLE)
            differs  | CAST('NaN' AS DOUBLE) | 1.0D
            differs  | CAST('NaN' AS DOUBLE) | CAST(NULL AS DOUBLE)
            differs  | CAST('Infinity' AS DOUBLE) | 1.7e308D
            differs  | -1.7e308D | 1.7e308D
            rounding | 0.1D + 0.2D + 0.3D | 0.3D + 0.2D + 0.1D
            rounding | 0.1D + 0.2D - 0.3D | 0.0D
            rounding | 9000000.4999999981D | 9000000.5000000019D
            differs  | 1e-12D | 2e-12D
            differs  | 123456789.01D | 123456789.02D
            differs  | 1700000000001D | 1700000000002D
            same     | map('a', 1, 'b', 2) | map('b', 2, 'a', 1)
            same     | array(named_struct('m', map('a', 1, 'b', 2))) | array(named_struct('m', map('b', 2, 'a', 1)))
            same     | map('x', map('a', 1, 'b', 2)) | map('x', map('b', 2, 'a', 1))
            differs  | map('a', 1) | map('a', 2)
            differs  | array(1, 2) | array(2, 1)
            differs  | array(1.0D) | array(1.0D, NULL)
            differs  | named_struct('x', CAST(NULL AS DOUBLE)) | IF(FALSE, named_struct('x', 1.0D), NULL)
            rounding | array(array(0.1D + 0.2D), NULL) | array(array(0.3D), NULL)
            rounding | map('k', named_struct('x', 0.1D + 0.2D, 'y', 'a')) | map('k', named_struct('x', 0.3D, 'y', 'a'))
            differs  | map('k', named_struct('x', 0.1D + 0.2D, 'y', 'a')) | map('k', named_struct('x', 0.3D, 'y', 'b'))
            same     | CAST(100 AS INT) | 100L
            same     | 100L | CAST(100 AS DECIMAL(38, 18))
            same     | 1.50BD | CAST(1.5 AS DECIMAL(20, 6))
            differs  | 1.5BD | 2L
            same     | 1.1BD | 1.1D
            same     | 7L | '7'
            same     | 9007199254740992L | 9007199254740992D
            differs  | 9007199254740993L | 9007199254740992D
            differs  | 3L | 3.4D
            differs  | 16777217 | CAST(16777217 AS FLOAT)
            differs  | 1234567.89D | CAST(1234567.89 AS FLOAT)
            same     | DATE '2022-10-01' | DATETIME '2022-10-01 00:00:00'
            differs  | array(1) | 'x'
            differs  | unhex('00') | unhex('01')
            """)
    void valuesAreComparedAlikeWithAKeyAndWithout(String expected, String before, String after) {
        warehouse.run(
                "CREATE TABLE a AS SELECT 1 id, %s v; CREATE TABLE b AS SELECT 1 id, %s v".formatted(before, after));
        long differing = expected.equals("differs") ? 1 : 0;
        long rounding = expected.equals("rounding") ? 1 : 0;

        assertThat(counts(diff("id"))).containsExactly(0L, 0L, differing, rounding);
        assertThat(counts(diff())).containsExactly(differing, differing, 0L, rounding);
    }

    @Test
    void aKeyedDiffNamesTheColumnsAndShowsTheFirstRowsOfEachKind() {
        warehouse.run("""
                CREATE TABLE a AS SELECT * FROM VALUES (1, 'x', 1), (2, 'y', 2), (3, 'z', 3), (NULL, 'n', 4) t(id, s, n);
                CREATE TABLE b AS SELECT * FROM VALUES (1, 'x', 1), (2, 'Y', 2), (4, 'w', 3), (NULL, 'N', 5) t(id, s, n)""");

        TableDiff diff = diff("id");

        assertThat(counts(diff)).containsExactly(1L, 1L, 2L, 0L);
        assertThat(diff.columns())
                .extracting(ColumnChange::name, ColumnChange::rows)
                .containsExactly(tuple("s", 2L), tuple("n", 1L));
        assertThat(diff.samples())
                .map(sample -> sample.before() + " " + sample.after() + " " + sample.differing())
                .containsExactly(
                        "{id=2, s=y, n=2} {id=2, s=Y, n=2} [s]",
                        "{id=null, s=n, n=4} {id=null, s=N, n=5} [s, n]",
                        "{} {id=4, s=w, n=3} []",
                        "{id=3, s=z, n=3} {} []");
    }

    /** Tables of this size are only sampled for repeated keys, and for changed rows. */
    @Test
    void largeTablesAreCountedExactlyAlsoWithARareDuplicate() {
        warehouse.run("""
                CREATE TABLE a AS SELECT id, 0L AS n FROM (SELECT explode(sequence(1L, 1100000L)) AS id) ids;
                CREATE TABLE b AS SELECT id, id % 2 AS n FROM a WHERE id > 1""");

        TableDiff unique = diff("id");
        warehouse.run("INSERT INTO a VALUES (900000L, 0L); INSERT INTO b VALUES (900002L, 0L)");

        assertThat(counts(unique)).containsExactly(0L, 1L, 549_999L, 0L);
        assertThat(unique.samples()).map(sample -> sample.before().get("id")).containsExactly(3L, 5L, 7L, 1L);
        assertThat(counts(diff("id"))).containsExactly(1L, 2L, 549_999L, 0L);
    }

    @Test
    void columnsAreMatchedByNameAndThoseOfOneSideAreReported() {
        warehouse.run("""
                CREATE TABLE a AS SELECT * FROM VALUES (1, 'x', 5), (2, NULL, 6) t(id, gone, n);
                CREATE TABLE b AS SELECT * FROM VALUES (5L, 1, 'p'), (7L, 2, 'q') t(n, id, fresh)""");

        assertThat(diff("id").columns())
                .map(column -> column.name() + " " + column.kind() + " " + column.rows())
                .containsExactly("n RETYPED 1", "fresh ADDED 2", "gone REMOVED 1");
    }

    @Test
    void withoutAKeyTheColumnsWithOtherValuesAreStillNamed() {
        warehouse.run("""
                CREATE TABLE a AS SELECT * FROM VALUES (1, 'x'), (2, 'y') t(id, s);
                CREATE TABLE b AS SELECT * FROM VALUES (1, 'X'), (2, 'Y') t(id, s)""");

        assertThat(diff().differIn()).containsExactly("s");
    }

    @Test
    void rowsOfDifferentDatesAreNeverPaired() {
        warehouse.run("""
                CREATE TABLE a (id INT, n INT) PARTITIONED BY (ds STRING); CREATE TABLE b LIKE a;
                INSERT INTO a PARTITION (ds) VALUES (1, 1, '1'), (2, 1, '2'); INSERT INTO b PARTITION (ds) VALUES (1, 1, '2'), (2, 5, '2')""");

        TableDiff diff = diff("id");

        assertThat(diff.key()).containsExactly("id", "ds");
        assertThat(counts(diff)).containsExactly(1L, 1L, 1L, 0L);
    }

    /** Few values, so that keys repeat, are NULL, and rows occur several times. One side's doubles are a step off. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
    void theCountsAreThoseOfAModelInJava(int seed) {
        var random = new Random(seed);
        List<List<Integer>> before = rows(random, seed % 2 == 0);
        List<List<Integer>> after = rows(random, seed % 4 == 0);
        warehouse.run(create("a", before, "") + create("b", after, " + 1e-15D"));
        Multiset<List<Integer>> removed = Multisets.difference(HashMultiset.create(before), HashMultiset.create(after));
        Multiset<List<Integer>> added = Multisets.difference(HashMultiset.create(after), HashMultiset.create(before));
        long changed = Multisets.intersection(keys(removed), keys(added)).size();

        assertThat(counts(diff())).startsWith((long) added.size(), (long) removed.size(), 0L);
        assertThat(counts(diff("k"))).startsWith(added.size() - changed, removed.size() - changed, changed);
    }

    @Test
    void aReaderNoticesOnlyItsOwnColumnsButAlsoValuesThatChangePlaces() {
        warehouse.run("""
                CREATE TABLE a (x INT, y INT, z DOUBLE) PARTITIONED BY (ds STRING); CREATE TABLE b LIKE a;
                INSERT INTO a PARTITION (ds) VALUES (1, 1, 0D, '1'), (2, 2, 0D, '1'), (3, 3, 0D, '2'), (4, 4, 0D, '2');
                INSERT INTO b PARTITION (ds) VALUES (2, 1, 0D, '1'), (1, 2, 0D, '1'), (4, 4, 0D, '2'), (3, 3, 0D, '2')""");

        assertThat(differing()).isEmpty();
        assertThat(differing("x", "ds")).isEmpty();
        assertThat(differing("y", "z")).isEmpty();
        assertThat(differing("x", "y", "ds")).containsExactly("ds=1");
        assertThat(differing("x", "y")).containsExactly("");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " | ", quoteCharacter = '¦', textBlock = """
            0.1D + 0.2D v, 1 w | 0.3D v, 1 w
            0D v, 1 w | CAST('-0.0' AS DOUBLE) v, 1 w
            map('a', 1, 'b', 2) v, 1 w | map('b', 2, 'a', 1) v, 1 w
            1 v, 1 w | 1L v, 1 w
            1 v, 1 w | 1 w, 1 v
            1 v, 1 w | 1 v
            """)
    void whateverAReaderCouldTellApartIsNotTheSame(String before, String after) {
        warehouse.run("CREATE TABLE a AS SELECT %s; CREATE TABLE b AS SELECT %s".formatted(before, after));

        assertThat(differing("v")).isNotEmpty();
    }

    private List<String> differing(String... columns) {
        try (Workspace workspace = warehouse.begin()) {
            return workspace
                    .comparisons()
                    .sameness(rowsOf(workspace, "a"), rowsOf(workspace, "b"))
                    .differing(ColumnSet.of(List.of(columns)))
                    .partitions()
                    .stream()
                    .map(String::valueOf)
                    .toList();
        }
    }

    private TableDiff diff(String... key) {
        try (Workspace workspace = warehouse.begin()) {
            return workspace
                    .comparisons()
                    .diff(
                            rowsOf(workspace, "a"),
                            rowsOf(workspace, "b"),
                            new DiffOptions(List.of(key), DiffOptions.TOLERANCE, 3));
        }
    }

    private static TableRows rowsOf(Workspace workspace, String table) {
        return workspace
                .comparisons()
                .published(TableName.of(table), PartitionFilter.ALL)
                .orElseThrow();
    }

    private static List<Long> counts(TableDiff diff) {
        return List.of(diff.added(), diff.removed(), diff.changed(), diff.rounding());
    }

    private static List<List<Integer>> rows(Random random, boolean uniqueKeys) {
        return IntStream.range(0, 20 + random.nextInt(20))
                .mapToObj(i -> List.of(uniqueKeys ? i : random.nextInt(5), random.nextInt(2), 1 + random.nextInt(3)))
                .toList();
    }

    private static Multiset<Integer> keys(Multiset<List<Integer>> rows) {
        return HashMultiset.create(rows.stream().map(row -> row.get(0)).toList());
    }

    private static String create(String table, List<List<Integer>> rows, String noise) {
        return rows.stream()
                .map(row -> "(%s, %s, %s)".formatted(row.toArray()))
                .collect(joining(
                        ", ",
                        "CREATE TABLE " + table + " AS SELECT nullif(k, 0) k, nullif(n, 0) n, d / 3" + noise
                                + " d FROM VALUES ",
                        " t(k, n, d);"));
    }
}
