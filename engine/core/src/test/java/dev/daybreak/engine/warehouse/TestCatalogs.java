package dev.daybreak.engine.warehouse;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import javax.sql.DataSource;

/** Gives tests a pool of connections to a migrated database of {@link TestPostgres}. */
public final class TestCatalogs {
    private static final ThreadLocal<DataSource> DATABASE = ThreadLocal.withInitial(TestCatalogs::migrated);

    private TestCatalogs() {}

    /** This thread's database, emptied. Test classes run side by side, but each on one thread. */
    public static DataSource emptied() {
        Jdbc.with(DATABASE.get(), jdbc -> jdbc.update("""
                DELETE FROM iceberg_tables; DELETE FROM warehouse; DELETE FROM warehouse_object;
                DELETE FROM warehouse_log; DELETE FROM warehouse_partition; DELETE FROM warehouse_file"""));
        return DATABASE.get();
    }

    /** Another database of the same server, for the user {@code postgres}, to play an outside one. */
    public static String urlOfNew(String name) {
        return TestPostgres.emptyDatabase(name);
    }

    private static DataSource migrated() {
        HikariConfig pool = new HikariConfig();
        pool.setJdbcUrl(TestPostgres.migratedDatabase());
        pool.setUsername("postgres");
        pool.setMinimumIdle(1);
        return new HikariDataSource(pool);
    }
}
