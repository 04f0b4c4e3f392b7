package dev.daybreak.dqc.drift;

import com.google.common.collect.Iterables;
import com.google.common.math.PairedStatsAccumulator;
import com.google.common.primitives.Doubles;
import dev.daybreak.dqc.drift.Signal.Kind;
import dev.daybreak.dqc.shape.ColumnShape;
import dev.daybreak.dqc.shape.Trait;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Makes the {@link Signal signals} that follow which values a column has: the share of each frequent value, the share
 * of values that are new, and the number of distinct values.
 */
final class Categories {
    /** A rarer value cannot change by enough to matter. */
    private static final double LEAST_SHARE = 0.03;

    /** In a column of categories, this share of a day's rows has values that were common a week before. */
    private static final double RECURRING = 0.7;

    /** The variance of the logarithm of the rows below which the past cannot tell how values follow rows. */
    private static final double STEADY_ROWS = 0.003;

    private Categories() {}

    /** Only a column of categories has values that can be followed one by one. In any, one value may take over. */
    static Stream<Signal> ofValues(ColumnDays column) {
        ColumnShape today = column.today();
        int most = mostRows(today);
        Signal dominance = column.share(
                Kind.MIX,
                "has its most common value",
                Categories::mostRows,
                value -> today.common().getOrDefault(value.text(), 0) == most);
        Set<String> categories = areCategories(column) ? frequent(column, ColumnShape::common) : Set.of();
        Stream<Signal> each = categories.stream()
                .map(category -> column.share(
                        Kind.MIX,
                        "is " + Words.category(category, !today.isText()),
                        shape -> shape.rowsWith(category),
                        value -> false));
        return Stream.concat(each, Stream.of(dominance));
    }

    /** The keys of {@code tally} that are frequent today or were so in the last week, in a fixed order. */
    static SortedSet<String> frequent(ColumnDays column, Function<ColumnShape, Map<String, Integer>> tally) {
        SortedSet<String> found = new TreeSet<>();
        for (ColumnShape shape : Iterables.concat(column.last(ColumnDays.WEEK), List.of(column.today()))) {
            tally.apply(shape).forEach((category, rows) -> {
                if (isFrequent(rows, shape)) {
                    found.add(category);
                }
            });
        }
        return found;
    }

    static boolean isFrequent(int rows, ColumnShape shape) {
        return rows >= LEAST_SHARE * shape.filled();
    }

    /** The share of a day's distinct texts that no day before it had. For ids that move on, that is always all. */
    static Stream<Signal> ofNovelty(ColumnDays column) {
        // Two samples of a large table share few of a column's rare values, although the table has them on both days.
        boolean isRareInASample = column.today().distinct() > column.today().filled() / 4
                && column.days().stream().filter(day -> !day.shape().isWhole()).count()
                        > column.days().size() / 2;
        return column.today().isText() && !isRareInASample
                ? Stream.of(new Signal(Kind.NOVELTY, "is new", column.novelty()::on, column.novelty()::isNewToday))
                : Stream.empty();
    }

    /** Where each day has brought its own values, a day without any has most likely been given an old day's rows. */
    static Stream<Signal> ofStaleness(ColumnDays column, SpreadSignals numbers) {
        Novelty novelty = column.novelty();
        // Amounts meet again by chance, where ids and keys do not.
        boolean areKeys = column.today().isText() || column.today().count(Trait.DATE) > 0 || numbers.areSerial();
        if (!areKeys
                || !column.isFleeting()
                || novelty.on(column.days().size() - 1).value() > LEAST_SHARE) {
            return Stream.empty();
        }
        return Stream.of(new Signal(
                Kind.COPY,
                "has an earlier day's value",
                day -> new Reading(1 - novelty.on(day).value(), novelty.on(day).weight()),
                value -> true));
    }

    /**
     * The number of distinct values. That of ids follows the number of rows, that of categories does not, and most lie
     * in between. So each past day's number is scaled to today's rows, by the power that the past days show.
     */
    static Stream<Signal> ofVariety(ColumnDays column) {
        if (column.past().isEmpty()) {
            return Stream.empty();
        }
        var logs = new PairedStatsAccumulator();
        column.past().forEach(shape -> logs.add(Math.log(shape.filled()), Math.log(shape.distinct())));
        double shareOfDistinct = Math.exp(logs.yStats().mean() - logs.xStats().mean());
        double power = Doubles.constrainToRange(
                (logs.populationCovariance() + STEADY_ROWS * shareOfDistinct)
                        / (logs.xStats().populationVariance() + STEADY_ROWS),
                0,
                1);
        double rows = column.today().filled();
        List<ShapedDay> days = column.days();
        boolean whole = days.get(days.size() - 1).shape().isWhole();
        // A sample has far fewer rows than a day that is read whole, and no power holds over such a step.
        return Stream.of(new Signal(
                Kind.VARIETY,
                whole ? "distinct values" : "distinct values in a sample",
                day -> column.on(
                        day,
                        shape -> shape.filled() == 0 || days.get(day).shape().isWhole() != whole
                                ? Reading.ABSENT
                                : Reading.count(
                                        Math.min(rows, shape.distinct() * Math.pow(rows / shape.filled(), power)))),
                value -> false));
    }

    private static int mostRows(ColumnShape shape) {
        return shape.common().isEmpty() ? 0 : Collections.max(shape.common().values());
    }

    private static boolean areCategories(ColumnDays column) {
        List<ColumnShape> days = column.last(2 * ColumnDays.WEEK);
        int steady = 0;
        for (int day = ColumnDays.WEEK; day < days.size(); day++) {
            int rows = 0;
            for (String category : days.get(day - ColumnDays.WEEK).common().keySet()) {
                rows += days.get(day).common().getOrDefault(category, 0);
            }
            steady += rows >= RECURRING * days.get(day).filled() ? 1 : 0;
        }
        return steady > (days.size() - ColumnDays.WEEK) / 2;
    }
}
