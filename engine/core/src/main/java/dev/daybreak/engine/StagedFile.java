package dev.daybreak.engine;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A Parquet file that an engine wrote.
 *
 * @param keys the values of the target's dynamic keys, as text; a key that is NULL is missing
 * @param ranges by column id, for the columns whose range the engine knows exactly
 */
public record StagedFile(Path path, Map<String, String> keys, long rows, long bytes, Map<Integer, ColumnRange> ranges) {
    public StagedFile withKeys(Map<String, String> values) {
        return new StagedFile(path, values, rows, bytes, ranges);
    }

    public static long rowsIn(List<StagedFile> files) {
        return files.stream().mapToLong(StagedFile::rows).sum();
    }
}
