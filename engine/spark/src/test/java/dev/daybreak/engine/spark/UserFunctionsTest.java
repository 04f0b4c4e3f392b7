package dev.daybreak.engine.spark;

import static dev.daybreak.engine.udf.SampleJar.createFunction;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.engine.Costly;
import dev.daybreak.engine.Engines;
import dev.daybreak.engine.udf.SampleJar;
import dev.daybreak.engine.workspace.TestWarehouse;
import dev.daybreak.engine.workspace.WorkspaceOptions;
import dev.daybreak.sql.function.Callback;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

@Costly
class UserFunctionsTest {

    @Test
    void sparkComputesWhatLiesAroundTheCalls() {
        TestWarehouse warehouse = new TestWarehouse();
        SampleJar.in(warehouse.project());
        warehouse.run(createFunction("Words") + createFunction("Highest") + """
                CREATE TABLE review AS SELECT * FROM VALUES (2, 'c a', 'x'), (1, 'a b', 'y'), (3, 'z', NULL) t(id, body, tag)""");
        List<String> onSpark = new ArrayList<>();

        try (Engines engines = SparkContractTest.SPARK.start(warehouse.project())) {
            WorkspaceOptions options = SparkContractTest.SPARK
                    .options(engines, warehouse)
                    .loggingSqlTo(sql -> onSpark.add(sql.contains("`") ? sql : ""));

            assertThat(warehouse.run(options, """
                            SELECT word, highest(n) FROM (
                              SELECT words(body) AS (word, n) FROM (SELECT * FROM review WHERE tag > '' DISTRIBUTE BY 1 SORT BY id) r) w
                            GROUP BY word ORDER BY word""")).containsExactly("a,4.0", "b,2.0", "c,3.0", "total,4.0");
        }
        assertThat(String.join("", onSpark)).contains("WHERE", "ORDER BY").doesNotContain(Callback.STEM);
    }
}
