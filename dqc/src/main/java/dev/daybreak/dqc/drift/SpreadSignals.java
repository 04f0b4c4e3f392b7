package dev.daybreak.dqc.drift;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import dev.daybreak.dqc.drift.Signal.Kind;
import dev.daybreak.dqc.shape.ColumnSample;
import dev.daybreak.dqc.shape.ColumnShape;
import dev.daybreak.dqc.shape.Spread;
import dev.daybreak.dqc.shape.Value;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes the {@link Signal signals} that follow the size of a column's numbers, the length of its values, or the age of
 * its dates. Each signal is the share of rows beyond a limit taken from past days, such as the share above the usual
 * 95th percentile. Shares are used because they all have the same unit and a known sampling error.
 */
final class SpreadSignals {
    private static final int RECENT_DAYS = 14;
    private static final double[] LOW_RANKS = {0.01, 0.05, 0.25, 0.5};
    private static final double[] HIGH_RANKS = {0.5, 0.75, 0.95, 0.99};

    /** The share of a day's values at each end that does not count towards its range. */
    private static final double TAIL = 0.025;

    /** On this share of days a counter moves in the same direction. Chance gives a half. */
    private static final double STEADILY = 0.8;

    private static final int FAR = 5;

    /** Ends in a number that has not long ago passed a power of ten. */
    private static final Pattern CARRIED = Pattern.compile("(?<!\\d)1\\d+$");

    /** What is measured of a value. */
    enum Measure {
        NUMBER,
        LENGTH,
        AGE;

        Spread in(ColumnShape shape) {
            return switch (this) {
                case NUMBER -> shape.numbers();
                case LENGTH -> shape.lengths();
                case AGE -> shape.ages();
            };
        }

        double of(Value value) {
            return switch (this) {
                case NUMBER -> value.number();
                case LENGTH -> value.length();
                case AGE -> value.age();
            };
        }
    }

    private final ColumnDays column;
    private final Measure measure;
    private final List<Spread> past;
    private final boolean moving;

    SpreadSignals(ColumnDays column, Measure measure) {
        this.column = column;
        this.measure = measure;
        this.past = column.past().stream()
                .filter(shape -> measure.in(shape).count() > shape.filled() / 2)
                .map(measure::in)
                .toList();
        this.moving = past.size() > 1 && (movesAt(0.5) || movesAt(0.05) || movesAt(0.95));
    }

    /** Whether the values move on from day to day, as ids, running totals and the ages of fixed dates do. */
    boolean isMoving() {
        return moving;
    }

    /** Whether on most days, nearly all values lie beyond most of the day before. */
    boolean areSerial() {
        return IntStream.range(1, past.size())
                        .filter(day ->
                                past.get(day).quantile(TAIL) > past.get(day - 1).quantile(0.75))
                        .count()
                > STEADILY * past.size();
    }

    /** Whether the values lie within a factor of ten, so that a change of unit would take them out of their range. */
    boolean isNarrow() {
        return !past.isEmpty() && low() > 0 && high() < 10 * low();
    }

    Stream<Signal> signals() {
        if (past.isEmpty() || hasGainedADigit()) {
            return Stream.empty();
        }
        return moving
                ? strays()
                : Streams.concat(
                        strays(),
                        recentLimits(LOW_RANKS).mapToObj(limit -> below(Kind.MIX, limit)),
                        recentLimits(HIGH_RANKS).mapToObj(limit -> above(Kind.MIX, limit)));
    }

