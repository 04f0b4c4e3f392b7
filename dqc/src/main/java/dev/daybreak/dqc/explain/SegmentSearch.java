package dev.daybreak.dqc.explain;

import com.google.common.collect.Comparators;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.daybreak.dqc.explain.Surroundings.Place;
import dev.daybreak.dqc.judge.Explanation;
import dev.daybreak.dqc.judge.MetricWording;
import dev.daybreak.dqc.scan.CellValues;
import dev.daybreak.dqc.scan.Syntax;
import dev.daybreak.dqc.shape.ColumnShape;
import dev.daybreak.dqc.shape.TableSample;
import dev.daybreak.dqc.shape.Trait;
import dev.daybreak.engine.Rows;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.type.DataType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows in which a broken rule's metric changed, such as those with {@code venture=SG}. A segment is the rows
 * that share a value of a column. The search splits the table by each column that has few values, and reports the
 * best-fitting {@link Suspects} that chance cannot explain.
 */
final class SegmentSearch {
    private static final int SAMPLE = 2048;
    private static final int MOST_VALUES = 300;
    private static final int MOST_COLUMNS = 24;

    /** A second column is named only if one of its values has nearly all of the first one's change, in fewer rows. */
    private static final double NEARLY_ALL = 0.85;

    /**
     * The rows to compare.
     *
     * @param reference none if there is no earlier day, so that offenders are compared with having none
     */
    record Days(LocalDate bizdate, Place today, List<Place> reference, List<Place> others) {}

    /** One column's value, as text; empty for NULL. */
    private record Label(Optional<String> text) implements Comparable<Label> {
        @Override
        public int compareTo(Label other) {
            return Comparators.<String>emptiesFirst(Comparator.naturalOrder()).compare(text, other.text);
        }
    }

    private record Found(
            String column, Map<Label, Figure> today, Map<Label, Figure> reference, Suspects<Label> suspects) {}

    private final Workspace workspace;
    private final Probe probe;
    private final Days days;
    private final List<Expression> groupKeys;
    private final Predicate<List<@Nullable Object>> isOwnGroup;
    private final Set<String> tried = new LinkedHashSet<>();
    private double change;
    private boolean byOutliers;

    /** @param isOwnGroup tells the broken group by the values of {@code groupKeys} */
    SegmentSearch(
            Workspace workspace,
            Probe probe,
            Days days,
            List<Expression> groupKeys,
            Predicate<List<@Nullable Object>> isOwnGroup) {
        this.workspace = workspace;
        this.probe = probe;
        this.days = days;
        this.groupKeys = groupKeys;
        this.isOwnGroup = isOwnGroup;
    }

    Explanation explain() {
        List<String> columns = dimensions();
        Optional<Found> found = search(columns, Map.of());
        if (found.isEmpty()) {
            return tried.isEmpty()
                    ? Explanation.NONE
                    : new Explanation(
                            byOutliers ? Sentences.outliers(noun()) : Sentences.even(noun(), List.copyOf(tried)),
                            List.of(),
                            null);
        }
        List<Explanation.Segment> segments = narrowed(found.get(), columns);
        return new Explanation(Sentences.carrying(segments, noun()), segments, null);
    }

    private String noun() {
        return days.reference().isEmpty() ? "offending rows" : change < 0 ? "drop" : "rise";
    }

    private List<Explanation.Segment> narrowed(Found wide, List<String> columns) {
        List<Label> labels = wide.suspects().segments();
        Map<String, Label> first = Map.of(wide.column(), labels.get(0));
        Optional<Found> narrow = labels.size() > 1
                ? Optional.empty()
                : search(columns, first)
                        .filter(inner -> inner.suspects().segments().size() == 1
                                && inner.suspects().weight() < NEARLY_ALL
                                && inner.suspects()
                                                .shareOf(inner.suspects()
                                                        .segments()
                                                        .get(0))
                                        >= NEARLY_ALL);
        return narrow.map(inner -> List.of(segment(
                        inner,
                        inner.suspects().segments().get(0),
                        first,
                        wide.suspects().shareOf(labels.get(0)))))
                .orElseGet(() -> labels.stream()
                        .map(label -> segment(wide, label, Map.of(), 1))
                        .toList());
    }

    private Explanation.Segment segment(Found found, Label label, Map<String, Label> within, double shareOfThose) {
        Map<String, @Nullable String> values = new LinkedHashMap<>();
        within.forEach((column, value) -> values.put(column, value.text().orElse(null)));
        values.put(found.column(), label.text().orElse(null));
        return new Explanation.Segment(
                values,
                shown(found.today().getOrDefault(label, Figure.ZERO)),
                shown(found.reference().getOrDefault(label, Figure.ZERO)),
                Math.round(shareOfThose * found.suspects().shareOf(label) * 1000) / 1000.0);
    }

