package dev.daybreak.benchmarks.load;

import dev.daybreak.benchmarks.harness.BareDuckDb;
import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.Benchmark;
import dev.daybreak.sql.type.DataType;
import dev.daybreak.sql.type.DataType.Primitive;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/**
 * Times a load from MariaDB, beside that database's own client writing the rows to a file. The server runs on loopback
 * and holds the table in memory. It needs {@code mariadbd} and {@code mariadb}.
 */
public final class MySqlLoadBenchmark implements Benchmark {
    private static final String QUERY = "select * from shop.orders where id < ";

    @Override
    public String name() {
        return "load-mysql";
    }

    @Override
    public String description() {
        return "a task that loads rows=5000000 from MariaDB, beside its own client writing them to a file";
    }

    @Override
    public void run(Bench bench) throws Exception {
        int rows = bench.option("rows", 5_000_000);
        Orders orders = new Orders(bench);
        try (MariaDb server =
                        MariaDb.start(Files.createDirectory(bench.scratch().resolve("mariadb")));
                BareDuckDb duckDb = new BareDuckDb()) {
            Path output = bench.scratch().resolve("mariadb.tsv");
            server.run(
                    """
                    CREATE DATABASE shop CHARACTER SET utf8mb4;
                    CREATE TABLE shop.orders (%s, PRIMARY KEY (id));
                    LOAD DATA INFILE '%s' INTO TABLE shop.orders FIELDS TERMINATED BY ',' OPTIONALLY ENCLOSED BY '"' IGNORE 1 LINES
                      (%s) SET discount = nullif(@discount, '')""".formatted(
                                    Orders.columns((name, type) -> name + " " + mySqlType(type)),
                                    orders.writeCsv(duckDb, rows),
                                    Orders.columns((name, type) -> name.equals("discount") ? "@discount" : name)),
                    output);
            bench.write(
                    "daybreak.yml",
                    "connections: {shop: {url: 'jdbc:mysql://127.0.0.1:%s/shop', user: root}}"
                            .formatted(server.port()));
            for (int count : new int[] {rows / 10, rows}) {
                orders.writeTask("CONNECTION shop QUERY '" + QUERY + count + "'");
                orders.reportMemory(count);
            }
            orders.reportTimeBeside("mariadb --quick --batch", () -> server.run(QUERY + rows, output));
        }
    }

    private static String mySqlType(DataType type) {
        return type == Primitive.STRING ? "VARCHAR(64)" : type == Primitive.TIMESTAMP ? "DATETIME" : type.toString();
    }

    /** Without the tables of logins, the server needs no installation and starts on an empty folder. */
    private record MariaDb(Process process, int port) implements AutoCloseable {
        static MariaDb start(Path folder) throws IOException, InterruptedException {
            int port;
            try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                port = free.getLocalPort();
            }
            Path debian = Path.of("/usr/sbin/mariadbd");
            Path log = folder.resolve("log");
            Process process = new ProcessBuilder(
                            Files.exists(debian) ? debian.toString() : "mariadbd",
                            "--no-defaults",
                            "--datadir=" + folder,
                            "--socket=" + folder.resolve("socket"),
                            "--user=" + System.getProperty("user.name"),
                            "--bind-address=127.0.0.1",
                            "--port=" + port,
                            "--skip-grant-tables",
                            "--skip-ssl",
                            "--innodb-buffer-pool-size=1G")
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            while (!Files.readString(log).contains("ready for connections")) {
                if (process.waitFor(100, TimeUnit.MILLISECONDS)) {
                    throw new IllegalStateException("mariadbd did not start:\n" + Files.readString(log));
                }
            }
            return new MariaDb(process, port);
        }

        void run(String sql, Path output) throws IOException, InterruptedException {
            Process client = new ProcessBuilder(
                            "mariadb",
                            "--no-defaults",
                            "--host=127.0.0.1",
                            "--port=" + port,
                            "--default-character-set=utf8mb4",
                            "--quick",
                            "--batch",
                            "--execute=" + sql)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .redirectOutput(output.toFile())
                    .start();
            if (client.waitFor() != 0) {
                throw new IllegalStateException("mariadb failed: " + sql);
            }
        }

        @Override
        public void close() {
            process.destroyForcibly().onExit().join();
        }
    }
}
