package dev.daybreak.benchmarks.overhead;

import dev.daybreak.benchmarks.harness.Bench;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Layers of tasks that each rewrite and check 1,000 rows, and wait for the whole layer before them.
 *
 * @param apart whether each has a call that makes it run in a worker process
 */
record SmallTasks(int layers, int width, boolean apart) {
    private static final String FIRST_ROWS =
            "SELECT id, id AS amount, CONCAT('item ', id) FROM (SELECT EXPLODE(SEQUENCE(1L, 1000L)) AS id) ids";
    private static final String NEXT_ROWS = "SELECT id, amount + 1, label FROM %s WHERE ds = '${bizdate}'";
    private static final String SCRIPT = """
            --@extra_input=%2$s
            --@check=not_empty
            --@check=min(amount) >= 0
            --@check=row_count change vs 1d block 50%%
            CREATE TABLE IF NOT EXISTS %1$s (id BIGINT, amount BIGINT, label STRING) PARTITIONED BY (ds STRING);
            INSERT OVERWRITE TABLE %1$s PARTITION (ds = '${bizdate}')
            %3$s;
            """;

    SmallTasks(int layers, int width) {
        this(layers, width, false);
    }

    int count() {
        return layers * width;
    }

    Path writeProject(Bench bench, String folder) throws IOException {
        for (int layer = 0; layer < layers; layer++) {
            for (int place = 0; place < width; place++) {
                String rows = layer == 0 ? FIRST_ROWS : NEXT_ROWS.formatted(name(layer - 1, place));
                String script = SCRIPT.formatted(
                        name(layer, place),
                        layer == 0 ? "" : names(layer - 1),
                        apart && layer > 0 ? rows + " AND repeat(label, id % 2) IS NOT NULL" : rows);
                bench.write(folder + "/tasks/" + name(layer, place) + ".sql", script);
            }
        }
        return bench.scratch().resolve(folder);
    }

    private String names(int layer) {
        return IntStream.range(0, width).mapToObj(place -> name(layer, place)).collect(Collectors.joining(","));
    }

    private static String name(int layer, int place) {
        return "t" + layer + "_" + place;
    }
}
