package dev.daybreak.engine;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What one scan reads. The files may be none, and hold the partition columns like any other.
 *
 * @param uniform whether every file is known to have exactly these columns, so that none need be matched by id
 * @param contents what each of the files holds, in their order, or nothing if that is not known. It helps an engine to
 *     plan, and changes no result.
 */
public record TableFiles(List<FileColumn> columns, List<Path> files, boolean uniform, List<Contents> contents) {
    /** @param ranges by column id, for the columns that have one */
    public record Contents(long rows, Map<Integer, ColumnRange> ranges) {}

    public TableFiles(List<FileColumn> columns, List<Path> files, boolean uniform) {
        this(columns, files, uniform, List.of());
    }

    public TableFiles(List<FileColumn> columns, List<Path> files) {
        this(columns, files, false);
    }

    /** The number of rows, or zero if it is not known. */
    public long knownRows() {
        return contents.stream().mapToLong(Contents::rows).sum();
    }
}
