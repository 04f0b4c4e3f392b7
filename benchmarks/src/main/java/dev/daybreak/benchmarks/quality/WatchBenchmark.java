package dev.daybreak.benchmarks.quality;

import com.google.common.math.Quantiles;
import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.Benchmark;
import dev.daybreak.benchmarks.harness.InstanceTimes;
import dev.daybreak.dqc.drift.Drift;
import dev.daybreak.project.calendar.Bizdates;
import java.io.IOException;
import java.time.LocalDate;
import java.util.stream.IntStream;

/**
 * The cost of the default drift watch: the same task with it and with {@code allow_drift}, taking turns in one slot.
 */
public final class WatchBenchmark implements Benchmark {
    private static final LocalDate FIRST = LocalDate.of(2022, 1, 1);
    private static final int SMALL_DAYS_TIMED = 120;
    private static final int LARGE_DAYS_TIMED = 5;

    private static final String SMALL = """
            CREATE TABLE IF NOT EXISTS %1$s (id BIGINT, amount BIGINT, label STRING) PARTITIONED BY (ds STRING);
            INSERT OVERWRITE TABLE %1$s PARTITION (ds = '${bizdate}')
            SELECT id, abs(hash(id, ${bizdate})) %% 500, CONCAT('item ', id) FROM (SELECT EXPLODE(SEQUENCE(1L, 1000L)) AS id) ids;
            """;

    private static final String ROWS = """
            SELECT id, abs(hash(id)) %% 100000 AS sku_id, abs(hash(id, 1)) %% 1000000 AS buyer_id,
                   concat('product ', abs(hash(id)) %% 100000) AS title, concat('category ', abs(hash(id)) %% 200) AS category,
                   if(id %% 7 = 0, 'sent', 'paid') AS status, id %% 5 + 1 AS quantity,
                   CAST(abs(hash(id, 2)) %% 9000 / 100 AS DECIMAL(10, 2)) AS price,
                   CAST(abs(hash(id, 3)) %% 90000 / 100 AS DECIMAL(18, 2)) AS amount, abs(hash(id, 4)) %% 1000 / 7 AS weight,
                   from_unixtime(1600000000 + abs(hash(id, 5)) %% 86400) AS paid_at, concat('ORD-', id) AS order_no,
                   concat('c', abs(hash(id, 6)) %% 30) AS country, id %% 3 = 0 AS is_gift, abs(hash(id, 8)) %% 500 AS shop_id,
                   concat('user', abs(hash(id, 1)) %% 1000000, '@example.com') AS email, abs(hash(id, 9)) %% 100 AS discount,
                   concat('channel ', abs(hash(id, 10)) %% 4) AS channel, abs(hash(id, 11)) %% 9 AS days_to_ship,
                   abs(hash(id, 12)) %% 100000 / 100 AS fee
            FROM (SELECT CAST(i AS BIGINT) * 1000 + j AS id
                  FROM (SELECT explode(sequence(0, %1$d)) AS i) a LATERAL VIEW explode(sequence(0, 999)) b AS j
                  WHERE i * 1000 < %2$s) n
            """;

    private static final String LARGE = """
            CREATE TABLE IF NOT EXISTS %1$s (id BIGINT, sku_id BIGINT, buyer_id BIGINT, title STRING, category STRING,
                status STRING, quantity BIGINT, price DECIMAL(10, 2), amount DECIMAL(18, 2), weight DOUBLE, paid_at DATETIME,
                order_no STRING, country STRING, is_gift BOOLEAN, shop_id BIGINT, email STRING, discount BIGINT,
                channel STRING, days_to_ship BIGINT, fee DOUBLE) PARTITIONED BY (ds STRING);
            INSERT OVERWRITE TABLE %1$s PARTITION (ds = '${bizdate}')
            """;

    @Override
    public String name() {
        return "watch";
    }

    @Override
    public String description() {
        return "what the default drift watch adds to a small task, and to one that writes rows=10000000 of 20 columns";
    }

    @Override
    public void run(Bench bench) throws IOException {
        Bench small = project(bench, "small", SMALL);
        backfill(small, 0, Drift.MEMORY + SMALL_DAYS_TIMED, 0);
        report(small, "1,000 rows", Drift.MEMORY, SMALL_DAYS_TIMED);

        int rows = bench.option("rows", 10_000_000);
        Bench copying = project(bench, "copying", LARGE + "SELECT * FROM source WHERE id < ${rows}");
        copying.daybreak(copying.scratch(), "sql", "CREATE TABLE source AS " + ROWS.formatted(rows / 1000 - 1, rows));
        timeLarge(copying, "%,d rows copied".formatted(rows), rows);
        String computed = ROWS.formatted(rows / 1000 - 1, "${rows}").replace("%", "%%");
        timeLarge(project(bench, "computing", LARGE + computed), "%,d rows computed".formatted(rows), rows);
    }

    /** Small days give the watch a history to judge by, at a fraction of the time and the disk. */
    private static void timeLarge(Bench project, String name, int rows) throws IOException {
        backfill(project, 0, Drift.FEWEST_DAYS, Math.min(rows, 20_000));
        backfill(project, Drift.FEWEST_DAYS, LARGE_DAYS_TIMED, rows);
        report(project, name, Drift.FEWEST_DAYS, LARGE_DAYS_TIMED);
    }

    private static Bench project(Bench bench, String folder, String script) throws IOException {
        var project = new Bench(bench.scratch().resolve(folder), bench.options());
        project.write("daybreak.yml", "slots: 1\nparams: {rows: 1}\n");
        project.write("tasks/plain.sql", "--@check=allow_drift\n" + script.formatted("plain"));
        project.write("tasks/watched.sql", script.formatted("watched"));
        return project;
    }

    private static void backfill(Bench project, int firstDay, int days, int rows) {
        project.daybreak(
                project.scratch(),
                "backfill",
                "--from",
                date(firstDay),
                "--to",
                date(firstDay + days - 1),
                "--param",
                "rows=" + rows);
    }

    private static void report(Bench project, String size, int firstDay, int days) throws IOException {
        String from = date(firstDay);
        String to = date(firstDay + days - 1);
        double plain = InstanceTimes.medianMillis(project, "plain", from, to);
        double watched = InstanceTimes.medianMillis(project, "watched", from, to);
        project.report(size + ", with allow_drift", plain, "ms");
        project.report("  the watch adds", watched - plain, "ms");
        project.report("  as a share", 100 * (watched / plain - 1), "%");
        double checking = Quantiles.median()
                .compute(IntStream.range(firstDay + days - LARGE_DAYS_TIMED, firstDay + days)
                        .mapToObj(day -> InstanceTimes.checkingMillis(project, "watched", date(day)))
                        .toList());
        project.report("  its checks, as logged", checking, "ms");
        project.report("  as a share of the rest of the task", 100 * checking / (watched - checking), "%");
    }

    private static String date(int day) {
        return Bizdates.format(FIRST.plusDays(day));
    }
}
