package dev.daybreak.dqc.measure;

import static java.util.stream.Collectors.groupingBy;

import dev.daybreak.dqc.judge.Measurement;
import dev.daybreak.dqc.judge.Reading;
import dev.daybreak.dqc.nan.NanGuard;
import dev.daybreak.dqc.rule.Metric;
import dev.daybreak.dqc.rule.Series;
import dev.daybreak.dqc.scan.CellValues;
import dev.daybreak.dqc.scan.CheckedRows;
import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Measures metrics over some rows: one scan for each grouping, and a query for each metric that reads another table.
 * The size and the number of rows need no scan.
 */
public final class Measurer {

    private final CheckedRows rows;
    private final MetricQueries queries;

    public Measurer(CheckedRows rows, Binding binding) {
        this.rows = rows;
        this.queries = new MetricQueries(rows.table(), binding);
    }

    /** A measurement for each series, by its key. A series whose SQL fails spoils no other. */
    public Map<String, Measurement> measure(Collection<Series> wanted) {
        Map<String, Measurement> measured = new HashMap<>();
        wanted.stream()
                .filter(Series::isKnownFromFiles)
                .forEach(series -> measured.putAll(measureTogether(List.of(series))));
        wanted.stream()
                .filter(series -> !series.isKnownFromFiles())
                .collect(groupingBy(MetricQueries::scanKey))
                .values()
                .forEach(together -> measured.putAll(measureTogether(together)));
        return measured;
    }

    private Map<String, Measurement> measureTogether(List<Series> together) {
        Series first = together.get(0);
        try {
            return first.isKnownFromFiles() ? Map.of(first.key(), fromFiles(first.metric())) : query(together);
        } catch (DaybreakException mistake) {
            if (together.size() == 1) {
                return Map.of(first.key(), new Measurement.Failed(CheckAnalysis.locate(mistake, first)));
            }
            // The engine does not say which metric failed, so halve the list until the culprits stand alone.
            int half = together.size() / 2;
            Map<String, Measurement> measured = new HashMap<>(measureTogether(together.subList(0, half)));
            measured.putAll(measureTogether(together.subList(half, together.size())));
            return measured;
        }
    }

    private Measurement fromFiles(Metric metric) {
        long count = rows.count();
        long value = metric.countsRows()
                ? count
                : rows.files().stream().mapToLong(StoredFile::bytes).sum();
        return wholeTable(new Reading(BigDecimal.valueOf(value), count));
    }

    private Map<String, Measurement> query(List<Series> together) {
        Relation query = rows.resolve(queries.of(together));
        CheckAnalysis.requireNumbers(together, query);
        List<List<@Nullable Object>> groups =
                rows.run(new NanGuard(query).measuring(together)).values();
        Series first = together.get(0);
        if (first.metric().kind() == Metric.Kind.QUERY) {
            return Map.of(
                    first.key(),
                    wholeTable(new Reading(CellValues.number(groups.get(0).get(0)), rows.count())));
        }
        if (groups.size() > MetricQueries.MOST_GROUPS) {
            throw new DaybreakException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "a rule can have %d groups, and %s gives more"
                            .formatted(MetricQueries.MOST_GROUPS, first.groupingKey()));
        }
        int countColumn = first.groupBy().size();
        Map<String, Measurement> measured = new HashMap<>();
        for (int i = 0; i < together.size(); i++) {
            Series series = together.get(i);
            Map<String, Reading> readings = new HashMap<>();
            for (List<@Nullable Object> row : groups) {
                long count = count(row.get(countColumn));
                long nanRows = count(row.get(countColumn + 1 + together.size() + i));
                readings.put(
                        GroupNames.of(series, row),
                        nanRows > 0
                                ? new Reading(null, count, nanRows)
                                : reading(series.metric(), row.get(countColumn + 1 + i), count));
            }
            measured.put(series.key(), new Measurement.Taken(readings));
        }
        return measured;
    }

    private static long count(@Nullable Object cell) {
        return cell instanceof Number number ? number.longValue() : 0;
    }

    private static Reading reading(Metric metric, @Nullable Object cell, long count) {
        BigDecimal value = CellValues.number(cell);
        if (value == null || (count == 0 && metric.kind().countsOffenders())) {
            return new Reading(null, count);
        }
        return new Reading(
                metric.kind().isRate() ? value.divide(BigDecimal.valueOf(count), MathContext.DECIMAL64) : value, count);
    }

    private static Measurement wholeTable(Reading reading) {
        return new Measurement.Taken(Map.of(Measurement.WHOLE_TABLE, reading));
    }
}
