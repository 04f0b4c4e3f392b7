package dev.daybreak.engine.warehouse;

import dev.daybreak.engine.Disk;
import dev.daybreak.engine.Scratch;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.flywaydb.core.Flyway;

/**
 * The one real PostgreSQL that a JVM's tests share, and that stops when the JVM exits. It never waits for the disk, so
 * a test of durability starts a server of its own.
 */
public final class TestPostgres {
    /** Must give {@link #PASSWORD}, unlike the user {@code postgres}. */
    public static final String USER = "daybreak";

    public static final String PASSWORD = "test-state-password";

    private static final String MIGRATED = "migrated";
    private static final AtomicInteger NUMBERS = new AtomicInteger();
    private static final EmbeddedPostgres SERVER = start();

    static {
        addUser();
        execute("CREATE DATABASE " + MIGRATED);
        Flyway.configure().dataSource(urlOf(MIGRATED), USER, PASSWORD).load().migrate();
    }

    private TestPostgres() {}

    /** The URL of a new database with Daybreak's tables and no rows. */
    public static String migratedDatabase() {
        return copyOf(MIGRATED, "test_" + NUMBERS.incrementAndGet());
    }

    /** The URL of a new database that Daybreak has never seen. */
    public static String emptyDatabase() {
        return emptyDatabase("test_" + NUMBERS.incrementAndGet());
    }

    static String emptyDatabase(String name) {
        return copyOf("template0", name);
    }

    private static String copyOf(String template, String name) {
        execute("CREATE DATABASE " + name + " TEMPLATE " + template + " STRATEGY FILE_COPY");
        return urlOf(name);
    }

    private static String urlOf(String database) {
        return "jdbc:postgresql://127.0.0.1:" + SERVER.getPort() + "/" + database;
    }

    private static EmbeddedPostgres start() {
        Path binaries = Path.of(
                System.getProperty("java.io.tmpdir"), "daybreak-test-postgres-" + System.getProperty("user.name"));
        return Disk.unchecked(() -> EmbeddedPostgres.builder()
                .setServerConfig("listen_addresses", "127.0.0.1")
                .setServerConfig("autovacuum", "off")
                .setServerConfig("full_page_writes", "off")
                .setServerConfig("scram_iterations", "1")
                // Queries are planned as on the server that Daybreak embeds.
                .setServerConfig("random_page_cost", "1.1")
                .setServerConfig("jit", "off")
                .setLocaleConfig("locale", "C")
                .setLocaleConfig("encoding", "UTF8")
                .setDataDirectory(Scratch.folder("postgres"))
                .setOverrideWorkingDirectory(binaries.toFile())
                .setPGStartupWait(Duration.ofMinutes(2))
                .start());
    }

    private static void addUser() {
        execute("CREATE ROLE " + USER + " SUPERUSER LOGIN PASSWORD '" + PASSWORD + "'");
        Path rules = Jdbc.with(
                        SERVER.getPostgresDatabase(),
                        jdbc -> jdbc.query("SHOW hba_file", row -> Path.of(row.getString(1))))
                .get(0);
        Disk.unchecked(() -> Files.writeString(rules, """
                host all daybreak 127.0.0.1/32 scram-sha-256
                host all all      127.0.0.1/32 trust
                """));
        execute("DO $$ BEGIN PERFORM pg_reload_conf(); END $$");
    }

    private static void execute(String sql) {
        Jdbc.with(SERVER.getPostgresDatabase(), jdbc -> jdbc.update(sql));
    }
}
