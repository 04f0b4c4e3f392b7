package dev.daybreak.engine.warehouse;

import dev.daybreak.engine.Disk;
import dev.daybreak.engine.Privacy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Copies the warehouse's files into a backup, and back out of it. The catalog lies in the state database, which the
 * caller saves and restores.
 */
public final class WarehouseCopy {
    private WarehouseCopy() {}

    /**
     * Copies the files after {@code saveCatalog} has run. Files never change, and none is swept meanwhile, so the copy
     * has all that the saved catalog refers to, however many commits are made during it.
     *
     * @return the size of the copy
     */
    @SuppressWarnings("try") // The pin is there only to be held.
    public static long save(Warehouse warehouse, Runnable saveCatalog, Path target) {
        try (Pin pin = warehouse.pinHistory()) {
            saveCatalog.run();
            Privacy.createFolder(target);
            return copy(warehouse.files().folder(), target);
        }
    }

    /** Whether a folder holds tables, or anything that could be taken for them. */
    public static boolean isOccupied(Path root) {
        return new WarehouseFolder(root).isOccupied();
    }

    /**
     * Checks a copy that has no checksums as far as the formats of its files allow.
     *
     * @param transaction sees the catalog that belongs to the copy
     */
    public static List<Damage> damageIn(Path copy, Connection transaction, List<ChangeSet> held, ParquetReader reader) {
        WarehouseFolder folder = new WarehouseFolder(copy.toAbsolutePath().normalize());
        Inventory inventory = new Inventory(new MetadataFiles(folder), paths -> Map.of())
                .addAll(new CommitLog(new Jdbc(transaction)).keptVersions(), held);
        List<Damage> damage = new ArrayList<>(inventory.damage());
        damage.addAll(new FormatCheck(folder, reader).damageAmong(List.copyOf(inventory.files())));
        return damage;
    }

    /** Fills a folder from a copy, and pairs it with the catalog that is being restored in {@code transaction}. */
    public static void restore(Path copy, Path root, Connection transaction, Optional<Path> stateFolder) {
        copy(new WarehouseFolder(copy), root);
        Pairing.renew(new Jdbc(transaction), Disk.unchecked(root::toRealPath), stateFolder);
    }

    private static long copy(WarehouseFolder source, Path target) {
        long bytes = 0;
        for (Path leaf : source.leafFolders()) {
            List<Path> files = Disk.list(leaf);
            if (!files.isEmpty()) {
                Path copies = target.resolve(source.relativize(leaf));
                Privacy.createFolder(copies);
                for (Path file : files) {
                    bytes += copyFile(file, copies.resolve(file.getFileName()));
                }
                Disk.sync(copies);
            }
        }
        return bytes;
    }

    private static long copyFile(Path file, Path copy) {
        try {
            Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING);
            Privacy.inherit(copy);
            Disk.sync(copy);
            return Files.size(copy);
        } catch (NoSuchFileException discardedMeanwhile) {
            return 0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
