package dev.daybreak.benchmarks.web;

import com.google.common.base.Stopwatch;
import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.Benchmark;
import dev.daybreak.benchmarks.harness.PeakMemory;
import dev.daybreak.engine.Disk;
import dev.daybreak.project.text.Wording;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Measures the time and memory of downloading a partition as CSV from {@code serve}. Each size gets a new server
 * process, since Linux reports only the peak memory of a process's whole life.
 */
public final class DownloadBenchmark implements Benchmark {
    private static final Pattern ADDRESS = Pattern.compile("Status page: (\\S+)/\\s");
    private static final int THOUSAND = 1_000;

    @Override
    public String name() {
        return "download";
    }

    @Override
    public String description() {
        return "time and peak memory of serve and its children, for a CSV of a tenth of rows=5000000 and of all";
    }

    @Override
    public void run(Bench bench) throws Exception {
        Path project = Disk.parent(bench.write("shop/daybreak.yml", "timezone: UTC\n"));
        bench.write("shop/tasks/idle.sql", "--@schedule=manual\nSELECT 1;\n");
        bench.daybreak(project, "sql", """
                CREATE TABLE orders (id BIGINT, item STRING, price DECIMAL(18,2), weight DOUBLE, paid_at DATETIME, city STRING)
                PARTITIONED BY (size STRING)""");
        int thousands = bench.option("rows", 5_000_000) / THOUSAND;
        for (int size : List.of(thousands / 10, thousands)) {
            bench.daybreak(project, "sql", """
                    INSERT INTO orders PARTITION (size = '%1$s')
                    SELECT a * 1000 + b, concat('item ', a * b), a * b / 100, a / 7,
                           dateadd(DATETIME '2022-01-01 00:00:00', a * 1000 + b, 'ss'), IF(b %% 2 = 0, '新加坡', 'Kuala Lumpur')
                    FROM (SELECT explode(sequence(1, %1$s)) AS a) x CROSS JOIN (SELECT explode(sequence(1, 1000)) AS b) y
                    """.formatted(size));
            measure(bench, project, size);
        }
    }

    private static void measure(Bench bench, Path project, int size) throws Exception {
        long rows = (long) size * THOUSAND;
        Process server = bench.process(project, "serve", "--port", "0").start();
        try {
            URI address = URI.create(awaitAddress(bench, server) + "/tables/orders/rows.csv?partition=size%3D" + size);
            String token =
                    Files.readString(project.resolve(".daybreak/reader-token")).strip();
            Stopwatch time = Stopwatch.createStarted();
            CompletableFuture<Long> lines = HttpClient.newHttpClient()
                    .sendAsync(
                            HttpRequest.newBuilder(address)
                                    .header("Authorization", "Bearer " + token)
                                    .build(),
                            HttpResponse.BodyHandlers.ofLines())
                    .thenApplyAsync(response -> response.body().count());
            double peak = PeakMemory.mebibytesOf(server, lines);
            if (lines.join() != rows + 1) {
                throw new IllegalStateException(lines.join() + " lines came, for " + rows + " rows");
            }
            bench.report(Wording.count(rows, "row") + ": time", time.elapsed().toMillis() / 1000.0, "s");
            bench.report(Wording.count(rows, "row") + ": peak memory", peak, "MiB");
        } finally {
            server.destroy();
            server.waitFor();
        }
    }

    private static String awaitAddress(Bench bench, Process server) throws IOException, InterruptedException {
        while (!server.waitFor(200, TimeUnit.MILLISECONDS)) {
            Matcher address = ADDRESS.matcher(bench.processOutput());
            if (address.find()) {
                return address.group(1);
            }
        }
        throw new IllegalStateException("serve ended:\n" + bench.processOutput());
    }
}
