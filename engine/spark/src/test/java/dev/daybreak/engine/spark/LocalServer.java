package dev.daybreak.engine.spark;

import static org.awaitility.Awaitility.await;

import dev.daybreak.engine.Disk;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * One real Spark Connect server for a module's tests, started by the command that users type and stopped with the JVM.
 * With {@code -Ddaybreak.spark.port=15002} they use one that is already running on this machine.
 */
public final class LocalServer {
    private static final Path START = Path.of("../../engine/spark/server/start");
    private static final Path LOG = Path.of("target", "spark-server.log");

    /** Tiny queries end sooner without the optimising compiler, generated code or plans that adapt. */
    private static final List<String> FOR_TINY_QUERIES = List.of(
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-XX:ReservedCodeCacheSize=256m",
            "-Dspark.master=local[2]",
            "-Dspark.sql.shuffle.partitions=1",
            "-Dspark.sql.codegen.wholeStage=false",
            "-Dspark.sql.codegen.factoryMode=NO_CODEGEN",
            "-Dspark.sql.adaptive.enabled=false",
            "-Dspark.sql.autoBroadcastJoinThreshold=-1");

    public static final String REMOTE = "sc://127.0.0.1:"
            + Objects.requireNonNullElseGet(Integer.getInteger("daybreak.spark.port"), LocalServer::start);

    private LocalServer() {}

    public static int freePort() {
        return Disk.unchecked(() -> {
            try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                return socket.getLocalPort();
            }
        });
    }

    private static int start() {
        int port = freePort();
        Disk.createFolder(LOG.toAbsolutePath().getParent());
        List<String> command = new ArrayList<>(List.of(START.toString(), String.valueOf(port)));
        command.addAll(FOR_TINY_QUERIES);
        Process server = Disk.unchecked(() -> new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(LOG.toFile())
                .start());
        Runtime.getRuntime().addShutdownHook(new Thread(server::destroy));
        // The first start also downloads Spark. Another thread could not call this class, which is still initialising.
        await().pollInSameThread().atMost(Duration.ofMinutes(15)).until(() -> !server.isAlive() || listens(port));
        if (!server.isAlive()) {
            throw new IllegalStateException("Spark did not start:\n" + Disk.unchecked(() -> Files.readString(LOG)));
        }
        return port;
    }

    private static boolean listens(int port) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (IOException notYet) {
            return false;
        }
    }
}
