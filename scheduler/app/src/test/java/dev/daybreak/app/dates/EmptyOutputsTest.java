package dev.daybreak.app.dates;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import dev.daybreak.scheduler.alert.channel.Receiver;
import dev.daybreak.scheduler.state.TestDatabases;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What becomes of a run that writes no rows, in a task that has no rule about that. */
class EmptyOutputsTest {

    @AutoClose
    private final Receiver receiver = new Receiver();

    private Cli cli;

    @BeforeEach
    void startAProject(@TempDir Path directory) {
        cli = new Cli(directory).withSharedState();
    }

    @Test
    void aRerunOnAFileWithOnlyItsHeaderKeepsTheGoodDayUntilItIsApproved() {
        cli.configure("alerts: {webhooks: [{url: '" + receiver.url() + "'}]}")
                .write("in/20221001.csv", "id\n1\n2\n")
                .write("tasks/orders.sql", """
                        CREATE TABLE IF NOT EXISTS orders (id BIGINT) PARTITIONED BY (ds STRING);
                        LOAD OVERWRITE TABLE orders PARTITION (ds = '${bizdate}') FROM LOCATION 'in/${bizdate}.csv';
                        """);
        cli.run("run", "--bizdate", "20221001").succeeded();

        cli.write("in/20221001.csv", "id\n");
        String printed = cli.run("run", "--bizdate", "20221001").exited(1).out();

        String reason = "row_count is 0, which would remove 2 rows that this instance published; mend the input and"
                + " rerun, or approve it; if having no rows is normal, add --@check=allow_empty";
        assertThat(List.of(
                        printed,
                        cli.run("status", "--bizdate", "20221001", "--format", "json")
                                .out(),
                        receiver.calls().get(0).body()))
                .allSatisfy(told -> assertThat(told).contains("BLOCKED", reason));
        assertThat(cli.rows("SELECT count(*) FROM orders")).containsExactly("2");

        String[] approve = {"approve", "orders", "--bizdate", "20221001", "--reason", "checked, the data is right"};
        assertThat(printed.replace("'", "")).contains(String.join(" ", approve));
        cli.run(approve).succeeded();
        cli.run("run", "--bizdate", "20221001").succeeded();
        assertThat(cli.rows("SELECT count(*) FROM orders")).containsExactly("0");
    }

    @Test
    void anEmptyDayIsBlockedOnlyWhereTheDaysBeforeHadRows() {
        String emptyOnThe4th = "SELECT 1 AS n WHERE '${bizdate}' <> '20221004'";
        cli.write("tasks/steady.sql", dated("steady", emptyOnThe4th))
                .write("tasks/named.sql", "CREATE TABLE named_${bizdate} AS " + emptyOnThe4th)
                .write("tasks/sparse.sql", dated("sparse", emptyOnThe4th + " AND '${bizdate}' <> '20221002'"))
                .write("tasks/purge.sql", "DELETE FROM old WHERE ds = '${bizdate}' AND n < 0")
                .write("ddl/old.sql", "CREATE TABLE old (n BIGINT) PARTITIONED BY (ds STRING)");
        cli.run("sql", """
                INSERT INTO old PARTITION (ds)
                VALUES (1, '20221001'), (1, '20221002'), (1, '20221003'), (-1, '20221004')""").succeeded();

        // With a slot for each instance, the 4th is computed before the days that it is judged by have been published.
        cli.run("backfill", "--from", "20221001", "--to", "20221004", "--parallel", "16")
                .exited(1);

        assertThat(problems("--bizdate", "20221004"))
                .containsExactlyInAnyOrder("named BLOCK", "steady BLOCK", "sparse WARN", "purge WARN");
        cli.run("approve", "steady", "--bizdate", "20221004").succeeded();
        assertThat(problems("steady", "--replay", "--from", "20221001", "--to", "20221004"))
                .containsExactly("steady BLOCK");
        cli.run("run", "steady", "--bizdate", "20221004").succeeded();
    }

    @Test
    void anHourIsNotBlockedByTheRowsOfAnotherHour() {
        cli.write(
                "tasks/hourly.sql",
                "--@schedule=cron 0 0 6,18 * * ?\n"
                        + dated("hourly", "SELECT 1 WHERE substr('${cyctime}', 9, 2) = '06'"));

        cli.run("run", "--bizdate", "20221001").succeeded();

        assertThat(problems("--bizdate", "20221001")).containsExactly("hourly WARN");
    }

    @Test
    void whatTheFirstReleasePublishedIsGuardedToo(@TempDir Path directory) throws IOException {
        Cli upgraded = new Cli(directory)
                .configure("timezone: Asia/Shanghai")
                .withState(TestDatabases.unmigratedAddress())
                .write("tasks/total.sql", """
                        CREATE TABLE IF NOT EXISTS total (amount BIGINT) PARTITIONED BY (ds STRING);
                        INSERT OVERWRITE TABLE total PARTITION (ds = '${bizdate}') SELECT 1 WHERE false;
                        """);
        try (FileSystem zip = FileSystems.newFileSystem(Path.of("src/test/resources/stored-projects/0.1.0.zip"));
                Stream<Path> files = Files.walk(zip.getPath("/"))) {
            for (Path file : files.toList()) {
                Files.copy(file, directory.resolve("backup" + file));
            }
        }
        upgraded.run("restore-backup", "backup").succeeded();

        assertThat(upgraded.run("run", "--bizdate", "20221002").exited(1).out())
                .contains("which would remove 1 row that this instance published");
    }

    private static String dated(String table, String query) {
        return """
                CREATE TABLE IF NOT EXISTS %1$s (n BIGINT) PARTITIONED BY (ds STRING);
                INSERT OVERWRITE TABLE %1$s PARTITION (ds = '${bizdate}') %2$s;
                """.formatted(table, query);
    }

    private List<String> problems(String... selection) {
        String[] command = Stream.concat(Stream.of("checks", "--problems", "--format", "json"), Stream.of(selection))
                .toArray(String[]::new);
        return cli.run(command).json().findParents("verdict").stream()
                .map(result -> result.get("task").asText() + " "
                        + result.get("verdict").asText())
                .toList();
    }
}
