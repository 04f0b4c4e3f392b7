package dev.daybreak.engine.warehouse;

import com.google.common.base.Throwables;
import dev.daybreak.engine.Disk;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;

/** The warehouse's half of a backup. */
public final class WarehouseCopy {
    private WarehouseCopy() {}

    /** The table versions that a catalog refers to, as a transaction sees it. */
    public static List<String> versions(Connection transaction) {
        return new CommitLog(new Jdbc(transaction)).keptMetadata();
    }

    /**
     * Copies the files after {@code saveCatalog} has run. Files never change, and none is swept meanwhile, so the copy
     * has all that the saved catalog refers to, however many commits are made during it.
     *
     * @param saveCatalog returns the {@link #versions} of what it saved
     * @return the size of the files that those need
     */
    @SuppressWarnings("try") // The pin is there only to be held.
    public static long save(Warehouse warehouse, Supplier<List<String>> saveCatalog, Path target) {
        try (Pin pin = warehouse.pinHistory()) {
            List<String> versions = saveCatalog.get();
            Disk.createFolder(target);
            copy(warehouse.files().folder(), target);
            return size(target, versions);
        }
    }

    /** Whether a folder holds tables, or anything that could be taken for them. */
    public static boolean isOccupied(Path root) {
        return new WarehouseFolder(root).isOccupied();
    }

    /**
     * Fills a folder from a copy, and pairs it with the catalog that is being restored in {@code transaction}.
     *
     * @param savedBytes what {@link #save} returned
     */
    public static void restore(
            Path copy, long savedBytes, Path root, Connection transaction, Optional<Path> stateFolder) {
        long bytes = size(copy, versions(transaction));
        if (bytes != savedBytes) {
            throw new DaybreakException(
                    ErrorCode.BAD_FILE,
                    "the backup is damaged: its tables have %d bytes instead of %d".formatted(bytes, savedBytes));
        }
        Disk.createFolder(root);
        copy(new WarehouseFolder(copy), root);
        Pairing.renew(new Jdbc(transaction), Disk.unchecked(root::toRealPath), stateFolder);
    }

    private static long size(Path copy, List<String> versions) {
        WarehouseFolder folder = new WarehouseFolder(copy.toAbsolutePath().normalize());
        MetadataFiles files = new MetadataFiles(folder);
        Set<String> needed = new TreeSet<>();
        try {
            versions.forEach(version -> files.collectFiles(version, needed));
            return needed.stream()
                    .mapToLong(file -> Disk.unchecked(() -> Files.size(folder.resolve(file))))
                    .sum();
        } catch (RuntimeException e) {
            Throwable cause = Throwables.getRootCause(e);
            String how = cause instanceof NoSuchFileException ? "it lacks " + cause.getMessage() : cause.toString();
            throw new DaybreakException(ErrorCode.BAD_FILE, "the backup is damaged: " + how, e);
        }
    }

    private static void copy(WarehouseFolder source, Path target) {
        for (Path leaf : source.leafFolders()) {
            List<Path> files = Disk.list(leaf);
            if (!files.isEmpty()) {
                Path copies = target.resolve(source.relativize(leaf));
                Disk.createFolder(copies);
                files.forEach(file -> copyFile(file, copies.resolve(file.getFileName())));
                Disk.sync(copies);
            }
        }
    }

    private static void copyFile(Path file, Path copy) {
        try {
            Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING);
            Disk.sync(copy);
        } catch (NoSuchFileException discardedMeanwhile) {
            // No table needed it, or the check of the whole copy says so.
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