    private @Nullable BigDecimal shown(Figure figure) {
        double value = figure.value(probe.parts());
        return Double.isFinite(value) ? new BigDecimal(MetricWording.number(BigDecimal.valueOf(value))) : null;
    }

    /**
     * Finds the column whose suspects fit best, among those that chance cannot explain. That test reads further days,
     * so it stops at the first column that passes.
     */
    private Optional<Found> search(List<String> columns, Map<String, Label> within) {
        return columns.stream()
                .filter(column -> !within.containsKey(column))
                .flatMap(column -> account(column, within).stream())
                .sorted(Comparator.comparingDouble(found -> -found.suspects().fit()))
                .filter(found -> found.suspects()
                        .standOut(days.others().stream()
                                .filter(day -> !days.reference().isEmpty())
                                .map(day -> new Shift<>(
                                        probe.parts(), figures(day, found.column(), within), found.reference()))
                                .toList()))
                .findFirst();
    }

    private Optional<Found> account(String column, Map<String, Label> within) {
        Map<Label, Figure> today = figures(days.today(), column, within);
        Map<Label, Figure> reference = Figure.reference(
                today,
                days.reference().stream()
                        .map(day -> figures(day, column, within))
                        .toList(),
                new TreeMap<>());
        if (!areComparable(today, reference)) {
            return Optional.empty();
        }
        var shift = new Shift<>(probe.parts(), today, reference);
        if (within.isEmpty()
                && shift.whole().change() != 0
                && Double.isFinite(shift.whole().change())) {
            tried.add(column);
            byOutliers = Figure.total(today.values()).differsByOutliersFrom(Figure.total(reference.values()));
            change = shift.whole().change() * probe.parts().factor();
        }
        return Suspects.in(shift).map(suspects -> new Found(column, today, reference, suspects));
    }

    /** A column of ids or dates has other values each day, and each of yesterday's would seem to have vanished. */
    private static boolean areComparable(Map<Label, Figure> today, Map<Label, Figure> reference) {
        int values = Sets.union(today.keySet(), reference.keySet()).size();
        return values > 1
                && values <= MOST_VALUES
                && (isMostlyIn(today, reference.keySet()) || isMostlyIn(reference, today.keySet()));
    }

    private static boolean isMostlyIn(Map<Label, Figure> day, Set<Label> labels) {
        double shared =
                Figure.total(Maps.filterKeys(day, labels::contains).values()).rows();
        return shared > 0 && shared >= Figure.total(day.values()).rows() * 2 / 3;
    }

    private Map<Label, Figure> figures(Place day, String column, Map<String, Label> within) {
        List<Expression> keys = Stream.concat(
                        groupKeys.stream(),
                        Stream.concat(within.keySet().stream(), Stream.of(column))
                                .map(Syntax::column))
                .toList();
        List<Label> wanted = List.copyOf(within.values());
        Map<Label, Figure> figures = new TreeMap<>();
        probe.measure(workspace, day, keys).orElse(Map.of()).forEach((key, figure) -> {
            List<Label> labels = key.stream()
                    .skip(groupKeys.size())
                    .map(cell -> new Label(Optional.ofNullable(cell).map(CellValues::text)))
                    .toList();
            if (isOwnGroup.test(key) && labels.subList(0, wanted.size()).equals(wanted)) {
                figures.merge(labels.get(wanted.size()), figure, Figure::plus);
            }
        });
        return figures;
    }

    /**
     * The columns to split by, those with the fewest values first. The metric's own columns are left out, since they
     * would only restate the rule, and so are dates, which would only restate the day.
     */
    private List<String> dimensions() {
        Place today = days.today();
        List<Column> columns = workspace.schemas().find(today.table()).orElseThrow().allColumns().stream()
                .filter(column -> column.type().isText()
                        || column.type().isInteger()
                        || column.type() == DataType.Primitive.BOOLEAN)
                .filter(column -> !probe.columns().containsKey(column.name()))
                .filter(column -> groupKeys.stream()
                        .noneMatch(key -> key instanceof Expression.Column named
                                && named.last().value().equals(column.name())))
                .toList();
        if (columns.isEmpty()) {
            return List.of();
        }
        Rows sample = workspace.sample(today.table(), today.slice(), columns, SAMPLE);
        return TableSample.of(sample, sample.values().size(), days.bizdate()).shape().columns().stream()
                .filter(column -> column.distinct() <= MOST_VALUES && column.count(Trait.DATE) <= column.filled() / 2)
                .sorted(Comparator.comparingInt(ColumnShape::distinct))
                .limit(MOST_COLUMNS)
                .map(ColumnShape::name)
                .toList();
    }
}
