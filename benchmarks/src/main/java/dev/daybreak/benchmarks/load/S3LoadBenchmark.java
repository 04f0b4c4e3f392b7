package dev.daybreak.benchmarks.load;

import com.google.common.base.Splitter;
import dev.daybreak.benchmarks.harness.BareDuckDb;
import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.Benchmark;
import dev.daybreak.benchmarks.harness.PeakMemory;
import dev.daybreak.scheduler.state.StateDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Times an export to an S3 bucket and a load from it, beside the same on a local disk. SeaweedFS serves the bucket on
 * loopback, so the times include no network, but the server competes for the processors.
 */
public final class S3LoadBenchmark implements Benchmark {
    private static final int PORT = 18_333;
    private static final String KEY = "benchmark-key";
    private static final String OBJECT = "'s3://orders/orders.csv'";

    @Override
    public String name() {
        return "load-s3";
    }

    @Override
    public String description() {
        return "an export of rows=10000000 as CSV to a bucket, and their load from it, with any memory=400MB; needs SeaweedFS's weed";
    }

    @Override
    public void run(Bench bench) throws Exception {
        int rows = bench.option("rows", 10_000_000);
        Orders orders = new Orders(bench);
        String limit = bench.options().containsKey("memory")
                ? "memory: " + bench.options().get("memory")
                : "";
        bench.write("daybreak.yml", """
                stores:
                  orders: {url: "s3://orders", endpoint: "http://127.0.0.1:%d", key: %s, secret: %<s}
                """.formatted(PORT, KEY) + limit);
        Process server = startServer(Files.createDirectory(bench.scratch().resolve("server")));
        // Held open, so that no command spends time on starting it.
        try (StateDatabase unused = StateDatabase.openEmbedded(bench.scratch());
                BareDuckDb duckDb = new BareDuckDb()) {
            awaitPort(server);
            for (int count : List.of(rows / 10, rows)) {
                orders.writeCsv(duckDb, count);
                orders.writeTask("LOCATION 'orders.csv'");
                measure(bench, "load from a disk", count, "run", "--bizdate", "20221001");
                measure(bench, "export to a disk", count, "sql", "UNLOAD FROM orders INTO LOCATION 'out.csv'");
                measure(bench, "export to the bucket", count, "sql", "UNLOAD FROM orders INTO LOCATION " + OBJECT);
                orders.writeTask("LOCATION " + OBJECT);
                measure(bench, "load from the bucket", count, "run", "--bizdate", "20221001");
            }
        } finally {
            server.destroyForcibly().waitFor();
        }
    }

    private static void measure(Bench bench, String what, int rows, String... command)
            throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process process = bench.process(bench.scratch(), command).start();
        double memory = PeakMemory.mebibytesOf(process);
        if (process.exitValue() != 0) {
            throw new IllegalStateException(bench.processOutput());
        }
        String label = String.format(Locale.ROOT, "%s, %,d rows", what, rows);
        bench.report(label + ", a new process", (System.nanoTime() - start) / 1e9, "s");
        bench.report(label + ", peak memory", memory, "MiB");
    }

    private static Process startServer(Path folder) throws IOException {
        Path installed = Path.of(System.getProperty("user.home"), ".cache/daybreak/seaweedfs/bin/weed");
        String command =
                " server -s3 -dir=. -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.peers=none -master.telemetry=false"
                        + " -s3.port.iceberg=0 -volume.max=100 -master.volumeSizeLimitMB=4000"
                        + " -s3.port=%d -master.port=%d -volume.port=%d -filer.port=%d"
                                .formatted(PORT, PORT + 1, PORT + 2, PORT + 3);
        var builder = new ProcessBuilder(Files.isExecutable(installed) ? installed.toString() : "weed")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile());
        builder.command().addAll(Splitter.on(' ').omitEmptyStrings().splitToList(command));
        builder.environment().putAll(Map.of("AWS_ACCESS_KEY_ID", KEY, "AWS_SECRET_ACCESS_KEY", KEY));
        return builder.start();
    }

    private static void awaitPort(Process server) throws InterruptedException {
        while (!isListening()) {
            if (server.waitFor(200, TimeUnit.MILLISECONDS)) {
                throw new IllegalStateException("weed has ended; are the ports from " + PORT + " on free?");
            }
        }
    }

    private static boolean isListening() {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), PORT)) {
            return socket.isConnected();
        } catch (IOException notYet) {
            return false;
        }
    }
}
