package dev.daybreak.dqc.drift;

import com.google.common.math.Quantiles;
import dev.daybreak.dqc.shape.ColumnSample;
import dev.daybreak.dqc.shape.ColumnShape;
import dev.daybreak.dqc.shape.Value;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The {@link ColumnShape shapes} of one column on each known day, from which its signals are read. Days are numbered
 * from the oldest, and the last is today. A day from before the column was added has no shape.
 */
final class ColumnDays {
    /** So many days show the values of every weekday. */
    static final int WEEK = 7;

    private final ColumnSample sample;
    private final List<ShapedDay> days;
    private final List<Optional<ColumnShape>> shapes;
    private final List<ColumnShape> past;
    private final double usualStep;
    private final Novelty novelty;
    private final boolean fleeting;

    ColumnDays(ColumnSample today, List<ShapedDay> days) {
        this.sample = today;
        this.days = days;
        this.shapes = days.stream()
                .map(day -> day.shape().column(today.shape().name()))
                .toList();
        this.past = shapes.subList(0, shapes.size() - 1).stream()
                .flatMap(Optional::stream)
                .filter(shape -> shape.filled() > 0)
                .toList();
        this.usualStep = days.size() < 2
                ? 1
                : Quantiles.median()
                        .compute(IntStream.range(1, days.size())
                                .mapToDouble(this::daysBefore)
                                .toArray());
        this.novelty = new Novelty(shapes, this::stepsBefore);
        this.fleeting = novelty.isTheRule();
    }

    ColumnSample sample() {
        return sample;
    }

    List<ShapedDay> days() {
        return days;
    }

    ColumnShape today() {
        return sample.shape();
    }

    /** The shapes of the earlier days that have values, oldest first. */
    List<ColumnShape> past() {
        return past;
    }

    /** The last few of {@link #past}. */
    List<ColumnShape> last(int count) {
        return past.subList(Math.max(0, past.size() - count), past.size());
    }

    /**
     * How many of the usual steps between two published days have passed since the one before: 1, unless there is a
     * gap.
     */
    double stepsBefore(int day) {
        return day == 0 ? 1 : Math.max(1, daysBefore(day) / usualStep);
    }

    private double daysBefore(int day) {
        return (double)
                ChronoUnit.DAYS.between(days.get(day - 1).date(), days.get(day).date());
    }

    /** Whether most of a day's values are usually new. */
    boolean isFleeting() {
        return fleeting;
    }

    LocalDate date() {
        return days.get(days.size() - 1).date();
    }

    Novelty novelty() {
        return novelty;
    }

    Reading on(int day, Function<ColumnShape, Reading> reading) {
        Optional<ColumnShape> shape = shapes.get(day);
        return shape.isPresent() ? reading.apply(shape.get()) : Reading.ABSENT;
    }

    Signal signal(Signal.Kind kind, String subject, Function<ColumnShape, Reading> reading, Predicate<Value> shows) {
        return new Signal(kind, subject, day -> on(day, reading), shows);
    }

    /**
     * A signal that follows a share of the rows that are not NULL. If each day brings its own values, as an exchange
     * rate does, the share is weighed by distinct values: a thousand rows with one value are only one observation.
     */
    Signal share(Signal.Kind kind, String subject, ToDoubleFunction<ColumnShape> rows, Predicate<Value> shows) {
        boolean byValue = fleeting && (kind.isForm() || kind == Signal.Kind.MIX);
        return signal(
                kind,
                subject,
                shape -> {
                    Reading share = Reading.share(rows.applyAsDouble(shape), shape.filled());
                    return byValue ? new Reading(share.value(), shape.distinct()) : share;
                },
                shows);
    }
}
