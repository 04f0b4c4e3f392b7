package dev.daybreak.engine.duckdb;

import static java.util.stream.Collectors.toUnmodifiableMap;

import dev.daybreak.engine.ColumnRange;
import dev.daybreak.engine.FileColumn;
import dev.daybreak.engine.StageTarget;
import dev.daybreak.engine.StagedFile;
import dev.daybreak.sql.function.Dialect;
import dev.daybreak.sql.type.DataType;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads what COPY reports of the files that it wrote. */
final class CopyResults {
    /** A smaller file costs less to read than its ranges cost to keep. */
    private static final int FEWEST_ROWS_WITH_RANGES = 10_000;

    private static final int MOST_RANGES = 16;
    private static final int LONGEST_BOUND = 64;
    private static final Pattern ISO_DAY = Pattern.compile("\\d{4}-\\d\\d-\\d\\d( [\\d:.]+)?");

    private CopyResults() {}

    static List<StagedFile> files(Result copied, StageTarget target) {
        return copied.rows().stream()
                .map(row -> file(copied.named(row), target))
                .toList();
    }

    /** A partition's keys as {@link StagedFile} has them. */
    static Map<String, String> keys(Map<?, ?> values) {
        return values.entrySet().stream()
                .filter(key -> key.getValue() != null)
                .collect(toUnmodifiableMap(key -> String.valueOf(key.getKey()), key -> String.valueOf(key.getValue())));
    }

    private static StagedFile file(Map<String, @Nullable Object> row, StageTarget target) {
        Map<String, String> keys = row.get("partition_keys") instanceof Map<?, ?> values ? keys(values) : Map.of();
        long rows = number(row, "count");
        Map<Integer, ColumnRange> ranges = new HashMap<>();
        if (rows >= FEWEST_ROWS_WITH_RANGES && row.get("column_statistics") instanceof Map<?, ?> statistics) {
            for (FileColumn column : target.columns()) {
                if (ranges.size() < MOST_RANGES
                        && statistics.get(Dialect.DUCKDB.quote(column.name())) instanceof Map<?, ?> figures) {
                    range(column.type(), figures).ifPresent(range -> ranges.put(column.id(), range));
                }
            }
        }
        return new StagedFile(
                Path.of(String.valueOf(row.get("filename"))),
                keys,
                rows,
                number(row, "file_size_bytes"),
                Map.copyOf(ranges));
    }

    private static long number(Map<String, @Nullable Object> row, String column) {
        return ((Number) Objects.requireNonNull(row.get(column))).longValue();
    }

    // Floating-point columns get none, since their statistics leave NaN out.
    private static Optional<ColumnRange> range(DataType type, Map<?, ?> figures) {
        if (!(figures.get("min") instanceof String least && figures.get("max") instanceof String greatest)
                || !"true".equals(figures.get("min_is_exact"))
                || !"true".equals(figures.get("max_is_exact"))
                || Math.max(least.length(), greatest.length()) > LONGEST_BOUND) {
            return Optional.empty();
        }
        if (type.isTemporal()
                && ISO_DAY.matcher(least).matches()
                && ISO_DAY.matcher(greatest).matches()) {
            return Optional.of(new ColumnRange(least.replace(' ', 'T'), greatest.replace(' ', 'T')));
        }
        return type.isText() || type.isInteger() || type instanceof DataType.Decimal
                ? Optional.of(new ColumnRange(least, greatest))
                : Optional.empty();
    }
}
