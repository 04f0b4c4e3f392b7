package dev.daybreak.engine.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.engine.Costly;
import dev.daybreak.engine.Engines;
import dev.daybreak.engine.workspace.TestWarehouse;
import dev.daybreak.engine.workspace.WorkspaceOptions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Each of Spark's workers writes a file of its own, so the number of files shows how the work was divided. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Costly
class TuningTest {
    private static final String GROUPED = "SELECT n % 1000 AS k, count(*) AS c FROM big GROUP BY n % 1000";

    private TestWarehouse tables;
    private Engines engines;
    private WorkspaceOptions onSpark;

    @BeforeAll
    void fill() {
        tables = new TestWarehouse();
        engines = SparkContractTest.SPARK.start(tables.project());
        onSpark = SparkContractTest.SPARK.options(engines, tables);
        // One file of three row groups, and over 3 MB however it is compressed.
        tables.run("""
                CREATE TABLE big AS SELECT n, substr(md5(CAST(n AS STRING)), 1, 20) AS padding
                FROM (SELECT explode(sequence(1, 360000)) AS n) t;
                CREATE TABLE small AS SELECT explode(sequence(1, 100)) AS n""");
    }

    @AfterAll
    void stop() {
        engines.close();
    }

    @Test
    void mapJoinBroadcastsTheTableThatItNames() {
        String join = "EXPLAIN SELECT %s b.n FROM big b JOIN small s ON b.n = s.n";
        assertThat(String.join("\n", tables.run(onSpark, join.formatted("")))).doesNotContain("Broadcast");
        assertThat(String.join("\n", tables.run(onSpark, join.formatted("/*+ MAPJOIN(s) */"))))
                .containsPattern("BroadcastHashJoin .* BuildRight");
    }

    @Test
    void reducerAndJoinerCountsHoldUntilTheScriptResetsThemOrEnds() {
        assertThat(workers("SET odps.stage.reducer.num=3;", GROUPED)).isEqualTo(3);
        assertThat(workers("", GROUPED)).isOne();
        assertThat(workers("SET odps.stage.joiner.num=4;", "SELECT a.n FROM small a JOIN small b ON a.n = b.n"))
                .isEqualTo(4);
        assertThat(workers("SET odps.stage.reducer.num=3; SELECT 1; SET odps.stage.reducer.num=-1;", GROUPED))
                .isOne();
    }

    @Test
    void splitSizesDivideTheReading() {
        String small = "SET odps.sql.mapper.split.size=1;";
        assertThat(workers("", "SELECT n FROM big")).isLessThan(3);
        assertThat(workers(small, "SELECT n FROM big")).isEqualTo(3);
        assertThat(workers(small + "SET odps.sql.split.size={\"big\": 1024};", "SELECT n FROM big"))
                .isOne();
        assertThat(workers("", "SELECT n FROM big b /*+ split_size(1) */ WHERE n < 1000"))
                .isGreaterThan(3);
    }

    @Test
    void oneTableCanBeDividedByRowsOrIntoParts() {
        assertThat(workers("SET odps.sql.split.row.count={\"shop.small\": 40};", "SELECT n FROM small"))
                .isEqualTo(3);
        assertThat(workers("SET odps.sql.split.dop={\"small\": 5, \"big\": 9};", "SELECT n FROM small"))
                .isEqualTo(5);
    }

    private int workers(String settings, String query) {
        return tables.stage(onSpark, settings + "CREATE TABLE result AS " + query)
                .tables()
                .get(0)
                .writes()
                .get(0)
                .files()
                .size();
    }
}
