package dev.daybreak.dqc.measure;

import static java.util.stream.Collectors.groupingBy;

import dev.daybreak.dqc.judge.CheckResult;
import dev.daybreak.dqc.judge.Sample;
import dev.daybreak.dqc.judge.Verdict;
import dev.daybreak.dqc.rule.Series;
import dev.daybreak.dqc.rule.SqlFragment;
import dev.daybreak.dqc.scan.CellValues;
import dev.daybreak.dqc.scan.CheckedRows;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.TableSchema;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Finds a few of the rows behind a broken row-level rule. A rule that passes costs no query here. */
final class Sampler {

    private static final int ROWS_KEPT = 10;
    private static final int ROWS_FOR_ALL_GROUPS = 1000;
    private static final int LONGEST_CELL = 100;

    private final CheckedRows rows;
    private final MetricQueries queries;

    Sampler(CheckedRows rows, Binding binding) {
        this.rows = rows;
        this.queries = new MetricQueries(rows.table(), binding);
    }

    /** The results of one rule, those that it broke with their samples. */
    List<CheckResult> illustrate(Series series, List<CheckResult> results) {
        if (!series.metric().kind().countsOffenders() || results.stream().noneMatch(Sampler::hasOffenders)) {
            return results;
        }
        boolean duplicates = series.metric().kind().countsDuplicates();
        List<String> columns = duplicates ? keyColumns(series) : tableColumns();
        int limit = series.groupBy().isEmpty() ? ROWS_KEPT : ROWS_FOR_ALL_GROUPS;
        Statement query =
                duplicates ? queries.repeatedKeys(series, limit) : queries.offendingRows(series, columns, limit);
        Map<String, List<List<@Nullable Object>>> byGroup = fetch(rows.judgedBy(series.metric()), query).stream()
                .collect(groupingBy(row -> GroupNames.of(series, row)));
        return results.stream()
                .map(result -> hasOffenders(result)
                        ? result.withSample(sample(columns, byGroup.getOrDefault(result.group(), List.of())))
                        : result)
                .toList();
    }

    private static List<List<@Nullable Object>> fetch(CheckedRows rows, Statement query) {
        try {
            return rows.run(rows.resolve(query)).values();
        } catch (DaybreakException unreadable) {
            // The verdict stands without its illustration; failing here would lose it and those of the other rules.
            return List.of();
        }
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
        return (result.verdict() == Verdict.WARN || result.verdict() == Verdict.BLOCK)
                && value != null
                && value.signum() > 0;
    }
}
