package dev.daybreak.app.cli.warehouse;

import static dev.daybreak.app.cli.warehouse.BusyProject.POSTGRES_VERSION;
import static dev.daybreak.app.cli.warehouse.BusyProject.TODAY;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.app.Cli;
import dev.daybreak.app.web.Served;
import dev.daybreak.engine.Costly;
import dev.daybreak.engine.Disk;
import dev.daybreak.scheduler.alert.channel.Receiver;
import dev.daybreak.scheduler.backup.StoredState;
import dev.daybreak.scheduler.state.StateAddress;
import dev.daybreak.scheduler.state.StateDatabase;
import dev.daybreak.scheduler.state.TestDatabases;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every release leaves a {@link BusyProject} in {@link #RELEASES}, and a server of every later version must finish its
 * day. The archives are never edited: a failure here means that an upgrade would lose somebody's work or alerts.
 */
class BusyProjectTest {
    private static final Path RELEASES = Path.of("src/test/resources/busy-projects");
    private static final Path NEXT = Path.of("target/busy-project.zip");

    @TempDir
    Path home;

    @AutoClose
    private final Receiver pager = new Receiver();

    static List<Path> releases() {
        return Disk.list(RELEASES);
    }

    @ParameterizedTest
    @MethodSource("releases")
    void finishesTheDayInTheFolderOfARelease(Path archive) throws IOException {
        Cli cli = unpack(archive);
        String postgresVersion = cli.read(POSTGRES_VERSION);
        Files.move(cli.directory().resolve(".daybreak/postgres"), home.resolve("stub"));

        try (StateDatabase state = StoredState.rebuild(home.resolve("backup"), cli.directory())) {
            // The release's own data folder would open only under the same major version, and with the same login.
            assertThat(cli.read(POSTGRES_VERSION)).isEqualTo(postgresVersion);
            assertThat(state.address().url()).contains("/postgres?");
            assertThat(state.address().user()).isEqualTo("daybreak");
            assertThat(state.address().password()).isEqualTo(cli.read(".daybreak/postgres/password"));

            finishTheDay(cli, state);
        }
    }

    @ParameterizedTest
    @MethodSource("releases")
    void finishesTheDayFromTheBackupOfARelease(Path archive) throws IOException {
        StateAddress address = TestDatabases.unmigratedAddress();
        Cli cli = unpack(archive).withState(address).configure("timezone: Asia/Shanghai");
        Files.move(cli.directory().resolve(".daybreak"), home.resolve("moved-away"));
        cli.run("restore-backup", home.resolve("backup").toString()).succeeded();

        try (StateDatabase state = StateDatabase.openExternal(address)) {
            finishTheDay(cli, state);
        }
    }

    /** Leaves {@link #NEXT}, which a release copies into {@link #RELEASES}. */
    @Test
    @Costly
    void finishesTheDayFromWhatThisVersionStores() throws IOException {
        Disk.createFolder(NEXT.getParent());
        BusyProject.store(home.resolve("stored"), NEXT);

        finishesTheDayInTheFolderOfARelease(NEXT);
    }

    private Cli unpack(Path archive) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(archive)) {
            Cli.copy(zip.getPath("/"), home);
        }
        return BusyProject.at(home.resolve("project"), BusyProject.STORED_AT.plus(Duration.ofHours(2)), pager);
    }

    private void finishTheDay(Cli cli, StateDatabase state) {
        StateAddress partner = TestDatabases.freshAddress();
        cli.configure("connections: {partner: {url: '%s', user: '%s', password: '%s'}}"
                .formatted(partner.url(), partner.user(), partner.password()));
        assertThat(cli.rows("SELECT * FROM owed ORDER BY ds")).containsExactly("7 20221002", "7 20221003");
        assertThat(cli.run("status", "--bizdate", TODAY).out())
                .containsPattern("sale .* BLOCKED")
                .containsPattern("total .* WAITING .* waiting for sale 20221003, which is blocked")
                .containsPattern("paused .* WAITING .* paused");
        // The stored server's lease goes by the real clock of another machine, so it cannot be waited out here.
        state.dsl().execute("DELETE FROM node");
        cli.write("mended", "");

        try (var served = new Served(cli)) {
            Served.until(() -> received().contains("BLOCKED sale") && received().contains("FAILED broken"));
            for (String page :
                    List.of("/", "/alerts", "/tables/sale", "/tasks/sale/" + TODAY, "/tasks/slow/" + TODAY)) {
                served.get(page).is(200);
            }
            assertThat(served.page("/tasks/sale/" + TODAY).select("#held a").eachText())
                    .containsExactly("Compare the held rows of sale");
            assertThat(served.state("awaiting", TODAY)).isEqualTo("WAITING");

            cli.run("sql", "CREATE TABLE delivered AS SELECT 1 AS n").succeeded();
            served.act("/tasks/sale/" + TODAY + "/approve", "{\"reason\": \"a holiday\"}")
                    .is(200);
            served.act("/tasks/paused/resume", "{}").is(200);
            served.act("/tasks/broken/" + TODAY + "/rerun", "{}").is(202);
            Served.until(() -> served.get("/api/v1/instances").json().findValuesAsText("state").stream()
                    .allMatch("SUCCEEDED"::equals));
            Served.until(() -> received().size() >= 4
                    && cli.run("alerts", "--undelivered", "--format", "json")
                            .json()
                            .get("alerts")
                            .isEmpty());
        }

        assertThat(received())
                .containsExactlyInAnyOrder("BLOCKED sale", "FAILED broken", "RECOVERED sale", "RECOVERED broken");
        assertThat(cli.read("sale_20221003.csv")).isEqualTo("amount\n3\n");
        try (StateDatabase outside = StateDatabase.openExternal(partner)) {
            assertThat(outside.dsl().fetch("TABLE owed").getValues(0, Long.class))
                    .containsExactly(7L, 7L);
        }
        assertThat(cli.rows("SELECT * FROM owed ORDER BY ds")).containsExactly("7 20221002", "7 20221003");

        // The rows that were held across the upgrade are taken back by a rerun, like any others.
        cli.run("run", "sale", "--bizdate", TODAY).exited(1);
        cli.run("approve", "sale", "--bizdate", TODAY, "--reason", "again").succeeded();
        cli.run("run", "total", "--bizdate", TODAY).succeeded();
        assertThat(cli.rows("SELECT amount FROM sale UNION ALL SELECT amount FROM total"))
                .containsExactlyInAnyOrder("2", "3", "5");
    }

    /** The alerts about tasks that the pager has got, whether alone or in a digest. */
    private List<String> received() {
        return pager.calls().stream()
                .map(Receiver.Call::json)
                .flatMap(message ->
                        Stream.concat(Stream.of(message), message.get("alerts").valueStream()))
                .filter(alert -> alert.hasNonNull("task"))
                .map(BusyProjectTest::kindAndTask)
                .toList();
    }

    private static String kindAndTask(JsonNode alert) {
        return alert.get("kind").asText() + " " + alert.get("task").asText();
    }
}
