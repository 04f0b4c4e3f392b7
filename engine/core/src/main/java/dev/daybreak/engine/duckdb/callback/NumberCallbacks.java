package dev.daybreak.engine.duckdb.callback;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.PriorityQueue;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Callbacks on numbers. */
final class NumberCallbacks {
    private record Gap(double left, double right) {}

    private NumberCallbacks() {}

    static String divide(String dividend, String divisor, int places) {
        return new BigDecimal(dividend)
                .divide(new BigDecimal(divisor), places, RoundingMode.HALF_UP)
                .toPlainString();
    }

    /** NULL beyond 64 bits. The digits have been checked. */
    static @Nullable String convert(String digits, int from, int to) {
        // Reading a number takes time in the square of its length, so one that cannot fit is not read.
        if (StringUtils.stripStart(digits, "0").length() > Long.SIZE) {
            return null;
        }
        BigInteger value = new BigInteger(digits, from);
        return value.bitLength() > Long.SIZE ? null : value.toString(to).toUpperCase(Locale.ROOT);
    }

    /** A DOUBLE is marked by {@code d}, since it rounds by its binary value and a decimal by its digits. */
    static String format(String number, String pattern) {
        Number value = number.endsWith("d") ? (Number) Double.valueOf(number) : new BigDecimal(number);
        return new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.US)).format(value);
    }

    /**
     * Merges the two closest bins until few enough are left, and prints them as DuckDB reads a map.
     *
     * @param points values and their weights in turn, with spaces between
     */
    static String histogram(long mostBins, String points) {
        NavigableMap<Double, Double> bins = weights(points);
        PriorityQueue<Gap> gaps = new PriorityQueue<>(Comparator.comparingDouble((Gap gap) -> gap.right() - gap.left())
                .thenComparing(Gap::left));
        bins.keySet().forEach(centre -> addGap(gaps, centre, bins.higherKey(centre)));
        while (bins.size() > Math.max(mostBins, 1)) {
            Gap gap = gaps.remove();
            Double left = bins.get(gap.left());
            Double right = bins.get(gap.right());
            if (left != null && right != null) {
                bins.remove(gap.left());
                bins.remove(gap.right());
                double centre = (gap.left() * left + gap.right() * right) / (left + right);
                bins.put(centre, left + right);
                addGap(gaps, bins.lowerKey(centre), centre);
                addGap(gaps, centre, bins.higherKey(centre));
            }
        }
        return bins.toString();
    }

    /** The value at a share of the total weight, interpolated from the value before. Points are as for a histogram. */
    static String percentile(double share, String points) {
        NavigableMap<Double, Double> weights = weights(points);
        double left = share
                * weights.values().stream().mapToDouble(Double::doubleValue).sum();
        double below = weights.firstKey();
        for (Map.Entry<Double, Double> point : weights.entrySet()) {
            if (left <= point.getValue() && point.getValue() > 0) {
                return String.valueOf(below + left / point.getValue() * (point.getKey() - below));
            }
            left -= point.getValue();
            below = point.getKey();
        }
        return String.valueOf(below);
    }

    private static NavigableMap<Double, Double> weights(String points) {
        NavigableMap<Double, Double> bins = new TreeMap<>();
        String[] numbers = points.split(" ", -1);
        for (int i = 0; i < numbers.length; i += 2) {
            bins.merge(Double.valueOf(numbers[i]), Double.valueOf(numbers[i + 1]), Double::sum);
        }
        return bins;
    }

    private static void addGap(PriorityQueue<Gap> gaps, @Nullable Double left, @Nullable Double right) {
        if (left != null && right != null) {
            gaps.add(new Gap(left, right));
        }
    }
}
