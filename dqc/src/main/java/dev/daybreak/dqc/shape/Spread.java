package dev.daybreak.dqc.shape;

import com.google.common.primitives.ImmutableDoubleArray;
import com.google.common.primitives.ImmutableIntArray;

/**
 * The distribution of some numbers, reduced to at most 25 quantiles with exact counts at each. A number that fills a
 * large share of the rows is always one of those points.
 *
 * @param points ascending, from the least number to the greatest
 * @param below for each point, how many of the numbers are less
 * @param upTo for each point, how many of the numbers are not greater
 */
public record Spread(ImmutableDoubleArray points, ImmutableIntArray below, ImmutableIntArray upTo) {
    static final Spread NONE = new Spread(ImmutableDoubleArray.of(), ImmutableIntArray.of(), ImmutableIntArray.of());

    /** Closer together in the tails, where a fault in a few rows shows. */
    private static final double[] RANKS = {
        0, 0.005, 0.01, 0.025, 0.05, 0.075, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.925,
        0.95, 0.975, 0.99, 0.995, 1
    };

    /** @param sorted ascending, without NaN */
    static Spread of(double[] sorted) {
        if (sorted.length == 0) {
            return NONE;
        }
        var points = ImmutableDoubleArray.builder();
        var below = ImmutableIntArray.builder();
        var upTo = ImmutableIntArray.builder();
        int end = 0;
        for (double rank : RANKS) {
            int at = (int) Math.round(rank * (sorted.length - 1));
            if (at >= end) {
                int start = at;
                while (start > 0 && sorted[start - 1] == sorted[at]) {
                    start--;
                }
                end = at + 1;
                while (end < sorted.length && sorted[end] == sorted[at]) {
                    end++;
                }
                points.add(sorted[at]);
                below.add(start);
                upTo.add(end);
            }
        }
        return new Spread(points.build(), below.build(), upTo.build());
    }

    public int count() {
        return upTo.isEmpty() ? 0 : upTo.get(upTo.length() - 1);
    }

    /** The least point that at least this share of the numbers do not exceed. There must be some numbers. */
    public double quantile(double share) {
        int at = 0;
        while (upTo.get(at) < share * count()) {
            at++;
        }
        return points.get(at);
    }

    public double countAbove(double limit) {
        return count() - countBefore(limit, upTo);
    }

    public double countBelow(double limit) {
        return countBefore(limit, below);
    }

    /** Between two points, the numbers are taken to lie evenly. */
    private double countBefore(double limit, ImmutableIntArray atAPoint) {
        for (int i = 0; i < points.length(); i++) {
            if (points.get(i) == limit) {
                return atAPoint.get(i);
            }
            if (points.get(i) > limit) {
                if (i == 0) {
                    return 0;
                }
                double part = (limit - points.get(i - 1)) / (points.get(i) - points.get(i - 1));
                return upTo.get(i - 1) + part * (below.get(i) - upTo.get(i - 1));
            }
        }
        return count();
    }
}
