package dev.daybreak.engine.warehouse;

import dev.daybreak.engine.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Chooses the files whose checksums one round of housekeeping verifies. Reading the whole warehouse each time would
 * cost too much, so each round takes a bounded share, beginning with the files that have waited longest.
 */
record Rota(WarehouseFolder folder, List<NeededFile> files, Map<String, Checksum> checksums) {
    /** At a round every six hours, each file is read within thirty days. */
    private static final int ROUNDS_FOR_ALL = 120;

    private static final long LEAST_BYTES = 1L << 30;
    private static final int LEAST_FILES = 2_000;

    private record Turn(NeededFile file, Instant trustedSince) {}

    long bytes() {
        return files.stream().mapToLong(this::sizeOf).sum();
    }

    /**
     * The files for this round. Damaged and missing files are always included, or the round's report would make them
     * look mended.
     *
     * @param damaged the paths of files that are known to be damaged
     */
    List<NeededFile> share(Set<String> damaged) {
        long bytesLeft = Math.max(LEAST_BYTES, Math.floorDiv(bytes(), ROUNDS_FOR_ALL) + 1);
        int filesLeft = Math.max(LEAST_FILES, files.size() / ROUNDS_FOR_ALL + 1);
        List<NeededFile> longestWaitingFirst = files.stream()
                .map(file -> new Turn(file, trustedSince(file)))
                .sorted(Comparator.comparing(Turn::trustedSince))
                .map(Turn::file)
                .toList();
        List<NeededFile> share = new ArrayList<>();
        for (NeededFile file : longestWaitingFirst) {
            if (damaged.contains(file.path()) || Files.notExists(folder.resolve(file.path()))) {
                share.add(file);
            } else if (bytesLeft > 0 && filesLeft > 0) {
                share.add(file);
                bytesLeft -= sizeOf(file);
                filesLeft--;
            }
        }
        return share;
    }

    /** A file that has been written to goes first, and then one that has no checksum. */
    private Instant trustedSince(NeededFile file) {
        Checksum checksum = checksums.get(file.path());
        if (checksum == null) {
            return Instant.EPOCH;
        }
        try {
            return Disk.changeTime(folder.resolve(file.path())) == checksum.changed()
                    ? checksum.verifiedAt()
                    : Instant.MIN;
        } catch (IOException forTheCheckToReport) {
            return Instant.MIN;
        }
    }

    private long sizeOf(NeededFile file) {
        return Optional.ofNullable(checksums.get(file.path()))
                .map(Checksum::bytes)
                .or(() -> file.data().map(StoredFile::bytes))
                .orElseGet(() -> folder.resolve(file.path()).toFile().length());
    }
}
