package dev.daybreak.engine.warehouse;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.daybreak.engine.Disk;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.nio.file.Path;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;

/** Gives tests a migrated database on one real PostgreSQL that the JVM shares. */
public final class TestCatalogs {
    private static final EmbeddedPostgres SERVER = start();
    private static final DataSource DATABASE = migrated();

    private TestCatalogs() {}

    /** The one database, emptied. Tests that use it must not run at the same time. */
    public static DataSource emptied() {
        Jdbc.with(DATABASE, jdbc -> jdbc.update("""
                DELETE FROM iceberg_tables; DELETE FROM warehouse; DELETE FROM warehouse_object;
                DELETE FROM warehouse_log; DELETE FROM warehouse_partition"""));
        return DATABASE;
    }

    /** Another database of the same server, for the user {@code postgres}, to play an outside one. */
    public static String urlOfNew(String name) {
        Jdbc.with(SERVER.getPostgresDatabase(), jdbc -> jdbc.update("CREATE DATABASE " + name));
        return "jdbc:postgresql://127.0.0.1:" + SERVER.getPort() + "/" + name;
    }

    private static EmbeddedPostgres start() {
        Path binaries = Path.of(
                System.getProperty("java.io.tmpdir"), "daybreak-test-postgres-" + System.getProperty("user.name"));
        // It stops itself when the JVM exits.
        return Disk.unchecked(() -> EmbeddedPostgres.builder()
                .setServerConfig("listen_addresses", "127.0.0.1")
                .setLocaleConfig("locale", "C")
                .setLocaleConfig("encoding", "UTF8")
                .setOverrideWorkingDirectory(binaries.toFile())
                .start());
    }

    private static DataSource migrated() {
        HikariConfig pool = new HikariConfig();
        pool.setDataSource(SERVER.getPostgresDatabase());
        pool.setMinimumIdle(1);
        DataSource database = new HikariDataSource(pool);
        Flyway.configure().dataSource(database).load().migrate();
        return database;
    }
}
