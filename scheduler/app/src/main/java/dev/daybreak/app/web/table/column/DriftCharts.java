package dev.daybreak.app.web.table.column;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import dev.daybreak.app.web.chart.Chart;
import dev.daybreak.app.web.page.Links;
import dev.daybreak.app.web.page.Mark;
import dev.daybreak.app.web.page.Text;
import dev.daybreak.dqc.judge.Band;
import dev.daybreak.dqc.judge.CheckResult;
import dev.daybreak.dqc.judge.Verdict;
import dev.daybreak.dqc.shape.ColumnShape;
import dev.daybreak.dqc.shape.Spread;
import dev.daybreak.dqc.shape.Trait;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.overview.Status;
import dev.daybreak.scheduler.quality.RecordedCheck;
import dev.daybreak.scheduler.quality.RecordedShape;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;

/**
 * How one column has looked from run to run, in the shapes that the drift watch has stored.
 *
 * @param runs oldest first
 */
public record DriftCharts(List<Run> runs) {
    private static final int MOST_VALUES = 6;
    private static final double LEAST_COMMON_SHARE = 0.05;
    private static final int LONGEST_VALUE = 40;
    /** Those that are rare in good data, so that they get a chart only where some run has them. */
    private static final List<Trait> SYMPTOMS = List.of(
            Trait.BLANK, Trait.PLACEHOLDER, Trait.PADDED, Trait.GARBLED, Trait.NOT_FINITE, Trait.NEGATIVE, Trait.ZERO);

    /**
     * @param sampled whether only some of its rows were read
     * @param problems the results about this column that warned or blocked
     */
    public record Run(
            InstanceKey key,
            ColumnShape shape,
            boolean sampled,
            boolean published,
            List<CheckResult> problems,
            String link) {
        public Mark mark() {
            if (!published) {
                return Mark.of(Status.BLOCKED).called("Held");
            }
            return problems.isEmpty() ? Mark.of(Verdict.PASS).called("Published") : Mark.of(Status.WARNED);
        }
    }

    /** @param latest the value of the last run */
    public record Figure(String title, String latest, Chart chart) {}

    /** @param checks the results about the column that warned or blocked */
    static DriftCharts of(String column, List<RecordedShape> shapes, List<RecordedCheck> checks) {
        ListMultimap<InstanceKey, RecordedCheck> byRun = Multimaps.index(checks, RecordedCheck::key);
        return new DriftCharts(shapes.stream()
                .flatMap(recorded -> recorded
                        .shape()
                        .column(column)
                        .filter(shape -> shape.rows() > 0)
                        .map(shape -> run(recorded, shape, byRun.get(recorded.key())))
                        .stream())
                .toList());
    }

    /** The latest first. */
    public List<Run> troubled() {
        return Lists.reverse(runs).stream()
                .filter(run -> !run.problems().isEmpty())
                .toList();
    }

    public boolean isSampled() {
        return runs.stream().anyMatch(Run::sampled);
    }

    public List<Figure> figures() {
        List<Figure> figures = new ArrayList<>();
        figures.add(share("NULL", shape -> OptionalInt.of(shape.count(Trait.NULL))));
        figures.add(figure(
                isSampled() ? "Distinct values in the sample" : "Distinct values",
                "",
                shape -> OptionalDouble.of(shape.distinct()),
                shape -> Band.OPEN));
        figures.addAll(spread("value", ColumnShape::numbers));
        figures.addAll(spread("age in days", ColumnShape::ages));
        figures.addAll(spread("length", ColumnShape::lengths));
        SYMPTOMS.stream()
                .filter(trait -> runs.stream().anyMatch(run -> run.shape().count(trait) > 0))
                .forEach(trait ->
                        figures.add(share(Text.sentence(trait.phrase()), shape -> OptionalInt.of(shape.count(trait)))));
        commonValues()
                .forEach(value -> figures.add(share(
                        "Equal to '" + StringUtils.abbreviate(value, "…", LONGEST_VALUE) + "'",
                        shape -> rowsWith(value, shape))));
        return figures;
    }

