package dev.daybreak.engine.warehouse;

import dev.daybreak.engine.Disk;
import dev.daybreak.engine.Privacy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;

/** Moves the files that a transaction ends up using from its scratch folder to their tables' folders, durably. */
final class FileKeeper {
    private static final String EXPORTS_FOLDER = ".pending/exports";

    private final WarehouseFolder folder;
    private final UUID change;
    private final Optional<LocalDate> bizdate;
    private final Set<Path> changedFolders = new HashSet<>();
    private final List<String> kept = new ArrayList<>();

    FileKeeper(WarehouseFolder folder, UUID change, Optional<LocalDate> bizdate) {
        this.folder = folder;
        this.change = change;
        this.bizdate = bizdate;
    }

    /** @param making says how each staged file came by its rows */
    TableEdit keep(TableEdit edit, Function<StoredFile, StoredFile.Making> making) {
        String tableFolder = WarehouseFolder.folderOf(edit.table());
        List<PartitionWrite> writes = new ArrayList<>();
        for (PartitionWrite write : edit.writes()) {
            // Rows that are only copied were not computed for the date that happens to copy them.
            Optional<LocalDate> date = bizdate.filter(unused -> write.kind() != PartitionWrite.Kind.COMPACT);
            writes.add(new PartitionWrite(
                    write.partition(),
                    write.kind(),
                    write.files().stream()
                            .map(file -> file.at(keep(file.path(), tableFolder, date, making.apply(file))))
                            .toList(),
                    write.removed(),
                    write.carried().stream()
                            .map(file -> file.at(keep(file.path(), tableFolder, Optional.empty(), making.apply(file))))
                            .toList(),
                    write.guarded()));
        }
        return new TableEdit(edit.table(), edit.origin(), edit.definition(), edit.replaces(), writes);
    }

    PendingExport keep(PendingExport export) {
        List<String> files = export.files().stream()
                .map(file -> keep(file, EXPORTS_FOLDER, bizdate, StoredFile.Making.COMPUTED))
                .toList();
        return new PendingExport(files, export.columns(), export.destination());
    }

    private String keep(String path, String tableFolder, Optional<LocalDate> date, StoredFile.Making making) {
        Path staged = folder.resolve(path);
        if (!staged.startsWith(folder.staging())) {
            return path;
        }

        String keptPath = tableFolder + "/data/" + StoredFile.name(date, making, change, kept.size());
        Path target = folder.resolve(keptPath);
        if (changedFolders.add(Disk.parent(target))) {
            Privacy.createFolder(Disk.parent(target));
        }
        Disk.sync(staged);
        Disk.unchecked(() -> Files.move(staged, target));
        Privacy.inherit(target);
        kept.add(keptPath);
        return keptPath;
    }

    /** The files that it has moved, relative to the root. */
    List<String> kept() {
        return kept;
    }

    void syncFolders() {
        changedFolders.forEach(Disk::sync);
    }
}
