package dev.daybreak.engine.warehouse;

import java.nio.file.Path;
import java.util.List;

/**
 * Reads Parquet files to their last value, to see whether they are damaged. It is used for files that have no checksum,
 * where no better test exists.
 */
public interface ParquetReader {
    /** What came of reading a file. */
    sealed interface Reading {}

    record Whole(long rows) implements Reading {}

    record Broken(String error) implements Reading {}

    /** One reading for each file, in order. */
    List<Reading> read(List<Path> files);
}
