package dev.daybreak.engine.warehouse;

import com.google.common.collect.Lists;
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
import java.util.function.Function;

/**
 * Moves the files that a transaction ends up using from its scratch folder to their tables' folders, durably. The
 * {@code keep} methods only choose the new names, and no file is touched until {@link #moveAll}. So the names can also
 * be worked out early, to write the metadata ahead of time.
 */
final class FileKeeper {
    private static final String EXPORTS_FOLDER = ".pending/exports";

    private record Move(String from, String to) {}

    private final WarehouseFolder folder;
    private final Pin transaction;
    private final Optional<Path> branchFolder;
    private final Optional<LocalDate> bizdate;
    private final List<Move> moves = new ArrayList<>();

    /** @param branchFolder takes all files, if they are never to be published. They need not be durable then. */
    FileKeeper(Pin transaction, Optional<LocalDate> bizdate, Optional<Path> branchFolder) {
        this.transaction = transaction;
        this.folder = transaction.folder();
        this.bizdate = bizdate;
        this.branchFolder = branchFolder;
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
        if (!staged.startsWith(transaction.scratch())) {
            return path;
        }

        String name = StoredFile.name(date, making, transaction.id(), moves.size());
        String kept = branchFolder
                .map(branch -> folder.relativize(branch.resolve(name)))
                .orElse(tableFolder + "/data/" + name);
        moves.add(new Move(path, kept));
        return kept;
    }

    /** Carries out what {@code keep} has planned, and returns once the files and their names are durable. */
    void moveAll() {
        Set<Path> changedFolders = new HashSet<>();
        Syncs syncs = new Syncs();
        boolean durably = branchFolder.isEmpty();
        for (Move move : moves) {
            Path target = folder.resolve(move.to());
            if (durably && changedFolders.add(Disk.parent(target))) {
                Privacy.createFolder(Disk.parent(target));
            }
            Disk.unchecked(() -> Files.move(folder.resolve(move.from()), target));
            Privacy.inherit(target);
            if (durably) {
                syncs.start(target);
            }
        }
        changedFolders.forEach(syncs::start);
        syncs.await();
    }

    /** The files that it moves into tables' folders, relative to the root. */
    List<String> publishable() {
        return branchFolder.isPresent() ? List.of() : Lists.transform(moves, Move::to);
    }
}
