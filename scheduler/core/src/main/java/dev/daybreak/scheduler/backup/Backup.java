package dev.daybreak.scheduler.backup;

import com.google.common.base.Throwables;
import dev.daybreak.engine.Disk;
import dev.daybreak.engine.EngineConfig;
import dev.daybreak.engine.Engines;
import dev.daybreak.engine.Privacy;
import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.engine.warehouse.Damage;
import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.engine.warehouse.WarehouseCopy;
import dev.daybreak.engine.workspace.EngineParquetReader;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.instance.RefusedException;
import dev.daybreak.scheduler.query.HoldQueries;
import dev.daybreak.scheduler.state.StateDatabase;
import dev.daybreak.scheduler.verify.Verification;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/** A backup in a folder: the state's rows, the warehouse's files, a {@link ChecksumList} and a {@link Description}. */
public final class Backup {
    /** Files are copied inside these transactions, for however long that takes. */
    private static final String NO_HURRY = "SET LOCAL idle_in_transaction_session_timeout = 0";

    /** Since this migration, every backup has a list of checksums. */
    private static final int FIRST_WITH_CHECKSUMS = 8;

    private static final int FLAWS_NAMED = 5;

    private final Path folder;
    private final Path rows;
    private final Path files;

    public Backup(Path folder) {
        this.folder = folder;
        this.rows = folder.resolve("state");
        this.files = folder.resolve("warehouse");
    }

    /** The folder that holds the copies of the warehouse's files. */
    public Path warehouse() {
        Description.read(folder);
        return files;
    }

    /**
     * Safe while tasks run. Returns the size of the tables, with their history.
     *
     * @throws RefusedException if a file is damaged. A copy of it could push the last good one out of a rotation.
     */
    public long take(ProjectConfig config, StateDatabase state, Warehouse warehouse, Engines engines) {
        if (Files.isRegularFile(folder) || !Disk.list(folder).isEmpty()) {
            throw refusal(folder + " exists already; name a new or empty folder");
        }
        List<Damage> damage =
                new Verification(state, warehouse, engines).all().report().damage();
        if (!damage.isEmpty()) {
            throw new RefusedException("no backup was taken, because " + Wording.list(damage, FLAWS_NAMED)
                    + "; `daybreak verify` says how to mend that");
        }
        try {
            Disk.createFolder(folder);
            if (folder.toRealPath().startsWith(warehouse.root())) {
                Disk.delete(folder);
                throw refusal("a backup cannot lie inside the warehouse");
            }
            Privacy.protect(folder, config.group());
            Instant now = warehouse.clock().instant();
            StateTables.Schema schema =
                    state.dsl().connectionResult(connection -> new StateTables(connection).schema());
            long bytes = WarehouseCopy.save(warehouse, () -> saveState(state), files);
            new ChecksumList(folder).write();
            new Description(now, config.timezone(), schema).write(folder);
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
        boolean hasChecksums = description.schema().version() >= FIRST_WITH_CHECKSUMS;
        if (hasChecksums) {
            refuseIfAny(flawsByChecksums());
        }
        Privacy.protectEntrance(config.home(), config.group());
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
                        if (!hasChecksums) {
                            refuseIfAny(damageByFormat(config, connection, new HoldQueries(transaction.dsl()).all()));
                        }
                        Privacy.protect(config.warehouse(), config.group());
                        WarehouseCopy.restore(files, config.warehouse(), connection, stateFolder);
                    }));
        }
        return description.takenAt();
    }

    private void saveState(StateDatabase state) {
        state.dsl().transaction(transaction -> {
            transaction.dsl().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
            transaction.dsl().execute(NO_HURRY);
            transaction.dsl().connection(connection -> new StateTables(connection).save(rows));
        });
    }

    private List<String> flawsByChecksums() {
        try {
            return new ChecksumList(folder).flaws();
        } catch (IOException | InvalidPathException e) {
            return List.of(e.toString());
        }
    }

    private List<Damage> damageByFormat(ProjectConfig config, Connection catalog, List<ChangeSet> held) {
        var reading = new EngineConfig(List.of(files), config.home().resolve("spill"), config.timezone());
        try (Engines engines = new Engines(reading)) {
            return WarehouseCopy.damageIn(files, catalog, held, new EngineParquetReader(engines));
        }
    }

    private void refuseIfAny(List<?> flaws) {
        if (!flaws.isEmpty()) {
            throw new DaybreakException(
                    ErrorCode.BAD_FILE, "the backup in " + folder + " is damaged: " + Wording.list(flaws, FLAWS_NAMED));
        }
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
