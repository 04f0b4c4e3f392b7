package dev.daybreak.engine.transfer;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.daybreak.engine.Disk;
import dev.daybreak.engine.TableFiles;
import dev.daybreak.engine.transfer.database.Database;
import dev.daybreak.engine.transfer.database.TableExport;
import dev.daybreak.engine.transfer.file.FileExport;
import dev.daybreak.engine.transfer.file.Locations;
import dev.daybreak.engine.transfer.file.PlannedFiles;
import dev.daybreak.engine.transfer.stage.Workbench;
import dev.daybreak.engine.warehouse.PendingExport;
import dev.daybreak.sql.plan.FileLayout;
import dev.daybreak.sql.plan.Plan;
import dev.daybreak.sql.plan.RemoteTarget;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Carries out UNLOAD in two steps. While the attempt runs, the destination is checked and the rows are only staged.
 * They are delivered after the attempt has been published, so rows that a check holds back never leave the warehouse.
 */
public final class Unloads {
    /** The staged rows of one UNLOAD, with its {@code destination}. */
    public record Unloaded(TableFiles rows, Map<String, String> destination) {}

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String FILES = "files";
    private static final String NAME_IN_FOLDER = "name";
    private static final String TABLE = "table";

    private final Workbench bench;
    private final Locations locations;
    private final Function<String, Database> databases;
    private final PlannedFiles planned;
    private final boolean delivers;

    Unloads(
            Workbench bench,
            Locations locations,
            Function<String, Database> databases,
            PlannedFiles planned,
            boolean delivers) {
        this.bench = bench;
        this.locations = locations;
        this.databases = databases;
        this.planned = planned;
        this.delivers = delivers;
    }

    /** Checks an UNLOAD, and returns what {@link #deliver} must know to carry it out. */
    public Map<String, String> destination(Plan.UnloadFiles unload) {
        FileExport export = planned.add(unload.files());
        // A unit test delivers nothing, and may run where a store's keys are not set.
        if (delivers) {
            export.check();
        }
        return Map.of(
                FILES,
                JSON.valueToTree(unload.files()).toString(),
                NAME_IN_FOLDER,
                export.nameInFolder(),
                PendingExport.SHARED_FILE,
                export.place());
    }

    /** Refuses an UNLOAD's staged rows if its destination cannot hold them. */
    public void checkRoom(TableFiles rows, Map<String, String> destination) {
        if (destination.containsKey(FILES)) {
            planned.requireRoom(fileExport(destination), rows, bench);
        }
    }

    /**
     * Checks an UNLOAD to a database, and returns what {@link #deliver} must know. The result is stored, so it names
     * the connection and holds no login.
     */
    public Map<String, String> destination(Plan.UnloadTable unload) {
        // Opening it finds a missing connection or password before anything is published.
        Database unused = databases.apply(unload.target().connection());
        return Map.of(TABLE, JSON.valueToTree(unload.target()).toString());
    }

    /** The file, or the connection and its table in lower case. Deliveries with the same name go to the same place. */
    public static String nameOf(Map<String, String> destination) {
        if (destination.containsKey(FILES)) {
            return parse(destination, FILES, FileLayout.class).location();
        }
        RemoteTarget target = parse(destination, TABLE, RemoteTarget.class);
        return target.connection() + "." + String.join(".", target.table()).toLowerCase(Locale.ROOT);
    }

    /** The sheet that an UNLOAD writes, if it writes a workbook. */
    public static Optional<String> sheetOf(Map<String, String> destination) {
        return destination.containsKey(FILES)
                ? FileExport.sheetOf(parse(destination, FILES, FileLayout.class))
                : Optional.empty();
    }

    /**
     * Writes staged rows to their destination. It may be called again after a failure or a crash.
     *
     * @param together one UNLOAD, or several that are the sheets of one workbook
     */
    public void deliver(List<Unloaded> together) {
        Map<String, String> destination = together.get(0).destination();
        try {
            if (destination.containsKey(FILES)) {
                FileExport.deliver(
                        together.stream()
                                .map(each -> new FileExport.Part(fileExport(each.destination()), each.rows()))
                                .toList(),
                        bench);
            } else {
                RemoteTarget target = parse(destination, TABLE, RemoteTarget.class);
                new TableExport(databases.apply(target.connection()), target)
                        .deliver(together.get(0).rows(), bench);
            }
        } finally {
            bench.deleteTemporaryFiles();
        }
    }

    /** An export that 0.1.0 staged has no name of its own. */
    private FileExport fileExport(Map<String, String> destination) {
        FileLayout layout = parse(destination, FILES, FileLayout.class);
        return new FileExport(
                locations, layout, destination.getOrDefault(NAME_IN_FOLDER, FileExport.usualName(layout)));
    }

    private static <T> T parse(Map<String, String> destination, String key, Class<T> type) {
        return Disk.unchecked(() -> JSON.readValue(destination.get(key), type));
    }
}
