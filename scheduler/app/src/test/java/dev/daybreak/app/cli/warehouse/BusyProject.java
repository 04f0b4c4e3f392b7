package dev.daybreak.app.cli.warehouse;

import dev.daybreak.app.Cli;
import dev.daybreak.app.web.Served;
import dev.daybreak.scheduler.alert.channel.Receiver;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * A project whose server is caught in the middle of a bad day. The archive has its scripts and its {@code .daybreak}
 * under {@code project}, without the tokens and the database, and a backup of the same moment under {@code backup}.
 */
final class BusyProject {
    static final Instant STORED_AT = Instant.parse("2022-10-04T08:00:00Z");
    static final String TODAY = "20221003";
    static final String POSTGRES_VERSION = ".daybreak/postgres/data/PG_VERSION";

    private static final List<String> KEPT =
            List.of("tasks", ".daybreak/warehouse", ".daybreak/timezone", POSTGRES_VERSION);

    private BusyProject() {}

    static Cli at(Path directory, Instant now, Receiver pager) {
        return new Cli(directory, Clock.offset(Clock.systemUTC(), Duration.between(Instant.now(), now)))
                .configure("""
                        start: 20221002
                        alerts: {webhooks: [{format: json, name: pager, url: '%s'}], reminders: {count: 0}}""".formatted(pager.url()));
    }

    static void store(Path directory, Path archive) throws IOException {
        try (var pager = new Receiver()) {
            pager.answer(503, "down");
            Cli cli = withTasks(at(directory, STORED_AT, pager))
                    .configure("timezone: Asia/Shanghai")
                    .configure("connections: {partner: {url: 'jdbc:postgresql://127.0.0.1:" + closedPort()
                            + "/partner'}}");
            cli.run("pause", "paused").succeeded();
            try (var served = new Served(cli)) {
                Served.until(() ->
                        linesWith("an UNLOAD failed", cli.run("status", "owed", "--from", "20221002", "--to", TODAY))
                                        == 2
                                && served.state("total", "20221002").equals("SUCCEEDED")
                                && served.state("slow", TODAY).equals("RUNNING")
                                && linesWith("HTTP 503", cli.run("alerts")) == 2);
                cli.run("backup", "backup").succeeded();
                pack(directory, archive);
                // Otherwise the server would wait for the slow task as it stops.
                cli.write("mended", "");
            }
        }
    }

    private static long linesWith(String text, Cli.Result printed) {
        return printed.out().lines().filter(line -> line.contains(text)).count();
    }

    private static int closedPort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private static Cli withTasks(Cli cli) {
        return cli.write("tasks/sale.sql", """
                        --@check=every(amount < 3)
                        CREATE TABLE IF NOT EXISTS sale (amount BIGINT) PARTITIONED BY (ds STRING);
                        INSERT INTO sale PARTITION (ds='${bizdate}') SELECT ${dd} + 0;
                        CREATE OR REPLACE VIEW sale_${bizdate} AS SELECT * FROM sale WHERE ds = '${bizdate}';
                        UNLOAD FROM (SELECT amount FROM sale WHERE ds = '${bizdate}') INTO LOCATION 'sale_${bizdate}.csv';""")
                .write("tasks/total.sql", """
                        CREATE TABLE IF NOT EXISTS total (amount BIGINT);
                        INSERT OVERWRITE TABLE total SELECT sum(amount)
                        FROM (SELECT amount FROM total UNION ALL SELECT amount FROM sale WHERE ds = '${bizdate}') t;""")
                .write("tasks/owed.sql", """
                        --@retries=1
                        --@retry_delay=1h
                        CREATE TABLE IF NOT EXISTS owed (n BIGINT) PARTITIONED BY (ds STRING);
                        INSERT INTO owed PARTITION (ds='${bizdate}') SELECT 7;
                        UNLOAD FROM (SELECT n FROM owed WHERE ds = '${bizdate}') INTO CONNECTION partner TABLE owed;""")
                .write("tasks/awaiting.sh", "#@wait_for=table:delivered\ntrue")
                .write("tasks/broken.sh", "test $bizdate = 20221002 || test -e mended")
                .write("tasks/paused.sh", "true")
                .write("tasks/slow.sh", "until test $bizdate = 20221002 || test -e mended; do sleep 0.1; done");
    }

    private static void pack(Path directory, Path archive) throws IOException {
        Files.deleteIfExists(archive);
        try (FileSystem zip = FileSystems.newFileSystem(archive, Map.of("create", "true"))) {
            Cli.copy(directory.resolve("backup"), zip.getPath("backup"));
            for (String path : KEPT) {
                Cli.copy(directory.resolve(path), zip.getPath("project", path));
            }
        }
    }
}
