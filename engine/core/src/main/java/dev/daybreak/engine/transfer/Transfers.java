package dev.daybreak.engine.transfer;

import dev.daybreak.engine.StageTarget;
import dev.daybreak.engine.StagedFile;
import dev.daybreak.engine.duckdb.DuckDbSession;
import dev.daybreak.engine.transfer.database.Connections;
import dev.daybreak.engine.transfer.database.Database;
import dev.daybreak.engine.transfer.database.QueryBounds;
import dev.daybreak.engine.transfer.database.QueryLoad;
import dev.daybreak.engine.transfer.file.FileLoad;
import dev.daybreak.engine.transfer.file.FileOptions;
import dev.daybreak.engine.transfer.file.Locations;
import dev.daybreak.engine.transfer.file.PlannedFiles;
import dev.daybreak.engine.transfer.stage.Names;
import dev.daybreak.engine.transfer.stage.Spellings;
import dev.daybreak.engine.transfer.stage.Stager;
import dev.daybreak.engine.transfer.stage.TextRows;
import dev.daybreak.engine.transfer.stage.Workbench;
import dev.daybreak.engine.transfer.store.Stores;
import dev.daybreak.sql.plan.FileLayout;
import dev.daybreak.sql.plan.Plan;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableSchema;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Carries out one attempt's LOAD statements and reads of external tables. A load turns its source into staged Parquet,
 * which is then checked and published like the result of an INSERT. UNLOAD is left to {@link Unloads}.
 */
public final class Transfers {
    private final Workbench bench;
    private final Locations locations;
    private final Sources sources;
    private final Connections connections;
    private final ZoneId timeZone;
    private final Unloads unloads;

    /**
     * Sets up the transfers of one attempt.
     *
     * @param instance the task instance that runs the statements; empty for statements that are run by hand
     */
    public Transfers(
            Workbench bench,
            Locations locations,
            Sources sources,
            Connections connections,
            ZoneId timeZone,
            Optional<String> instance) {
        this.sources = sources;
        this.bench = bench;
        this.locations = locations;
        this.connections = connections;
        this.timeZone = timeZone;
        this.unloads =
                new Unloads(bench, locations, this::database, new PlannedFiles(locations, instance), !sources.empty());
    }

    /** Refuses what is wrong with a statement whatever the files hold, such as an unknown property. */
    public static void check(Plan plan, Stores stores) {
        if (plan instanceof Plan.LoadFiles load) {
            check(load.files(), stores);
        } else if (plan instanceof Plan.UnloadFiles unload) {
            check(unload.files(), stores);
        } else if (plan instanceof Plan.CreateTable create) {
            create.external().ifPresent(files -> check(files, stores));
        }
    }

    public void check(Plan plan) {
        check(plan, locations.stores());
    }

    private static void check(FileLayout files, Stores stores) {
        FileOptions.check(files);
        stores.requireFor(files.location());
    }

    /**
     * Stages the rows of files. The target's columns that the statement fixes get its values.
     *
     * @param needsOrder whether even a large file's rows must stay in their order
     */
    public List<StagedFile> load(Plan.LoadFiles load, StageTarget target, boolean needsOrder) {
        Stager stager = new Stager(bench, target, load.target().partition(), needsOrder);
        return staged(stager, () -> fileLoad(load.files(), target.dynamicKeys()).stage(stager, partition -> true));
    }

    /** Stages the rows of a query to another database. */
    public List<StagedFile> load(Plan.LoadQuery load, StageTarget target) {
        Stager stager = new Stager(bench, target, load.target().partition());
        return staged(
                stager,
                () -> queryLoad(load).stage(stager, Optional.empty(), bench).files());
    }

    /** Stages those rows of a query to another database that lie within the bounds. */
    public QueryLoad.Result load(Plan.LoadQuery load, StageTarget target, QueryBounds bounds) {
        try {
            return queryLoad(load)
                    .stage(new Stager(bench, target, load.target().partition()), Optional.of(bounds), bench);
        } finally {
            bench.deleteTemporaryFiles();
        }
    }

    /** False where every source is taken to be empty. */
    public boolean readsSources() {
        return !sources.empty();
    }

    public DuckDbSession duckDb() {
        return bench.duckDb();
    }

    /** Stages rows that were typed in as text. */
    public List<StagedFile> load(TextRows rows, StageTarget target) {
        Stager stager = new Stager(bench, target, Partition.WHOLE_TABLE);
        return stager.stage(rows.sources(stager.columns()), Spellings.MACHINE);
    }

    /** Stages an external table's rows, passing over the folders of partitions that the filter rules out. */
    public List<StagedFile> read(FileLayout files, TableSchema table, PartitionFilter partitions, StageTarget target) {
        Stager stager = new Stager(bench, target, Partition.WHOLE_TABLE);
        List<String> keys = table.partitionColumns().stream().map(Column::name).toList();
        return staged(stager, () -> fileLoad(files, keys).stage(stager, partitions::matches));
    }

    /** The names of the columns in the first file at a location, which must have at least one of these. */
    public Names namesIn(FileLayout files, List<Column> columns) {
        Map<String, String> properties = new HashMap<>(files.properties());
        properties.put("allow.missing.columns", "true");
        try {
            return fileLoad(new FileLayout(files.location(), files.format(), files.handler(), properties), List.of())
                    .names(columns);
        } finally {
            bench.deleteTemporaryFiles();
        }
    }

    public Unloads unloads() {
        return unloads;
    }

    /** Stops what runs outside DuckDB. For any thread. */
    public void cancel() {
        bench.cancel();
    }

    private List<StagedFile> staged(Stager stager, Supplier<List<StagedFile>> load) {
        try {
            return sources.empty() ? stager.stage(List.of(), Spellings.MACHINE) : load.get();
        } finally {
            bench.deleteTemporaryFiles();
        }
    }

    private FileLoad fileLoad(FileLayout files, List<String> partitionKeys) {
        Locations home = sources.preferred()
                .map(locations::movedTo)
                .map(other -> other.has(files.location())
                                && !Locations.hasOwnFiles(locations.project(), other.project(), files.location())
                        ? other
                        : other.movedTo(locations.project()))
                .orElse(locations);
        return new FileLoad(bench, home, files, partitionKeys);
    }

    private QueryLoad queryLoad(Plan.LoadQuery load) {
        return new QueryLoad(database(load.connection()), load.query());
    }

    private Database database(String connection) {
        return new Database(connections, connection, locations.project(), timeZone);
    }
}
