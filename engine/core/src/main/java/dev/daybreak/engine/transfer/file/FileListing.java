package dev.daybreak.engine.transfer.file;

import static java.util.Comparator.naturalOrder;
import static java.util.stream.Collectors.toMap;

import dev.daybreak.sql.problem.DaybreakException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The files that a LOAD would find at a location, as they are at one moment. It opens none of them. */
public final class FileListing {

    /** File systems whose times come from this machine's clock. A file server's clock may be behind by any amount. */
    private static final Set<String> LOCAL =
            Set.of("ext2", "ext3", "ext4", "xfs", "btrfs", "zfs", "f2fs", "tmpfs", "overlay", "apfs", "hfs");

    private final List<FileStamp> stamps;

    private FileListing(List<FileStamp> stamps) {
        this.stamps = stamps;
    }

    /** @throws DaybreakException if the location is no valid path or pattern, or a folder in it cannot be read */
    public static FileListing of(Path project, String location) {
        return new FileListing(FileSearch.find(Locations.pathOf(project, location), folder -> {}).stream()
                .flatMap(file -> FileStamp.of(file).stream())
                .toList());
    }

    public boolean isEmpty() {
        return stamps.isEmpty();
    }

    /** Whether any file has come, gone, been written or been replaced. */
    public boolean differsFrom(FileListing earlier) {
        return !stamps.equals(earlier.stamps);
    }

    /** When any of the files last changed, by this machine's clock. Empty where their times cannot tell that. */
    public Optional<Instant> lastChange() {
        boolean reliable = stamps.stream().allMatch(stamp -> stamp.changeTime().isPresent())
                && stamps.stream()
                        .collect(toMap(FileStamp::device, FileStamp::path, (first, other) -> first))
                        .values()
                        .stream()
                        .allMatch(FileListing::isLocal);
        return reliable
                ? stamps.stream().flatMap(stamp -> stamp.changeTime().stream()).max(naturalOrder())
                : Optional.empty();
    }

    private static boolean isLocal(Path file) {
        try {
            return LOCAL.contains(Files.getFileStore(file).type());
        } catch (IOException unknownMount) {
            return false;
        }
    }
}
