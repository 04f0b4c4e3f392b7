package dev.daybreak.dqc.explain;

import com.google.common.collect.Sets;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * Divides the change of a metric between two days among the segments of a table. Beside each segment's actual change it
 * keeps the share that the segment would have had if all rows had changed alike. A segment with a tenth of the rows and
 * most of the drop stands out by that comparison.
 *
 * @param <S> what names a segment
 */
final class Shift<S> {
    /**
     * Some rows' part in the move.
     *
     * @param change in the metric's unit, so that the parts of all segments add up to the whole move
     * @param weight the share of an even move that would fall to these rows
     * @param variance of the change, if rows came independently of each other
     */
    record Part(double change, double weight, double variance) {
        static final Part NONE = new Part(0, 0, 0);

        Part plus(Part other) {
            return new Part(change + other.change, weight + other.weight, variance + other.variance);
        }
    }

    private final Map<S, Part> parts = new LinkedHashMap<>();

    Shift(Parts metric, Map<S, Figure> today, Map<S, Figure> reference) {
        Figure now = Figure.total(today.values());
        Figure then = Figure.total(reference.values());
        double sizes = reference.values().stream()
                .mapToDouble(figure -> Math.abs(figure.sum()))
                .sum();
        for (S segment : Sets.union(today.keySet(), reference.keySet())) {
            Figure own = today.getOrDefault(segment, Figure.ZERO);
            Figure old = reference.getOrDefault(segment, Figure.ZERO);
            // Offenders can turn up in any row, while an amount moves where it was large.
            double ofRows = now.sum() > then.sum() ? own.rows() / now.rows() : old.rows() / then.rows();
            double weight = metric.countsOffenders() || sizes == 0 ? ofRows : Math.abs(old.sum()) / sizes;
            parts.put(segment, metric.isRatio() ? ofRatio(own, old, now, then, weight) : ofSum(own, old, now, weight));
        }
    }

    Set<S> segments() {
        return parts.keySet();
    }

    Part of(Collection<S> segments) {
        return segments.stream()
                .map(segment -> parts.getOrDefault(segment, Part.NONE))
                .reduce(Part.NONE, Part::plus);
    }

    Part whole() {
        return of(segments());
    }

    /**
     * How far some rows stray from an even move of {@code all}, which includes them, in standard errors, up or down.
     */
    static double deviation(Part some, Part all) {
        double share = all.weight() > 0 ? some.weight() / all.weight() : 0;
        double variance =
                (1 - share) * (1 - share) * some.variance() + share * share * (all.variance() - some.variance());
        return variance > 0 ? (some.change() - share * all.change()) / Math.sqrt(variance) : 0;
    }

    /**
     * Today's variance is taken between the segment's own, which a fault inflates, and its due, which hides an outlier.
     */
    private static Part ofSum(Figure own, Figure old, Figure now, double weight) {
        double today = weight == 0 ? own.squares() : Math.sqrt(own.squares() * weight * now.squares());
        return new Part(own.sum() - old.sum(), weight, today + old.squares());
    }

    /** A segment moves a ratio by changing its own, or by growing where its own is unlike the table's. */
    private static Part ofRatio(Figure own, Figure old, Figure now, Figure then, double weight) {
        double ratio = then.sum() / then.divisor();
        double change = (own.sum() - ratio * own.divisor()) / now.divisor()
                - (old.sum() - ratio * old.divisor()) / then.divisor();
        double variance = Math.max(scatter(own, now), weight * scatter(now, now)) + scatter(old, then);
        return new Part(change, weight, variance);
    }

    /** The variance that some rows give a day's ratio, taking each row to add the same to the divisor. */
    private static double scatter(Figure some, Figure day) {
        double mean = some.rows() == 0 ? 0 : day.sum() / day.divisor() * some.divisor() / some.rows();
        return Math.max(0, some.squares() - 2 * mean * some.sum() + mean * mean * some.rows())
                / (day.divisor() * day.divisor());
    }
}
