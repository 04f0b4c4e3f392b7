package dev.daybreak.engine.warehouse;

import static java.util.stream.Collectors.toMap;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.daybreak.engine.Disk;
import dev.daybreak.engine.StageTarget;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import javax.sql.DataSource;

/** Compares files with the checksums that they were written with. Safe to share between threads. */
final class Checksums {
    static final String MISSING = "is missing";

    private static final int FILES_REMEMBERED = 2 * StageTarget.MOST_PARTITIONS;

    private final WarehouseFolder folder;
    private final DataSource database;
    private final Clock clock;

    /**
     * Empty for a file that has no checksum yet. Another process may give it one, so nothing is remembered for long.
     */
    private final Cache<String, Optional<Checksum>> known = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(FILES_REMEMBERED)
            .expireAfterWrite(Duration.ofHours(1))
            .build();

    Checksums(WarehouseFolder folder, DataSource database, Clock clock) {
        this.folder = folder;
        this.database = database;
        this.clock = clock;
    }

    /**
     * Computes the checksums of files that this process has just written. The commit that publishes them stores the
     * result.
     */
    Map<String, Checksum> take(Collection<String> paths) {
        Map<String, Checksum> taken = new HashMap<>();
        paths.forEach(path ->
                taken.put(path, Disk.unchecked(() -> Checksum.of(folder.resolve(path), clock.instant()))));
        expect(taken);
        return taken;
    }

    /** Learns the checksums of files that no commit has published. */
    void expect(Map<String, Checksum> checksums) {
        checksums.forEach((path, checksum) -> known.put(path, Optional.of(checksum)));
    }

    /** Gives a first checksum to files from release 0.1.0. Call it only once they have passed a {@link FormatCheck}. */
    void adopt(Collection<String> paths) {
        save(take(paths));
    }

    /** A version's metadata files are found one from another. Fetching their folder first saves a query for each. */
    void prefetchBeside(String path) {
        if (known.getIfPresent(path) == null) {
            String parent = path.substring(0, path.lastIndexOf('/'));
            expect(Jdbc.with(database, jdbc -> new ChecksumTable(jdbc).findSomeIn(parent)));
        }
    }

    /** Leaves out the files that have none. */
    Map<String, Checksum> of(Collection<String> paths) {
        Map<String, Checksum> found = new HashMap<>();
        known.getAll(paths, this::load).forEach((path, checksum) -> checksum.ifPresent(one -> found.put(path, one)));
        return found;
    }

    /**
     * Says what is wrong with those of some files that are damaged, as the end of a sentence about each. A file that
     * has no checksum need only exist.
     *
     * @param reread picks the files that are read even if nothing has written to them since they were last verified
     */
    Map<String, String> flaws(Collection<String> paths, Map<String, Checksum> expected, Predicate<Checksum> reread) {
        Map<String, String> flaws = new LinkedHashMap<>();
        Map<String, Checksum> renewed = new HashMap<>();
        for (String path : paths) {
            try {
                Path file = folder.resolve(path);
                long changed = Disk.changeTime(file);
                Checksum before = expected.get(path);
                if (before != null && (changed != before.changed() || reread.test(before))) {
                    Checksum now = Checksum.of(file, clock.instant());
                    if (now.hasSameContentAs(before)) {
                        renewed.put(path, now);
                    } else {
                        flaws.put(path, difference(now.bytes(), before.bytes()));
                        distrust(file);
                    }
                }
            } catch (NoSuchFileException e) {
                flaws.put(path, MISSING);
            } catch (AccessDeniedException | ClosedByInterruptException notTheFilesFault) {
                throw new UncheckedIOException(notTheFilesFault);
            } catch (IOException e) {
                flaws.put(path, "cannot be read: " + e.getMessage());
            }
        }
        save(renewed);
        return flaws;
    }

    /** The same, reading only the files that have been written to. */
    Map<String, String> flaws(Collection<String> paths) {
        return flaws(paths, of(paths), checksum -> false);
    }

    void writeOff(Collection<String> paths) {
        Jdbc.run(database, jdbc -> new ChecksumTable(jdbc).writeOff(paths));
    }

    static String difference(long bytes, long written) {
        return bytes == written
                ? "has changed since it was written"
                : "has " + bytes + " bytes, but was written with " + written;
    }

    private Map<String, Optional<Checksum>> load(Set<? extends String> paths) {
        Map<String, Checksum> stored = Jdbc.with(database, jdbc -> new ChecksumTable(jdbc).find(List.copyOf(paths)));
        return paths.stream().collect(toMap(path -> path, path -> Optional.ofNullable(stored.get(path))));
    }

    private void save(Map<String, Checksum> checksums) {
        if (!checksums.isEmpty()) {
            Jdbc.run(database, jdbc -> new ChecksumTable(jdbc).save(checksums));
            expect(checksums);
        }
    }

    /** Moves the file's change time on, so that no process goes on trusting a file that the disk has spoilt. */
    private static void distrust(Path file) {
        try {
            Files.setLastModifiedTime(file, Files.getLastModifiedTime(file));
        } catch (IOException readOnly) {
            // The others then find the damage when they next read the file whole.
        }
    }
}
