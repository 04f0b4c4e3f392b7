package dev.daybreak.scheduler.state;

import dev.daybreak.engine.warehouse.TestPostgres;

/** Gives tests state databases of their own, on the server of {@link TestPostgres}. */
public final class TestDatabases {
    private TestDatabases() {}

    /** A migrated database with no rows. */
    public static StateDatabase fresh() {
        return StateDatabase.openExternal(freshAddress());
    }

    /** The same unopened, for a test that opens it several times or from other processes. */
    public static StateAddress freshAddress() {
        return addressOf(TestPostgres.migratedDatabase());
    }

    /** A database that Daybreak has never seen. */
    public static StateAddress unmigratedAddress() {
        return addressOf(TestPostgres.emptyDatabase());
    }

    private static StateAddress addressOf(String url) {
        return new StateAddress(url + "?sslmode=disable", TestPostgres.USER, TestPostgres.PASSWORD);
    }
}
