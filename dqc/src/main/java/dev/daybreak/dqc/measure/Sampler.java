package dev.daybreak.dqc.measure;

import static java.util.stream.Collectors.groupingBy;

import dev.daybreak.dqc.judge.CheckResult;
import dev.daybreak.dqc.judge.Measurement;
import dev.daybreak.dqc.judge.Sample;
import dev.daybreak.dqc.nan.NanGuard;
import dev.daybreak.dqc.rule.Metric;
import dev.daybreak.dqc.rule.Rule;
import dev.daybreak.dqc.rule.Series;
import dev.daybreak.dqc.rule.SqlFragment;
import dev.daybreak.dqc.scan.CellValues;
import dev.daybreak.dqc.scan.CheckedRows;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.TableSchema;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Fetches a few of the offending rows to show with a broken rule, such as rows with a NULL, or those that made an
 * aggregate NaN. A rule that passes costs no query here.
 */
final class Sampler {

    private static final int ROWS_KEPT = 10;
    private static final int ROWS_FOR_ALL_GROUPS = 1000;
    private static final int LONGEST_CELL = 100;

    private final CheckedRows rows;
    private final MetricQueries queries;
    private final Map<String, Measurement> measured;

    Sampler(CheckedRows rows, Binding binding, Map<String, Measurement> measured) {
        this.rows = rows;
        this.queries = new MetricQueries(rows.table(), binding);
        this.measured = measured;
    }

    /** The results of one rule, those that it broke with their samples. */
    List<CheckResult> illustrate(Rule rule, List<CheckResult> results) {
        List<CheckResult> illustrated = rule.metric().kind().countsOffenders()
                ? illustrate(rule.series(), results, Sampler::hasOffenders)
                : results;
        for (Series series : rule.measures()) {
            illustrated = illustrate(series, illustrated, result -> isBrokenByNan(series, result));
        }
        return illustrated;
    }

    private List<CheckResult> illustrate(Series series, List<CheckResult> results, Predicate<CheckResult> wanted) {
        if (results.stream().noneMatch(wanted)) {
            return results;
        }
        List<String> columns = series.metric().kind().countsDuplicates() ? keyColumns(series) : tableColumns();
        Map<String, List<List<@Nullable Object>>> byGroup =
                fetch(series, columns).stream().collect(groupingBy(row -> GroupNames.of(series, row)));
        return results.stream()
                .map(result -> wanted.test(result)
                        ? result.withSample(sample(columns, byGroup.getOrDefault(result.group(), List.of())))
                        : result)
                .toList();
    }

    private List<List<@Nullable Object>> fetch(Series series, List<String> columns) {
        CheckedRows judged = rows.judgedBy(series.metric());
        try {
            return judged.run(offenders(judged, series, columns)).values();
        } catch (DaybreakException unreadable) {
            // The verdict stands without its illustration; failing here would lose it and those of the other rules.
            return List.of();
        }
    }

    private Relation offenders(CheckedRows judged, Series series, List<String> columns) {
        Metric.Kind kind = series.metric().kind();
        int limit = series.groupBy().isEmpty() ? ROWS_KEPT : ROWS_FOR_ALL_GROUPS;
        if (kind.countsViolations() || kind == Metric.Kind.AGGREGATE) {
            return new NanGuard(judged.resolve(queries.of(List.of(series)))).offendingRows(series, limit);
        }
        return judged.resolve(
                kind.countsDuplicates()
                        ? queries.repeatedKeys(series, limit)
                        : queries.offendingRows(series, columns, limit));
    }

    private boolean isBrokenByNan(Series series, CheckResult result) {
        return result.isBroken()
                && measured.get(series.key()) instanceof Measurement.Taken taken
                && Optional.ofNullable(taken.groups().get(result.group()))
                        .filter(reading -> reading.nanRows() > 0)
                        .isPresent();
    }

    private List<String> tableColumns() {
        TableSchema schema = rows.workspace().schemas().find(rows.table()).orElseThrow();
        return schema.allColumns().stream().map(Column::name).toList();
    }

    private static List<String> keyColumns(Series series) {
        return Stream.concat(series.metric().arguments().stream().map(SqlFragment::text), Stream.of("count(*)"))
                .toList();
    }

    private static Sample sample(List<String> columns, List<List<@Nullable Object>> found) {
        List<List<String>> shown = found.stream()
                .limit(ROWS_KEPT)
                .map(row -> row.subList(row.size() - columns.size(), row.size()).stream()
                        .map(cell -> StringUtils.abbreviate(CellValues.text(cell), LONGEST_CELL))
                        .toList())
                .toList();
        return new Sample(columns, shown);
    }

    private static boolean hasOffenders(CheckResult result) {
        BigDecimal value = result.finding().value();
        return result.isBroken() && value != null && value.signum() > 0;
    }
}
