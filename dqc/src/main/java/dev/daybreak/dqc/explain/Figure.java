package dev.daybreak.dqc.explain;

import com.google.common.collect.Maps;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The measured values of a metric's {@link Parts} over some rows. Figures can be added up, so those of the segments
 * give that of the whole table.
 */
record Figure(double rows, double sum, double squares, double divisor) {
    private static final int FEW_ROWS = 5;

    static final Figure ZERO = new Figure(0, 0, 0, 0);

    static Figure of(List<@Nullable Object> cells) {
        return new Figure(number(cells.get(0)), number(cells.get(1)), number(cells.get(2)), number(cells.get(3)));
    }

    static Figure total(Collection<Figure> figures) {
        return figures.stream().reduce(ZERO, Figure::plus);
    }

    /**
     * What each segment is compared with: its mean over the reference days, or without any, today's rows with no
     * offenders.
     *
     * @param means is filled, and keeps the segments in its own order
     */
    static <S> Map<S, Figure> reference(Map<S, Figure> today, List<Map<S, Figure>> days, Map<S, Figure> means) {
        if (days.isEmpty()) {
            means.putAll(Maps.transformValues(today, Figure::withoutOffenders));
        }
        days.forEach(day ->
                day.forEach((segment, figure) -> means.merge(segment, figure.dividedBy(days.size()), Figure::plus)));
        return means;
    }

    Figure plus(Figure other) {
        return new Figure(rows + other.rows, sum + other.sum, squares + other.squares, divisor + other.divisor);
    }

    private Figure dividedBy(int days) {
        return new Figure(rows / days, sum / days, squares / days, divisor / days);
    }

    /** The same rows, as if none of them had offended. */
    private Figure withoutOffenders() {
        return new Figure(rows, 0, 0, divisor);
    }

    /** If k rows of many share a change evenly, the squares grow by a k-th of its square. Counts have no outliers. */
    boolean differsByOutliersFrom(Figure other) {
        double change = sum - other.sum;
        return squares != sum
                && rows > 10 * FEW_ROWS
                && change * change <= FEW_ROWS * Math.abs(squares - other.squares);
    }

    /** NaN for a ratio over nothing. */
    double value(Parts parts) {
        return parts.factor() * (parts.isRatio() ? sum / divisor : sum);
    }

    private static double number(@Nullable Object cell) {
        return cell instanceof Number number ? number.doubleValue() : 0;
    }
}
