package dev.daybreak.engine.warehouse;

import dev.daybreak.engine.Disk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Checks Parquet files that have no checksum, as those from release 0.1.0 have not. A file passes if it can be read to
 * its end, and has the size and the number of rows that its manifest gives.
 */
record FormatCheck(WarehouseFolder folder, ParquetReader reader) {
    /** Passes over metadata, which has been parsed on the way to these files. */
    List<Damage> damageAmong(List<NeededFile> files) {
        List<Damage> damage = new ArrayList<>();
        List<NeededFile> toRead = new ArrayList<>();
        for (NeededFile file : files) {
            if (!file.isMetadata()) {
                flawOfSize(folder, file)
                        .ifPresentOrElse(flaw -> damage.add(new Damage(file, flaw)), () -> toRead.add(file));
            }
        }
        List<ParquetReader.Reading> readings = reader.read(
                toRead.stream().map(file -> folder.resolve(file.path())).toList());
        for (int i = 0; i < toRead.size(); i++) {
            NeededFile file = toRead.get(i);
            flawOf(readings.get(i), file).ifPresent(flaw -> damage.add(new Damage(file, flaw)));
        }
        return damage;
    }

    static Optional<String> flawOfSize(WarehouseFolder folder, NeededFile file) {
        Path path = folder.resolve(file.path());
        if (Files.notExists(path)) {
            return Optional.of(Checksums.MISSING);
        }
        long bytes = Disk.unchecked(() -> Files.size(path));
        return file.data().filter(data -> data.bytes() != bytes).map(data -> Checksums.difference(bytes, data.bytes()));
    }

    private static Optional<String> flawOf(ParquetReader.Reading reading, NeededFile file) {
        if (reading instanceof ParquetReader.Broken broken) {
            return Optional.of("cannot be read: " + broken.error());
        }
        long rows = ((ParquetReader.Whole) reading).rows();
        return file.data()
                .filter(data -> data.rows() != rows)
                .map(data -> "has " + rows + " rows, but was written with " + data.rows());
    }
}
