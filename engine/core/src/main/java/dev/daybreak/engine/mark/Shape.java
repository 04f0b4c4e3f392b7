package dev.daybreak.engine.mark;

import java.util.List;
import java.util.Optional;

/**
 * Records when an incremental load's query or its table's columns last changed. After such a change, a row that was
 * loaded before may arrive again with other values, and must not be taken for a new row.
 *
 * @param digest stands for the query's text and the table's columns, as they were in the last run
 * @param columns the names of those columns
 * @param changedAt rows up to this value were loaded in another shape, so the source's rows may no longer equal them
 * @param added the columns that those rows were loaded without
 */
public record Shape(String digest, List<String> columns, Optional<Long> changedAt, List<String> added) {
    public static final Shape NONE = new Shape("", List.of(), Optional.empty(), List.of());

    /** @param high the highest value that has been loaded so far */
    Shape become(String presentDigest, List<String> presentColumns, Optional<Long> high) {
        if (digest.equals(presentDigest)) {
            return this;
        }
        List<String> lacking = presentColumns.stream()
                .filter(column -> high.isPresent() && !columns.contains(column))
                .toList();
        return new Shape(presentDigest, List.copyOf(presentColumns), high, lacking);
    }
}
