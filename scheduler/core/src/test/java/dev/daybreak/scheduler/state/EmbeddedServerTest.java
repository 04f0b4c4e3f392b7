package dev.daybreak.scheduler.state;

import static dev.daybreak.scheduler.Site.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs real servers and real second processes, in a folder that only its owner can enter. */
class EmbeddedServerTest {
    @TempDir
    static Path root;

    private static Path directory;

    /** Uses the server until its standard input closes. */
    static final class OtherProcess {
        public static void main(String[] args) throws IOException {
            try (EmbeddedServer server = join(Path.of(args[0]))) {
                System.out.println(server.address());
                System.in.readAllBytes();
            }
        }
    }

    @BeforeAll
    static void nameTheFolder() throws IOException {
        Files.setPosixFilePermissions(root, PosixFilePermissions.fromString("rwx------"));
        directory = root.resolve("Ann's $HOME \"shop\"");
    }

    @AfterEach
    void leavesNoServerBehind() throws IOException {
        assertThat(serverOf(directory)).isEmpty();
    }

    @Test
    void isDurableAndAnswersOnlyOnLoopbackWithItsPassword() throws SQLException {
        try (EmbeddedServer server = join(directory)) {
            assertThat(ask(server, "SHOW fsync")).isEqualTo("on");
            assertThat(ask(server, "SHOW listen_addresses")).isEqualTo("127.0.0.1");
            assertThat(ask(server, "SHOW server_version")).isEqualTo(PostgresBinaries.VERSION);
            var guess = new StateAddress(server.address().url(), PostgresCluster.USER, "guess");
            assertThatThrownBy(() -> ask(() -> guess, "SELECT 1")).hasMessageContaining("authentication failed");
        }
    }

    @Test
    void isSharedAndStoppedByTheLastProcessOut() throws Exception {
        Process other = startOtherProcess();
        Postmaster first = serverOf(directory).orElseThrow();
        try (EmbeddedServer server = join(directory)) {
            join(directory).close();
            other.getOutputStream().close();
            assertThat(other.waitFor()).isZero();

            assertThat(ask(server, "SELECT 1")).isEqualTo("1");
            assertThat(serverOf(directory)).contains(first);
        }
    }

    @Test
    void survivesItsProcessBeingKilledAndIsAdopted() throws Exception {
        startOtherProcess().destroyForcibly().waitFor();
        Postmaster survivor = serverOf(directory).orElseThrow();

        try (EmbeddedServer server = join(directory)) {
            assertThat(ask(server, "SELECT 1")).isEqualTo("1");
            assertThat(serverOf(directory)).contains(survivor);
        }
    }

    @Test
    void leadsASessionOfItsOwnWhereTheTerminalsInterruptCannotReachIt() throws Exception {
        assumeTrue(Files.exists(Path.of("/proc/self/stat")), "needs Linux");
        try (EmbeddedServer server = join(directory)) {
            ask(server, "SELECT 1");
            String pid = Long.toString(serverOf(directory).orElseThrow().pid());
            String session = Files.readString(Path.of("/proc", pid, "stat")).split(" ", -1)[5];

            assertThat(session).isEqualTo(pid);
        }
    }

    @Test
    void isStartedAgainWithItsDataAfterItIsKilled() throws Exception {
        try (EmbeddedServer server = join(directory)) {
            ask(server, "CREATE TABLE kept AS SELECT 42; SELECT 1");
            var postmaster = ProcessHandle.of(serverOf(directory).orElseThrow().pid());
            postmaster.orElseThrow().destroyForcibly();

            eventually()
                    .ignoreExceptions()
                    .until(() -> ask(server, "TABLE kept").equals("42"));
        }
    }

    @Test
    void aCopiedFolderRunsItsOwnServerAndLeavesTheOriginalRunning() throws Exception {
        Path copy = copyOfTheFolder("copy");
        try (EmbeddedServer original = join(directory)) {
            ask(original, "SELECT 1");
            Postmaster running = serverOf(directory).orElseThrow();
            Files.copy(Postmaster.pidFile(directory.resolve("data")), Postmaster.pidFile(copy.resolve("data")));

            try (EmbeddedServer server = join(copy)) {
                assertThat(ask(server, "SHOW data_directory")).endsWith("/copy/data");
            }

            assertThat(serverOf(copy)).isEmpty();
            assertThat(serverOf(directory)).contains(running);
        }
    }

    @Test
    void rootRunsItAsNobodyWhereThereAreNoUserNamespaces() throws Exception {
        assumeTrue(ServerAccount.NOBODY.isAvailable(), "needs root");
        Path created = root.resolve("created");
        for (Path folder : new Path[] {created, copyOfTheFolder("taken over")}) {
            try (EmbeddedServer server = EmbeddedServer.join(folder, () -> ServerAccount.NOBODY)) {
                assertThat(ask(server, "SELECT 1")).isEqualTo("1");
                assertThat(Files.getAttribute(folder.resolve("data"), "unix:uid"))
                        .isEqualTo(65534);
            }
            assertThat(serverOf(folder)).isEmpty();
        }
    }

    private static Path copyOfTheFolder(String name) throws Exception {
        try (EmbeddedServer server = join(directory)) {
            ask(server, "SELECT 1");
        }
        PathUtils.copyDirectory(directory, root.resolve(name));
        return root.resolve(name);
    }

    private static EmbeddedServer join(Path folder) {
        return EmbeddedServer.join(folder, ServerAccount::detect);
    }

    private static Optional<Postmaster> serverOf(Path folder) throws IOException {
        return Postmaster.find(folder.resolve("data"));
    }

    private static Process startOtherProcess() throws IOException {
        Process process = TestProcesses.java(OtherProcess.class, directory.toString());
        assertThat(process.inputReader(UTF_8).readLine()).startsWith("jdbc:postgresql://127.0.0.1:");
        return process;
    }

    /** Returns the first value of the last statement. */
    private static String ask(StateServer server, String sql) throws SQLException {
        try (Connection connection = new DirectConnections(server).getConnection();
                Statement statement = connection.createStatement()) {
            if (!statement.execute(sql)) {
                statement.getMoreResults();
            }
            try (ResultSet rows = statement.getResultSet()) {
                rows.next();
                return rows.getString(1);
            }
        }
    }
}
