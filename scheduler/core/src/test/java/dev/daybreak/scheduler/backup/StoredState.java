package dev.daybreak.scheduler.backup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.scheduler.state.StateDatabase;
import java.nio.file.Path;
import java.util.Optional;

/** Stands in for the data folder of an embedded PostgreSQL, which at over 30 MB is too large to keep with the tests. */
public final class StoredState {
    private StoredState() {}

    /**
     * Gives a project an embedded database with the schema and the rows of a backup. Unlike {@code restore-backup}, it
     * changes no row and leaves the warehouse alone. The server runs until the result is closed.
     */
    public static StateDatabase rebuild(Path backup, Path project) {
        StateTables.Schema schema = Description.read(backup).schema();
        StateDatabase state = StateDatabase.openUpTo(schema.version(), project, Optional.empty());
        try {
            state.dsl()
                    .transaction(transaction -> transaction.dsl().connection(connection -> {
                        var tables = new StateTables(connection);
                        assertThat(tables.schema())
                                .as("the released migrations")
                                .isEqualTo(schema);
                        tables.restore(backup.resolve("state"));
                    }));
            return state;
        } catch (RuntimeException | AssertionError e) {
            state.close();
            throw e;
        }
    }
}
