package dev.daybreak.benchmarks.overhead;

import static java.util.stream.Collectors.joining;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.Benchmark;
import dev.daybreak.benchmarks.harness.Timing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * How long {@code validate} takes on a large project, with nothing remembered and after an edit, beside its time on the
 * example. Every statement resolves, so nothing is skipped.
 */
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
        return "validate on the example, on scripts=1000 scripts of 100 lines, afresh and after an edit, and on"
                + " larger=10 times as many, each in a new process";
    }

    @Override
    public void run(Bench bench) throws Exception {
        int scripts = bench.option("scripts", 1000);
        Path example = bench.copyExample("marketplace", bench.scratch().resolve("example"));
        Path project = generate(bench, scripts);
        Path edited = project.resolve("tasks/t" + scripts / 10 + ".sql");

        // Each edit follows a run on the same project, and finds what that has remembered.
        double[] millis = Timing.medians(
                bench.option("rounds", 5),
                () -> validateAfresh(bench, example),
                () -> validateAfresh(bench, project),
                () -> validateAfter(bench, project, edited, "l.place = 1", "l.place = 1 AND 1 = 1"),
                () -> validateAfter(bench, project, edited, "'The item", "'The item sold"));
        bench.report("the example", millis[0] / 1000, "s");
        bench.report(scripts + " scripts, with nothing remembered", millis[1] / 1000, "s");
        bench.report("after an edit to one query", millis[2] / 1000, "s");
        bench.report("  against the example", millis[2] / millis[0], "times");
        bench.report("after an edit to one table's definition", millis[3] / 1000, "s");
        bench.report("  against the example", millis[3] / millis[0], "times");

        int more = scripts * bench.option("larger", 10);
        if (more > scripts) {
            Path larger = generate(bench, more);
            bench.report(
                    more + " scripts, with nothing remembered",
                    Timing.once(() -> validateAfresh(bench, larger)) / 1000,
                    "s");
        }
    }

    private static void validateAfter(Bench bench, Path project, Path script, String old, String replacement)
            throws IOException, InterruptedException {
        Files.writeString(script, Files.readString(script).replace(old, replacement));
        validate(bench, project);
    }

    private static void validateAfresh(Bench bench, Path project) throws IOException, InterruptedException {
        if (Files.exists(cacheOf(bench))) {
            MoreFiles.deleteRecursively(cacheOf(bench), RecursiveDeleteOption.ALLOW_INSECURE);
        }
        validate(bench, project);
    }

    private static void validate(Bench bench, Path project) throws IOException, InterruptedException {
        ProcessBuilder process = bench.process(project, "validate", "--strict");
        process.environment().put("XDG_CACHE_HOME", cacheOf(bench).toString());
        if (process.start().waitFor() != 0) {
            throw new IllegalStateException("validate failed:\n" + bench.processOutput());
        }
    }

    private static Path cacheOf(Bench bench) {
        return bench.scratch().resolve("cache");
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
