package dev.daybreak.app.cli.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.app.Cli;
import dev.daybreak.engine.Disk;
import dev.daybreak.engine.warehouse.PlainFileIO;
import dev.daybreak.scheduler.state.StateAddress;
import dev.daybreak.scheduler.state.TestDatabases;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every release leaves a backup of one small project in {@link #RELEASES}, and every later version must carry on from
 * each. The archives are never edited: a failure here means that an upgrade would break somebody's project.
 * {@link BusyProjectTest} does the same for the work and the alerts that a server leaves unfinished.
 */
class StoredProjectTest {

    private static final Path RELEASES = Path.of("src/test/resources/stored-projects");
    private static final Path NEXT = Path.of("target/stored-project.zip");
    private static final Instant STORED_AT = Instant.parse("2022-10-04T08:00:00Z");

    @TempDir
    Path home;

    static List<Path> releases() {
        return Disk.list(RELEASES);
    }

    @ParameterizedTest
    @MethodSource("releases")
    void carriesOnFromWhatAReleaseStored(Path archive) throws IOException {
        carryOnFrom(archive);
    }

    /** Leaves {@link #NEXT}, which a release copies into {@link #RELEASES}. */
    @Test
    void carriesOnFromWhatThisVersionStores() throws IOException {
        Cli cli = project("stored", STORED_AT, TestDatabases.freshAddress());
        cli.run("sql", """
                CREATE TABLE kinds (
                    t TINYINT, b BIGINT, f DOUBLE, m DECIMAL(10, 2), v VARCHAR(5), d DATE, dt DATETIME,
                    a ARRAY<INT>, kv MAP<STRING, BIGINT>, s STRUCT<x:SMALLINT>) COMMENT 'of every kind';
                INSERT INTO kinds SELECT 1Y, 2L, 0.5, 3.25BD, '日出', DATE '2022-10-01', DATETIME '2022-10-01 08:00:00',
                    ARRAY(4), MAP('k', 5L), NAMED_STRUCT('x', 6S);
                ALTER TABLE kinds CHANGE COLUMN b RENAME TO big;
                ALTER TABLE kinds ADD COLUMNS (added STRING);
                CREATE VIEW doubled AS SELECT big * 2 AS n FROM kinds;
                CREATE TABLE dropped AS SELECT 7 AS n;
                DROP TABLE dropped""").succeeded();
        cli.run("backfill", "--from", "20221001", "--to", "20221002").succeeded();
        cli.run("run", "--bizdate", "20221003", "--param", "sales=1").exited(1);
        cli.run("sql", "INSERT INTO sale PARTITION (ds='20221001') VALUES (5)").succeeded();
        cli.run("pause", "total").succeeded();
        new SinceFirstRelease(cli, 3).store();
        cli.run("backup", "backup").succeeded();

        Disk.createFolder(NEXT.getParent());
        Files.deleteIfExists(NEXT);
        try (FileSystem zip = FileSystems.newFileSystem(NEXT, Map.of("create", "true"))) {
            Cli.copy(cli.directory().resolve("backup"), zip.getPath("/"));
        }

        carryOnFrom(NEXT);
    }

    private void carryOnFrom(Path archive) throws IOException {
        // The backup brings its own version of the schema, and is migrated from there.
        Cli cli = project("restored", STORED_AT.plus(Duration.ofDays(1)), TestDatabases.unmigratedAddress());
        try (FileSystem zip = FileSystems.newFileSystem(archive)) {
            Cli.copy(zip.getPath("/"), cli.directory().resolve("backup"));
        }
        cli.run("restore-backup", "backup").succeeded();
        if (!archive.endsWith("0.1.0.zip")) {
            new SinceFirstRelease(cli, 4).carryOn();
        }

        assertThat(cli.rows("SELECT t, big, f, m, v, d, dt, a[0], kv['k'], s.x, added FROM kinds"))
                .containsExactly("1 2 0.5 3.25 日出 2022-10-01 2022-10-01 08:00:00 4 5 6 null");
        assertThat(cli.rows("SELECT n FROM doubled")).containsExactly("4");
        assertThat(field(cli, "state", "status", "sale")).containsExactly("SUCCEEDED", "SUCCEEDED", "BLOCKED");
        assertThat(field(cli, "stale", "status", "total")).startsWith("true", "false");
        assertThat(field(cli, "verdict", "checks", "sale")).contains("NO_HISTORY", "PASS", "BLOCK");
        assertThat(cli.run("logs", "sale", "--bizdate", "20221001").succeeded().out())
                .contains("INSERT OVERWRITE");
        assertThat(cli.run("alerts").succeeded().out()).contains("sale");
        assertThat(cli.run("alerts", "ack", "1").succeeded().out()).contains("Blocked: sale 20221003");

        cli.run("restore", "dropped").succeeded();
        cli.run("resume", "total").succeeded();
        cli.run("run", "sale", "--bizdate", "20221004", "--param", "sales=1").exited(1);
        cli.run("approve", "sale", "--bizdate", "20221003", "--reason", "a holiday")
                .succeeded();
        cli.run("backfill", "total", "--from", "20221001", "--to", "20221003", "--resume")
                .succeeded();

        assertThat(cli.rows("SELECT n FROM dropped")).containsExactly("7");
        assertThat(cli.rows("SELECT * FROM total")).containsExactly("15 20221001", "10 20221002", "1 20221003");
        for (JsonNode view : cli.run("catalog", "--format", "json").json().get("duckdb")) {
            assertThat(PlainFileIO.filesOf(view.asText().replaceAll(".*'(.*)'.*", "$1")))
                    .isNotEmpty()
                    .allMatch(file -> Files.exists(Path.of(file.location())) && file.columnSizes() != null);
        }
        Cli later = at(cli.directory(), STORED_AT.plus(Duration.ofDays(31)));
        assertThat(later.run("clean").succeeded().out()).contains("LIFECYCLE removed sale: ds=20221001, ds=20221002");
    }

    private static List<String> field(Cli cli, String name, String command, String task) {
        return cli.run(command, task, "--from", "20221001", "--to", "20221003", "--format", "json")
                .json()
                .findValuesAsText(name);
    }

    private Cli project(String folder, Instant now, StateAddress state) {
        return at(home.resolve(folder), now)
                .configure("timezone: Asia/Shanghai\nparams: {sales: '4'}")
                .withState(state)
                .write("tasks/sale.sql", """
                        --@check=row_count drop vs 1d block 50%
                        CREATE TABLE IF NOT EXISTS sale (amount BIGINT) PARTITIONED BY (ds STRING)
                        CLUSTERED BY (amount) SORTED BY (amount DESC) INTO 4 BUCKETS LIFECYCLE 30;
                        INSERT OVERWRITE TABLE sale PARTITION (ds='${bizdate}') SELECT EXPLODE(SEQUENCE(1, ${sales}));""")
                .write("tasks/total.sql", """
                        CREATE TABLE IF NOT EXISTS total (amount BIGINT) PARTITIONED BY (ds STRING);
                        INSERT OVERWRITE TABLE total PARTITION (ds='${bizdate}') SELECT sum(amount) FROM sale WHERE ds = '${bizdate}';""");
    }

    private static Cli at(Path directory, Instant now) {
        return new Cli(directory, Clock.offset(Clock.systemUTC(), Duration.between(Instant.now(), now)));
    }
}
