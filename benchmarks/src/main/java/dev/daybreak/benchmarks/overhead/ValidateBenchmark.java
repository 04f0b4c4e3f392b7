package dev.daybreak.benchmarks.overhead;

import static java.util.stream.Collectors.joining;

import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.Benchmark;
import dev.daybreak.benchmarks.harness.Timing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** How the time of {@code validate} grows with a project. Every statement resolves, so nothing is skipped. */
public final class ValidateBenchmark implements Benchmark {
    /** Makes each script 100 lines long. */
    private static final int MEASURES = 25;

    private static final String SCRIPT = """
            --@check=unique(item_id)
            CREATE TABLE IF NOT EXISTS t%1$d (
                item_id BIGINT COMMENT 'The item',
                seller STRING,
            %4$s
            ) PARTITIONED BY (ds STRING) LIFECYCLE 90;

            WITH recent AS (
                SELECT *
                FROM t%2$d
                WHERE ds <= '${bizdate}'
                  AND ds > to_char(dateadd(to_date('${bizdate}', 'yyyymmdd'), -7, 'dd'), 'yyyymmdd')
            ),
            latest AS (
                SELECT item_id, seller, row_number() OVER (PARTITION BY item_id ORDER BY m0 DESC) AS place
                FROM t%3$d
                WHERE ds = '${bizdate}'
            )
            INSERT OVERWRITE TABLE t%1$d PARTITION (ds = '${bizdate}')
            SELECT r.item_id,
                max(coalesce(l.seller, concat('shop_', substr(r.seller, 1, 8)))) AS seller,
            %5$s
            FROM recent r
            LEFT JOIN latest l
              ON l.item_id = r.item_id AND l.place = 1
            WHERE r.seller NOT LIKE 'test%%'
            GROUP BY r.item_id;
            """;

    @Override
    public String name() {
        return "validate";
    }

    @Override
    public String description() {
        return "validate on scripts=1000 scripts of 100 lines and on ten times as many, each in a new process";
    }

    @Override
    public void run(Bench bench) throws Exception {
        int scripts = bench.option("scripts", 1000);
        for (int size : new int[] {scripts, scripts * 10}) {
            Path project = generate(bench, size);
            double millis =
                    Timing.median(bench.option("rounds", 3), () -> bench.launch(project, "validate", "--strict"));
            bench.report(size + " scripts", millis / 1000, "s");
        }
    }

    private static Path generate(Bench bench, int scripts) throws IOException {
        String folder = "project" + scripts;
        String columns = lines(m -> "    m" + m + " DOUBLE");
        bench.write(
                folder + "/tasks/t0.sql",
                "CREATE TABLE IF NOT EXISTS t0 (item_id BIGINT, seller STRING, " + columns
                        + ") PARTITIONED BY (ds STRING);");
        Random random = new Random(scripts);
        for (int table = 1; table <= scripts; table++) {
            String measures =
                    lines(m -> "    sum(CASE WHEN r.m%d > %d\n        THEN round(r.m%d * 1.5, 2) ELSE 0 END) AS m%d"
                            .formatted(m, random.nextInt(100), random.nextInt(MEASURES), m));
            bench.write(
                    folder + "/tasks/t" + table + ".sql",
                    SCRIPT.formatted(table, random.nextInt(table), random.nextInt(table), columns, measures));
        }
        return bench.scratch().resolve(folder);
    }

    private static String lines(IntFunction<String> line) {
        return IntStream.range(0, MEASURES).mapToObj(line).collect(joining(",\n"));
    }
}