    /** The values with the greatest share in any one run, so that one which came or went is among them. */
    private List<String> commonValues() {
        Map<String, Double> greatest = new TreeMap<>();
        runs.forEach(run -> run.shape().common().forEach((value, rows) -> {
            if (rows > 1) {
                greatest.merge(value, (double) rows / run.shape().rows(), Math::max);
            }
        }));
        return greatest.entrySet().stream()
                .filter(value -> value.getValue() >= LEAST_COMMON_SHARE)
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .limit(MOST_VALUES)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** A shape lists only its most common values, so the count of another may not be known. */
    private static OptionalInt rowsWith(String value, ColumnShape shape) {
        return shape.common().containsKey(value) || shape.rowsWith(value) == 0
                ? OptionalInt.of(shape.rowsWith(value))
                : OptionalInt.empty();
    }

    private Figure share(String title, Function<ColumnShape, OptionalInt> rows) {
        return figure(
                title,
                "%",
                shape -> rows.apply(shape).stream()
                        .mapToDouble(count -> 100.0 * count / shape.rows())
                        .findAny(),
                shape -> Band.OPEN);
    }

    /** The median has a chart to itself too, since a long tail would flatten it. */
    private List<Figure> spread(String subject, Function<ColumnShape, Spread> of) {
        // A few numbers among text, such as one postcode without letters, say nothing about the column.
        if (runs.stream()
                .noneMatch(
                        run -> of.apply(run.shape()).count() * 2 > run.shape().filled())) {
            return List.of();
        }
        Function<ColumnShape, OptionalDouble> median = of.andThen(
                spread -> spread.count() == 0 ? OptionalDouble.empty() : OptionalDouble.of(spread.quantile(0.5)));
        return List.of(
                figure("Median " + subject, "", median, shape -> Band.OPEN),
                figure("Usual range of the " + subject, "", median, of.andThen(DriftCharts::middle)));
    }

    private static Band middle(Spread spread) {
        return spread.count() == 0
                ? Band.OPEN
                : new Band(BigDecimal.valueOf(spread.quantile(0.05)), BigDecimal.valueOf(spread.quantile(0.95)));
    }

    private Figure figure(
            String title, String unit, Function<ColumnShape, OptionalDouble> value, Function<ColumnShape, Band> range) {
        List<Chart.Point> points = runs.stream()
                .map(run -> point(run, value.apply(run.shape()), unit, range.apply(run.shape())))
                .toList();
        Chart.Point last = points.get(points.size() - 1);
        return new Figure(
                title,
                last.range().equals(Band.OPEN) ? text(last.value(), unit) : text(last.range()),
                Chart.ofValues(title, unit, points));
    }

    private static Chart.Point point(Run run, OptionalDouble value, String unit, Band range) {
        String tooltip = run.key() + ": " + run.mark().label() + "\n" + text(value, unit)
                + (range.equals(Band.OPEN) ? "" : ", mostly from " + text(range))
                + run.problems().stream()
                        .map(problem -> "\n" + problem.finding().message())
                        .collect(joining());
        return new Chart.Point(run.key(), run.link(), value, run.mark(), Band.OPEN, Band.OPEN, range, tooltip);
    }

    private static String text(Band range) {
        return Text.number(range.lower()) + " to " + Text.number(range.upper());
    }

    private static String text(OptionalDouble value, String unit) {
        if (value.isEmpty()) {
            return "Not known";
        }
        BigDecimal number = BigDecimal.valueOf(value.getAsDouble());
        return unit.isEmpty() ? Text.number(number) : Text.number(number.round(new MathContext(3))) + unit;
    }

    /** A shape can be measured afterwards from a stored partition, and its date then has no instance to lead to. */
    private static Run run(RecordedShape recorded, ColumnShape shape, List<RecordedCheck> checks) {
        List<CheckResult> problems = checks.stream()
                .filter(check -> check.published() == recorded.published())
                .map(RecordedCheck::result)
                .toList();
        String link = recorded.hasInstance()
                ? Links.exactly(recorded.key())
                : Links.task(recorded.key().task());
        return new Run(recorded.key(), shape, !recorded.shape().isWhole(), recorded.published(), problems, link);
    }
}
