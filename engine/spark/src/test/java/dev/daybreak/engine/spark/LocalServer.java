package dev.daybreak.engine.spark;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.awaitility.Awaitility.await;

import dev.daybreak.engine.Disk;
import dev.daybreak.engine.TestJvm;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * One real Spark Connect server for the tests of all modules, started by the command that users type. The first JVM to
 * need it starts it and notes its port for the others, and it stops when the build ends. With
 * {@code -Ddaybreak.spark.port=15002} tests use one that is already running on this machine.
 */
public final class LocalServer {
    private static final Path MODULE = Stream.of("../engine/spark", "../../engine/spark")
            .map(Path::of)
            .filter(Files::isDirectory)
            .findFirst()
            .orElseThrow();
    private static final Path FOLDER = MODULE.resolve("target/test-server");
    private static final Path LOG = FOLDER.resolve("log");

    /** Takes a process id and a command, and runs the command for as long as that process lives. */
    private static final String WHILE_OWNER_LIVES = """
            owner=$1; shift
            "$@" & server=$!
            while kill -0 "$owner" && kill -0 "$server"; do sleep 1; done
            kill "$server"
            """;

    /** Tiny queries end sooner without generated code or plans that adapt. */
    private static final List<String> FOR_TINY_QUERIES = List.of(
            "-Xmn512m",
            "-Dspark.master=local[2]",
            "-Dspark.sql.ui.explainMode=simple",
            "-Dspark.sql.shuffle.partitions=1",
            "-Dspark.sql.codegen.wholeStage=false",
            "-Dspark.sql.codegen.factoryMode=NO_CODEGEN",
            "-Dspark.sql.adaptive.enabled=false",
            "-Dspark.sql.autoBroadcastJoinThreshold=-1");

    public static final String REMOTE = "sc://127.0.0.1:"
            + Objects.requireNonNullElseGet(
                    Integer.getInteger("daybreak.spark.port"), () -> Disk.unchecked(LocalServer::findOrStart));

    private LocalServer() {}

    public static int freePort() {
        return Disk.unchecked(() -> {
            try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                return socket.getLocalPort();
            }
        });
    }

    private static int findOrStart() throws IOException {
        ProcessHandle owner = build();
        Path note = Files.createDirectories(FOLDER).resolve("port-for-" + owner.pid());
        try (FileChannel turn = FileChannel.open(FOLDER.resolve("lock"), CREATE, WRITE)) {
            turn.lock();
            if (!Files.exists(note) || !listens(portIn(note))) {
                Files.writeString(note, String.valueOf(start(owner)));
            }
            return portIn(note);
        }
    }

    private static int portIn(Path note) throws IOException {
        return Integer.parseInt(Files.readString(note));
    }

    /** The Maven that started this JVM, or else this JVM. */
    private static ProcessHandle build() {
        return Stream.iterate(
                        ProcessHandle.current(),
                        Objects::nonNull,
                        child -> child.parent().orElse(null))
                .filter(process -> process.info().commandLine().orElse("").contains("-Dmaven.home="))
                .findFirst()
                .orElseGet(ProcessHandle::current);
    }

    private static int start(ProcessHandle owner) throws IOException {
        int port = freePort();
        List<String> command =
                new ArrayList<>(List.of("sh", "-c", WHILE_OWNER_LIVES, "sh", String.valueOf(owner.pid())));
        command.addAll(List.of(MODULE.resolve("server/start").toString(), String.valueOf(port)));
        command.addAll(TestJvm.tuning());
        command.addAll(FOR_TINY_QUERIES);
        Process server = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(LOG.toFile())
                .start();
        // The first start also downloads Spark. Another thread could not call this class, which is still initialising.
        await().pollInSameThread().atMost(Duration.ofMinutes(15)).until(() -> !server.isAlive() || listens(port));
        if (!server.isAlive()) {
            throw new IllegalStateException("Spark did not start:\n" + Files.readString(LOG));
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
