package dev.daybreak.engine.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.daybreak.engine.Costly;
import dev.daybreak.engine.Engine;
import dev.daybreak.engine.EngineSession;
import dev.daybreak.engine.FileColumn;
import dev.daybreak.engine.Rows;
import dev.daybreak.engine.StageTarget;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.type.DataType.Primitive;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Costly
class ClusterFaultsTest {
    private static final List<Column> ONE_NUMBER = List.of(new Column("n", Primitive.BIGINT));
    private static final Duration PATIENT = Duration.ofMinutes(2);

    /** A path that means another folder to each process, as an unshared one does to each machine. */
    private static final Path UNSHARED = Path.of("/proc/self/cwd/target");

    @TempDir
    Path warehouse;

    @Test
    void anAbsentServerIsNamedWithoutItsToken() {
        int port = LocalServer.freePort();
        try (EngineSession session = open("sc://127.0.0.1:" + port + "/;token=secret", PATIENT, warehouse)) {
            assertThatThrownBy(() -> number(session, "SELECT 1"))
                    .hasMessageStartingWith("error ENGINE_FAILURE: Spark at 127.0.0.1:" + port + " cannot be reached")
                    .hasMessageNotContaining("secret");
        }
        assertThatThrownBy(() -> new Server("spark://host:7077/;token=secret", PATIENT))
                .hasMessageStartingWith("error INVALID_CONFIG: spark.remote must look like sc://HOST")
                .hasMessageNotContaining("secret");
    }

    @Test
    void aFrozenServerIsGivenUp() throws IOException {
        // The socket closes first, so that closing the session need not wait for it.
        ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        try (EngineSession session = open("sc://127.0.0.1:" + silent.getLocalPort(), Duration.ofSeconds(1), warehouse);
                silent) {
            assertThatThrownBy(() -> number(session, "SELECT 1")).hasMessageEndingWith("has not answered for 1 s");
        }
    }

    @Test
    void aSessionThatTheServerHasLostIsNotTakenUpAgain() {
        String shared = LocalServer.REMOTE + "/;session_id=" + UUID.randomUUID();
        try (EngineSession session = open(shared, PATIENT, warehouse)) {
            number(session, "SELECT 1");
            open(shared, PATIENT, warehouse).close();
            assertThatThrownBy(() -> number(session, "SELECT 1"))
                    .hasMessageEndingWith("has restarted, or has dropped this session");
        }
    }

    @Test
    @Timeout(120)
    void cancellingFreesTheClustersCores() {
        Path started = warehouse.resolve("endless");
        try (EngineSession session = open(LocalServer.REMOTE, PATIENT, warehouse)) {
            var endless = CompletableFuture.runAsync(() -> session.stage(
                    "SELECT id FROM range(0, 1000000000000000, 1, 2) WHERE sin(id) > 2", target(started)));
            // The workers make this folder once they have begun.
            await().atMost(PATIENT)
                    .until(() ->
                            started.resolve("_temporary/0/_temporary").toFile().exists());
            session.cancel();
            assertThatThrownBy(endless::join).hasCauseInstanceOf(CancellationException.class);
        }
        try (EngineSession session = open(LocalServer.REMOTE, PATIENT, warehouse)) {
            assertThat(number(session, "SELECT max(id) FROM range(3)").values()).containsExactly(List.of(2L));
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aWarehouseThatTheClusterCannotSeeIsFoundBeforeAnyWork() {
        try (EngineSession session = open(LocalServer.REMOTE, PATIENT, UNSHARED)) {
            assertThatThrownBy(() -> number(session, "SELECT 1"))
                    .hasMessageContaining("cannot see the warehouse; mount /proc/self/cwd/target at that same path");
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void rowsThatWentToSomeOtherDiskAreMissed() {
        Path elsewhere =
                UNSHARED.resolveSibling("stray").resolve(UUID.randomUUID().toString());
        try (EngineSession session = open(LocalServer.REMOTE, PATIENT, warehouse)) {
            assertThatThrownBy(() -> session.stage("SELECT id FROM range(5)", target(elsewhere)))
                    .hasMessageContaining("wrote 5 rows, but 0 are in the warehouse");
        }
    }

    @Test
    void rowsAreCountedAgainOnlyIfTheServerReportsNoCount() throws IOException {
        try (SparkSession spark = new Server(LocalServer.REMOTE, PATIENT).newSession()) {
            Dataset<Row> five = spark.range(5).toDF();
            assertThat(Staging.count(RowFactory.create(), five)).isEqualTo(5);
            assertThat(Staging.count(RowFactory.create(3L), five)).isEqualTo(3);
        }
    }

    private static EngineSession open(String remote, Duration patience, Path warehouse) {
        Engine engine = new SparkEngine(new Server(remote, patience), warehouse);
        return engine.open();
    }

    private static Rows number(EngineSession session, String sql) {
        return session.query(sql, ONE_NUMBER, 1);
    }

    private static StageTarget target(Path folder) {
        return new StageTarget(folder, FileColumn.numbered(ONE_NUMBER), List.of(), List.of());
    }
}
