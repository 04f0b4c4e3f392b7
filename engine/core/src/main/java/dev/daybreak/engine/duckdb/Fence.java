package dev.daybreak.engine.duckdb;

import dev.daybreak.engine.Disk;
import java.io.File;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * The limits of the DuckDB that runs a reader's query: the files that it may open, its threads and its disk space. Its
 * limit on memory is in {@link Setup}.
 *
 * @param files the only ones that it may open outside its own folders
 * @param diskBytes what those folders may hold together
 */
record Fence(List<String> files, int threads, long diskBytes) implements Serializable {

    boolean isOverrunBy(List<String> folders) {
        // A folder behind a link is listed under both its names.
        Stream<File> distinct = folders.stream()
                .map(folder -> Disk.unchecked(new File(folder)::getCanonicalFile))
                .distinct();
        return distinct.mapToLong(Fence::bytesIn).sum() > diskBytes;
    }

    /** It uses {@code File}, for which something that DuckDB has just deleted is empty and no error. */
    private static long bytesIn(File file) {
        File[] inside = file.listFiles();
        return inside == null
                ? file.length()
                : Stream.of(inside).mapToLong(Fence::bytesIn).sum();
    }
}
