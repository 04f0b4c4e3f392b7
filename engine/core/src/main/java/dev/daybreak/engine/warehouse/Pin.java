package dev.daybreak.engine.warehouse;

import dev.daybreak.engine.Disk;
import dev.daybreak.engine.Privacy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Tells the {@link Sweeper} of any process that a transaction is running and which snapshot it reads, so that the files
 * it needs are not deleted. A pin is a locked file, so the system releases it if the process dies. The transaction's
 * scratch folder lies beside it.
 */
final class Pin implements AutoCloseable {
    private static final String SUFFIX = ".pin";

    // Closing any channel to a file drops all of this process's locks on it, so its own pins are never probed.
    private static final Set<Path> OWN = ConcurrentHashMap.newKeySet();

    private final WarehouseFolder folder;
    private final UUID id = UUID.randomUUID();
    private final Path file;
    private final FileChannel channel;

    Pin(WarehouseFolder folder, long snapshot) {
        this.folder = folder;
        file = folder.staging().resolve(snapshot + "_" + id + SUFFIX);
        OWN.add(file);
        channel = Disk.unchecked(() -> FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE));
        Disk.unchecked(channel::lock);
        Privacy.inherit(file);
    }

    /** A running transaction, whose id is part of the name of each file that it writes. */
    record Holder(long snapshot, String transaction) {}

    /** Finds the running transactions, and clears away what dead processes left before {@code abandonedBefore}. */
    static List<Holder> holders(WarehouseFolder folder, FileTime abandonedBefore) {
        List<Holder> holders = new ArrayList<>();
        for (Path file : Disk.list(folder.staging())) {
            String name = file.getFileName().toString();
            if (name.endsWith(SUFFIX) && isAlive(file, abandonedBefore)) {
                String[] parts = name.replace(SUFFIX, "").split("_", 2);
                holders.add(new Holder(Long.parseLong(parts[0]), parts[1]));
            }
        }
        return holders;
    }

    /** How many transactions of this process are running in a warehouse. */
    static long countOwn(WarehouseFolder folder) {
        return OWN.stream().filter(file -> file.startsWith(folder.staging())).count();
    }

    WarehouseFolder folder() {
        return folder;
    }

    UUID id() {
        return id;
    }

    Path scratch() {
        return scratchOf(file);
    }

    /** Lets go as a process that dies would, so that the scratch folder stays until a cleaner finds it old enough. */
    void abandon() {
        try {
            channel.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            OWN.remove(file);
        }
    }

    @Override
    public void close() {
        try (channel) {
            Disk.delete(scratch());
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            OWN.remove(file);
        }
    }

    private static synchronized boolean isAlive(Path file, FileTime abandonedBefore) {
        if (OWN.contains(file)) {
            return true;
        }
        try (FileChannel probe = FileChannel.open(file, StandardOpenOption.WRITE)) {
            if (probe.tryLock() == null) {
                return true;
            }
            if (Files.getLastModifiedTime(file).compareTo(abandonedBefore) <= 0) {
                Disk.delete(scratchOf(file));
                Files.deleteIfExists(file);
            }
            return false;
        } catch (NoSuchFileException finished) {
            return false;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path scratchOf(Path file) {
        return file.resolveSibling(file.getFileName().toString().replace(SUFFIX, ""));
    }
}
