package dev.daybreak.benchmarks.quality;

import com.google.common.math.Quantiles;
import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.Benchmark;
import dev.daybreak.benchmarks.harness.InstanceTimes;
import java.io.IOException;
import java.util.stream.IntStream;

/**
 * Measures what ten rules add to a large task. It times the instances from claim to publish, since including the start
 * of the command would make the checks' share look smaller.
 */
public final class ChecksBenchmark implements Benchmark {
    private static final String SOURCES = """
            CREATE TABLE sku AS
            SELECT i AS sku_id, concat('product ', i) AS title, concat('category ', i %% 200) AS category,
                   CAST(i %% 9000 / 100 + 1 AS DECIMAL(10, 2)) AS price
            FROM (SELECT explode(sequence(0, 99999)) AS i) n;
            CREATE TABLE line AS
            SELECT id, abs(hash(id)) %% 100000 AS sku_id, abs(hash(id, 1)) %% 1000000 AS buyer_id,
                   id %% 5 + 1 AS quantity, if(id %% 7 = 0, 'sent', 'paid') AS status
            FROM (SELECT CAST(i AS BIGINT) * 1000 + j AS id
                  FROM (SELECT explode(sequence(0, %d)) AS i) a LATERAL VIEW explode(sequence(0, 999)) b AS j) n;
            """;

    private static final String TASK = """
            CREATE TABLE IF NOT EXISTS %1$s (id BIGINT, sku_id BIGINT, buyer_id BIGINT, title STRING, category STRING,
                status STRING, quantity BIGINT, price DECIMAL(10, 2), amount DECIMAL(18, 2)) PARTITIONED BY (ds STRING);
            INSERT OVERWRITE TABLE %1$s PARTITION (ds = '${bizdate}')
            SELECT l.id, l.sku_id, l.buyer_id, s.title, s.category, l.status, l.quantity, s.price, l.quantity * s.price
            FROM line l JOIN sku s ON l.sku_id = s.sku_id;
            """;

    private static final String RULES = """
            --@check=allow_drift
            --@check=row_count > 0
            --@check=row_count change vs 1d,7d warn 20% block 50%
            --@check=min(price) >= 0
            --@check=max(price) <= 100000
            --@check=avg(price) between 5 and 80
            --@check=max(quantity) <= 100
            --@check=sum(amount) change vs 1d warn 30%
            --@check=sum(quantity) drop vs avg7d warn 30%
            --@check=null_rate(buyer_id) <= 1%
            --@check=null_count(category) = 0
            """;

    @Override
    public String name() {
        return "checks";
    }

    @Override
    public String description() {
        return "a task that joins and writes rows=10000000, without checks and with ten bound and change rules";
    }

    @Override
    public void run(Bench bench) throws IOException {
        // With one slot the two tasks take turns.
        bench.write("daybreak.yml", "slots: 1\n");
        bench.write("tasks/plain.sql", "--@check=allow_empty\n--@check=allow_drift\n" + TASK.formatted("plain"));
        bench.write("tasks/checked.sql", RULES + TASK.formatted("checked"));
        bench.daybreak(bench.scratch(), "sql", SOURCES.formatted(bench.option("rows", 10_000_000) / 1000 - 1));
        bench.daybreak(bench.scratch(), "backfill", "--from", "20221001", "--to", "20221006");

        // The first day warms the JVM, and has no references to read.
        double plain = InstanceTimes.medianMillis(bench, "plain", "20221002", "20221006");
        double checked = InstanceTimes.medianMillis(bench, "checked", "20221002", "20221006");
        bench.report("without checks", plain, "ms");
        bench.report("with ten rules", checked, "ms");
        bench.report("the rules add", 100 * (checked / plain - 1), "%");
        double checking = Quantiles.median()
                .compute(IntStream.rangeClosed(2, 6)
                        .mapToObj(day -> InstanceTimes.checkingMillis(bench, "checked", "2022100" + day))
                        .toList());
        bench.report("measuring and judging, as logged", checking, "ms");
        bench.report("as a share of the rest of the task", 100 * checking / (checked - checking), "%");
    }
}
