package dev.daybreak.dqc.shape;

import java.util.List;
import java.util.Optional;

/**
 * What one run's rows look like.
 *
 * @param rows how many the run wrote
 * @param sampled how many of them were read
 * @param repeated how many of those are copies of another
 */
public record TableShape(long rows, int sampled, int repeated, List<ColumnShape> columns) {
    public TableShape {
        columns = List.copyOf(columns);
    }

    public Optional<ColumnShape> column(String name) {
        for (ColumnShape column : columns) {
            if (column.name().equals(name)) {
                return Optional.of(column);
            }
        }
        return Optional.empty();
    }

    public boolean isWhole() {
        return sampled == rows;
    }
}