    /** The signals for values far outside the range of ordinary days. */
    private Stream<Signal> strays() {
        double low = low();
        double high = high();
        // What moves has gone on moving during a gap.
        double gap = moving ? 1 + (column.stepsBefore(column.days().size() - 1) - 1) / past.size() : 1;
        double width = (high - low) * gap;
        if (measure == Measure.NUMBER && low > 0) {
            // Amounts move by factors, and a change of unit is one of ten at least. Ids can jump ahead, but not back.
            List<Signal> strays = new ArrayList<>();
            strays.add(above(Kind.STRAY, rounded(high * 2 * gap)));
            strays.add(far(above(Kind.STRAY, rounded(high * FAR * gap))));
            if (!mayHaveStartedAfresh(low, high)) {
                strays.add(below(Kind.STRAY, moving && high - low < low / 4 ? low - width : rounded(low / 3)));
            }
            // Only a steady amount never comes near 0 by chance.
            if (!moving && high < 2 * low) {
                strays.add(far(below(Kind.STRAY, rounded(low / FAR))));
            }
            return strays.stream();
        }
        // The age of a month's or a year's first day grows steadily, and then starts again.
        double floor = measure == Measure.AGE && moving ? Math.min(low - width, -2) : low - width;
        return Stream.of(below(Kind.STRAY, floor), above(Kind.STRAY, high + width));
    }

    private static double rounded(double limit) {
        return Double.isFinite(limit) ? new BigDecimal(limit, new MathContext(2)).doubleValue() : limit;
    }

    /** Weighs each reading as a few rows, so that a wild value counts even in a report with one row a day. */
    private static Signal far(Signal signal) {
        return new Signal(
                signal.kind(),
                signal.subject(),
                day -> signal.readings().apply(day).weighing(Bar.FEW_ROWS),
                signal.shows());
    }

    /** A total for the month so far grows steadily, and is small again in the next month's first days. */
    private boolean mayHaveStartedAfresh(double low, double high) {
        return moving && high - low >= low / 4 && column.date().getDayOfMonth() <= ColumnDays.WEEK;
    }

    /** The id after ORD-9999 is longer, and that is no fault. */
    private boolean hasGainedADigit() {
        if (measure != Measure.LENGTH) {
            return false;
        }
        double former = past.get(Math.max(0, past.size() - 2 * ColumnDays.WEEK)).quantile(0.5);
        List<ColumnSample.Counted> values = column.sample().values();
        return Iterables.any(values, counted -> counted.value().length() > former)
                && Iterables.all(values, counted -> {
                    Value value = counted.value();
                    return value.length() == former
                            ? !CARRIED.matcher(value.text()).find()
                            : value.length() == former + 1
                                    && CARRIED.matcher(value.text()).find();
                });
    }

    /** The most extreme tenth of the days may be incidents. */
    private double low() {
        return sorted(past, TAIL)[past.size() / 10];
    }

    private double high() {
        return sorted(past, 1 - TAIL)[past.size() - 1 - past.size() / 10];
    }

    private Signal below(Kind kind, double limit) {
        return column.share(
                kind,
                Words.below(measure, limit),
                shape -> measure.in(shape).countBelow(limit),
                value -> measure.of(value) < limit);
    }

    private Signal above(Kind kind, double limit) {
        return column.share(
                kind,
                Words.above(measure, limit),
                shape -> measure.in(shape).countAbove(limit),
                value -> measure.of(value) > limit);
    }

    private DoubleStream recentLimits(double[] ranks) {
        List<Spread> recent = past.subList(Math.max(0, past.size() - RECENT_DAYS), past.size());
        return Arrays.stream(ranks)
                .map(rank -> sorted(recent, rank)[recent.size() / 2])
                .distinct();
    }

    private static double[] sorted(List<Spread> days, double rank) {
        double[] quantiles = new double[days.size()];
        Arrays.setAll(quantiles, day -> days.get(day).quantile(rank));
        Arrays.sort(quantiles);
        return quantiles;
    }

    private boolean movesAt(double rank) {
        int rises = 0;
        int falls = 0;
        for (int day = 1; day < past.size(); day++) {
            double step = past.get(day).quantile(rank) - past.get(day - 1).quantile(rank);
            rises += step > 0 ? 1 : 0;
            falls += step < 0 ? 1 : 0;
        }
        return Math.max(rises, falls) >= STEADILY * (past.size() - 1);
    }
}
