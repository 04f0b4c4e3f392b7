package dev.daybreak.engine.warehouse;

import java.nio.file.Path;
import java.util.List;

/** Reads Parquet files to their last value. For a file that has no checksum, that is all the proof there can be. */
public interface ParquetReader {
    /** What came of reading a file. */
    sealed interface Reading {}

    record Whole(long rows) implements Reading {}

    record Broken(String error) implements Reading {}

    /** One reading for each file, in order. */
    List<Reading> read(List<Path> files);
}
