package dev.daybreak.scheduler.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.apache.commons.io.file.PathUtils;

/** Creates, starts and stops the server of one folder. Callers take turns, by {@link ServerLock}. */
final class PostgresCluster {
    static final String USER = "daybreak";
    static final String HOST = "127.0.0.1";
    static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final Duration POLL = Duration.ofMillis(4);
    private static final int FIRST_PORT = 20_000;
    private static final int PORT_RANGE = 10_000;
    private static final int START_TRIES = 3;
    private static final List<String> SETTINGS = List.of(
            "listen_addresses=" + HOST,
            "unix_socket_directories=",
            "fsync=on",
            "synchronous_commit=on",
            "shared_buffers=32MB",
            "max_connections=200",
            "min_wal_size=16MB",
            "max_wal_size=256MB",
            "log_checkpoints=off",
            "log_min_error_statement=panic",
            "random_page_cost=1.1",
            "jit=off");

    private final Path directory;
    private final Path data;
    private final Path log;
    private final Supplier<ServerAccount> accounts;

    PostgresCluster(Path directory, Supplier<ServerAccount> accounts) {
        this.directory = directory;
        this.data = directory.resolve("data");
        this.log = directory.resolve("server.log");
        this.accounts = accounts;
    }

    /** Returns the running server, whoever started it, or else starts one. */
    Postmaster ensureRunning() throws IOException {
        Optional<Postmaster> running = awaitSettled();
        if (running.isPresent()) {
            return running.get();
        }
        ServerAccount account = accounts.get();
        if (!Files.isDirectory(data)) {
            initialise(account);
        }
        account.takeOver(data);
        Files.setPosixFilePermissions(data, PosixFilePermissions.fromString("rwx------"));
        return start(account);
    }

    String password() throws IOException {
        return Files.readString(directory.resolve("password")).strip();
    }

    /** Returns once the server has written everything and gone. */
    void stop() throws IOException {
        Optional<Postmaster> running = Postmaster.find(data);
        if (running.isEmpty()) {
            return;
        }
        // SIGINT is PostgreSQL's fast shutdown. Java sends only SIGTERM, which waits for outside readers to leave.
        new ProcessBuilder("/bin/sh", "-c", "kill -INT " + running.get().pid()).start();
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (Postmaster.find(data).isPresent()) {
            pauseUntil(deadline);
        }
    }

    /** Waits out a server that is starting, recovering or stopping. */
    private Optional<Postmaster> awaitSettled() throws IOException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        Optional<Postmaster> found = Postmaster.find(data);
        while (found.isPresent() && !found.get().ready()) {
            pauseUntil(deadline);
            found = Postmaster.find(data);
        }
        return found;
    }

    private void pauseUntil(long deadline) throws IOException {
        if (System.nanoTime() - deadline > 0) {
            throw new IOException("the server does not answer; see " + log);
        }
        LockSupport.parkNanos(POLL.toNanos());
    }

    /** Works in a folder of its own, so that an interrupted first start leaves nothing that looks like a database. */
    private void initialise(ServerAccount account) throws IOException {
        byte[] secret = new byte[24];
        new SecureRandom().nextBytes(secret);
        Path password = directory.resolve("password");
        Files.deleteIfExists(password);
        Files.createFile(password, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        Files.writeString(password, HexFormat.of().formatHex(secret), StandardOpenOption.SYNC);

        Path staging = directory.resolve("data.new");
        if (Files.exists(staging)) {
            PathUtils.deleteDirectory(staging);
        }
        Path bin = PostgresBinaries.locate(directory);
        String[] options = {
            "--pgdata=" + staging.getFileName(),
            "--username=" + USER,
            "--pwfile=" + password.getFileName(),
            "--auth=scram-sha-256",
            // Stretching protects guessable passwords. This one is random, and every command would pay for it.
            "--set=scram_iterations=1",
            "--encoding=UTF8",
            "--locale=C",
            "--wal-segsize=4"
        };
        try {
            run(account, bin.resolve("initdb"), options);
        } catch (IOException e) {
            if (!NamelessInitdb.mends(e)) {
                throw e;
            }
            try (var nameless = new NamelessInitdb(bin)) {
                run(account, nameless.program(), options);
            }
        }
        Files.move(staging, data, StandardCopyOption.ATOMIC_MOVE);
    }

    /** {@code pg_ctl} gives the server a session of its own, out of reach of the terminal's Ctrl-C. */
    private Postmaster start(ServerAccount account) throws IOException {
        String name = Postmaster.clusterName(data);
        Path control = PostgresBinaries.locate(directory).resolve("pg_ctl");
        int port = usualPort(name);
        for (int tries = 1; ; tries++) {
            Files.deleteIfExists(Postmaster.pidFile(data));
            Files.deleteIfExists(log);
            String options = "-c cluster_name=" + name + " -p " + port + " -c " + String.join(" -c ", SETTINGS);
            try {
                // Paths are relative because pg_ctl hands them to a shell.
                run(account, control, "start", "-D", "data", "-l", "server.log", "-t", "600", "-o", options);
                return awaitSettled().orElseThrow(() -> new IOException("the server stopped at once"));
            } catch (IOException e) {
                String logged = Files.exists(log) ? new String(Files.readAllBytes(log), UTF_8) : "";
                if (tries == START_TRIES || !logged.contains("could not bind")) {
                    throw logged.isEmpty() ? e : new IOException(complaintIn(logged) + "; see " + log, e);
                }
                port = freePort();
            }
        }
    }

    /** The same at every start, so that the settings which other engines were given keep working. */
    private static int usualPort(String clusterName) {
        return FIRST_PORT + Math.floorMod(clusterName.hashCode(), PORT_RANGE);
    }

    private static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private void run(ServerAccount account, Path program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(program.toString());
        command.addAll(List.of(arguments));
        ProcessBuilder builder =
                account.command(command).directory(directory.toFile()).redirectErrorStream(true);
        // The server outlives this process, and must inherit neither its secrets nor its PG* and locale settings.
        builder.environment().keySet().retainAll(List.of("PATH"));
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(program.getFileName() + " failed: " + complaintIn(output));
        }
    }

    private static String complaintIn(String output) {
        return output.lines()
                .filter(line -> line.matches(".*(FATAL|PANIC|error):.*"))
                .findFirst()
                .orElseGet(() -> output.strip().replace('\n', ' '));
    }
}
