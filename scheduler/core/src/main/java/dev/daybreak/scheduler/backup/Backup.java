package dev.daybreak.scheduler.backup;

import com.google.common.base.Throwables;
import dev.daybreak.engine.Disk;
import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.engine.warehouse.WarehouseCopy;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.scheduler.state.StateDatabase;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/** A backup in a folder: the state's rows, the warehouse's files, and a {@link Description}. */
public final class Backup {
    /** Files are copied inside these transactions, for however long that takes. */
    private static final String NO_HURRY = "SET LOCAL idle_in_transaction_session_timeout = 0";

    private final Path folder;
    private final Path rows;
    private final Path files;

    public Backup(Path folder) {
        this.folder = folder;
        this.rows = folder.resolve("state");
        this.files = folder.resolve("warehouse");
    }

    /** Safe while tasks run. Returns the size of the tables, with their history. */
    public long take(ProjectConfig config, StateDatabase state, Warehouse warehouse) {
        if (Files.isRegularFile(folder) || !Disk.list(folder).isEmpty()) {
            throw refusal(folder + " exists already; name a new or empty folder");
        }
        try {
            Disk.createFolder(folder);
            if (folder.toRealPath().startsWith(warehouse.root())) {
                Disk.delete(folder);
                throw refusal("a backup cannot lie inside the warehouse");
            }
            Instant now = warehouse.clock().instant();
            StateTables.Schema schema =
                    state.dsl().connectionResult(connection -> new StateTables(connection).schema());
            long bytes = WarehouseCopy.save(warehouse, () -> saveState(state), files);
            new Description(now, config.timezone(), schema, bytes).write(folder);
            return bytes;
        } catch (IOException | UncheckedIOException e) {
            throw new DaybreakException(
                    ErrorCode.BAD_FILE, "cannot write the backup to " + folder + ": " + Throwables.getRootCause(e), e);
        }
    }

    /**
     * Fills a project's state database and warehouse folder, neither of which has been used. It overwrites nothing.
     * The state gets the schema that the backup has, and is migrated from there when it is next opened.
     *
     * @return when the backup was taken
     */
    public Instant restore(ProjectConfig config) {
        Description description = Description.read(folder);
        ZoneId zone = description.timeZone();
        if (!zone.getRules().equals(config.timezone().getRules())) {
            throw refusal("the backup's bizdates are those of %s; set `timezone: %s` in daybreak.yml first"
                    .formatted(zone, zone));
        }
        Optional<Path> stateFolder = config.state().isEmpty() ? Optional.of(config.home()) : Optional.empty();
        try (StateDatabase state =
                StateDatabase.openUpTo(description.schema().version(), config.directory(), config.state())) {
            state.dsl()
                    .transaction(transaction -> transaction.dsl().connection(connection -> {
                        transaction.dsl().execute(NO_HURRY);
                        StateTables tables = new StateTables(connection);
                        checkUnused(tables, config.warehouse());
                        checkSchema(description.schema(), tables.schema());
                        restoreState(tables);
                        WarehouseCopy.restore(
                                files, description.tableBytes(), config.warehouse(), connection, stateFolder);
                    }));
        }
        return description.takenAt();
    }

    private List<String> saveState(StateDatabase state) {
        return state.dsl().transactionResult(transaction -> {
            transaction.dsl().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
            transaction.dsl().execute(NO_HURRY);
            return transaction.dsl().connectionResult(connection -> {
                new StateTables(connection).save(rows);
                return WarehouseCopy.versions(connection);
            });
        });
    }

    private void restoreState(StateTables tables) throws SQLException {
        try {
            tables.restore(rows);
        } catch (IOException e) {
            throw new DaybreakException(ErrorCode.BAD_FILE, "the backup in " + folder + " is damaged: " + e, e);
        }
    }

    private static void checkUnused(StateTables tables, Path warehouse) {
        if (!tables.lockIfUnused()) {
            throw refusal(
                    "this project's state is in use, and a restore overwrites nothing; move .daybreak away, or set `state` to an empty database");
        }
        if (WarehouseCopy.isOccupied(warehouse)) {
            throw refusal(warehouse + " is not empty, and a restore overwrites nothing; move it away first");
        }
    }

    private static void checkSchema(StateTables.Schema saved, StateTables.Schema present) {
        if (saved.version() > present.version()) {
            throw refusal("a newer version of Daybreak took this backup; upgrade to restore it");
        }
        if (saved.version() < present.version()) {
            throw refusal(
                    "an older version of Daybreak took this backup, so it needs a state that no command has opened; move .daybreak away, or set `state` to an empty database");
        }
        if (!saved.equals(present)) {
            throw refusal("a build of Daybreak with other migrations took this backup; restore it with that build");
        }
    }

    private static DaybreakException refusal(String message) {
        return new DaybreakException(ErrorCode.USAGE, message);
    }
}
