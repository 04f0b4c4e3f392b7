package dev.daybreak.dqc.measure;

import dev.daybreak.dqc.rule.CheckSuite;
import dev.daybreak.dqc.rule.Metric;
import dev.daybreak.dqc.rule.Series;
import dev.daybreak.dqc.rule.SqlFragment;
import dev.daybreak.dqc.scan.Syntax;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.Plan;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.syntax.Command;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.table.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** What can be said about checks without running them. */
public final class CheckAnalysis {

    private CheckAnalysis() {}

    /**
     * The mistakes in a suite's SQL: at most one for each metric.
     *
     * @param resolver resolves a statement as it would be after the task's script
     */
    public static List<Problem> validate(
            CheckSuite suite, TableName table, Binding binding, Function<Statement, Plan> resolver) {
        MetricQueries queries = new MetricQueries(table, binding);
        List<Problem> problems = new ArrayList<>();
        for (Series series : suite.measures()) {
            try {
                if (!series.isKnownFromFiles()
                        && resolver.apply(queries.of(List.of(series))) instanceof Plan.Query query) {
                    requireNumbers(List.of(series), query.rows());
                }
            } catch (DaybreakException mistake) {
                problems.add(locate(mistake, series));
            }
        }
        for (SqlFragment column : suite.watches().named()) {
            try {
                Plan unused = resolver.apply(
                        Syntax.select(List.of(Syntax.column(binding.column(column))), Syntax.table(table))
                                .statement());
            } catch (DaybreakException mistake) {
                problems.add(mistake.problem().locatedAt(column.path(), column.position()));
            }
        }
        return problems.stream().distinct().toList();
    }

    /**
     * Queries for whatever a suite reads besides the checked rows, to be given to lineage and pruning.
     *
     * @throws DaybreakException if one of them does not parse
     */
    public static List<Statement> reads(CheckSuite suite, Binding binding) {
        return suite.measures().stream()
                .map(Series::metric)
                .filter(Metric::readsTables)
                .flatMap(metric -> reads(metric, binding))
                .toList();
    }

    /** Throws unless the last columns of a measuring query, which hold the series' values, are numbers. */
    static void requireNumbers(List<Series> together, Relation query) {
        List<Field> values = query.fields()
                .subList(query.fields().size() - together.size(), query.fields().size());
        for (int i = 0; i < values.size(); i++) {
            if (!values.get(i).type().isNumeric()) {
                throw new DaybreakException(
                        ErrorCode.TYPE_MISMATCH,
                        "a metric is a number, but %s is %s; use CAST for text, and DATEDIFF for the age of a date"
                                .formatted(
                                        together.get(i).metric().label(),
                                        values.get(i).type()));
            }
        }
    }

    /** Gives a mistake in generated SQL, or one met while running, the place of the series that caused it. */
    static Problem locate(DaybreakException mistake, Series series) {
        return Stream.concat(series.metric().arguments().stream(), series.groupBy().stream())
                .findFirst()
                .map(sql -> mistake.problem().locatedAt(sql.path(), sql.position()))
                .orElse(mistake.problem());
    }

    private static Stream<Statement> reads(Metric metric, Binding binding) {
        if (metric.kind() == Metric.Kind.ORPHAN_COUNT) {
            return Stream.of(new Command.Select(
                    Syntax.GENERATED, KeyLookup.of(metric, binding).known()));
        }
        return metric.arguments().stream()
                .map(sql -> Syntax.select(List.of(binding.parse(sql)), null).statement());
    }
}
