package dev.daybreak.dqc.shape;

import dev.daybreak.engine.Rows;
import dev.daybreak.sql.table.Column;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows that were read of one run, column by column. */
public record TableSample(TableShape shape, List<ColumnSample> columns) {

    /**
     * @param sample all of the rows, or a fair part of them
     * @param rows how many there are in all
     */
    public static TableSample of(Rows sample, long rows, LocalDate bizdate) {
        List<Column> columns = sample.columns();
        List<List<@Nullable Object>> keys = IntStream.range(0, columns.size())
                .mapToObj(column -> keysOf(sample, column))
                .toList();
        int sampled = sample.values().size();
        List<Neighbours> neighbours = Neighbours.ofEach(columns, keys, sampled);
        List<ColumnSample> samples = IntStream.range(0, columns.size())
                .mapToObj(i -> ColumnSample.of(columns.get(i).name(), keys.get(i), neighbours.get(i), bizdate))
                .toList();
        List<ColumnShape> shapes = samples.stream().map(ColumnSample::shape).toList();
        boolean hasKey = shapes.stream().anyMatch(column -> column.distinct() == sampled);
        return new TableSample(new TableShape(rows, sampled, hasKey ? 0 : repeated(keys, sampled), shapes), samples);
    }

    private static List<@Nullable Object> keysOf(Rows sample, int column) {
        List<@Nullable Object> keys = new ArrayList<>(sample.values().size());
        for (List<@Nullable Object> row : sample.values()) {
            Object cell = row.get(column);
            keys.add(cell == null ? null : Value.keyOf(cell));
        }
        return keys;
    }

    private static int repeated(List<List<@Nullable Object>> columns, int rows) {
        Set<List<@Nullable Object>> distinct = new HashSet<>();
        for (int row = 0; row < rows; row++) {
            List<@Nullable Object> cells = new ArrayList<>(columns.size());
            for (List<@Nullable Object> column : columns) {
                cells.add(column.get(row));
            }
            distinct.add(cells);
        }
        return rows - distinct.size();
    }
}
