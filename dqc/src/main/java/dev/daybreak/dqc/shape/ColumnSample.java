package dev.daybreak.dqc.shape;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.primitives.ImmutableIntArray;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One column of the rows that were read. Only its {@link #shape} is stored; the values give a message its examples.
 *
 * @param values each distinct value, with its number of rows
 */
public record ColumnSample(ColumnShape shape, Neighbours neighbours, List<Counted> values) {
    static final int MOST_COMMON = 32;
    private static final int MOST_PATTERNS = 16;

    /**
     * How many hashes a {@link Sketch} keeps. Drift counts the new values of a text column, which takes a larger sample
     * than asking whether most of a column's numbers are new.
     */
    private static final int SKETCH_OF_TEXT = 256;

    private static final int SKETCH_OF_NUMBERS = 32;

    /** Longer values are prose rather than categories, and would make a stored shape large. */
    private static final int LONGEST_CATEGORY = 64;

    /** A value that occurs once says nothing of its frequency, unless it is one of few. */
    private static final int FEWEST_OCCURRENCES = 2;

    /** The share of values that must be dates in digits, such as 20221001, for a column to count as dates. */
    private static final double MOSTLY = 0.8;

    private static final List<Trait> TRAITS = List.of(Trait.values());

    /** A value and the number of rows that have it. */
    public record Counted(Value value, int rows) {}

    /** @param keys the column's cell in each row, as {@link Value#keyOf} gives it */
    static ColumnSample of(String name, List<@Nullable Object> keys, Neighbours neighbours, LocalDate bizdate) {
        List<Counted> values = withDatesInDigits(counted(keys, bizdate), bizdate);
        int[] traits = new int[TRAITS.size()];
        int[] hashes = new int[values.size()];
        Map<String, Integer> patterns = new HashMap<>();
        List<Counted> frequent = new ArrayList<>();
        int filled = 0;
        for (int i = 0; i < values.size(); i++) {
            Value value = values.get(i).value();
            int rows = values.get(i).rows();
            filled += rows;
            hashes[i] = Sketch.hashOf(value);
            for (int bits = value.traits(); bits != 0; bits &= bits - 1) {
                traits[Integer.numberOfTrailingZeros(bits)] += rows;
            }
            if (value.isText()) {
                patterns.merge(value.pattern(), rows, Integer::sum);
            }
            if ((rows >= FEWEST_OCCURRENCES || values.size() <= MOST_COMMON) && isCategory(value)) {
                frequent.add(values.get(i));
            }
        }
        traits[Trait.NULL.position()] = keys.size() - filled;
        neighbours.counts().forEach((trait, rows) -> traits[trait.position()] = rows);
        var shape = new ColumnShape(
                name,
                keys.size(),
                values.size(),
                ImmutableIntArray.copyOf(traits),
                mostCommon(frequent),
                largest(patterns, MOST_PATTERNS),
                spread(values, filled, Value::number),
                spread(values, filled, Value::length),
                spread(values, filled, Value::age),
                Sketch.of(hashes, patterns.isEmpty() ? SKETCH_OF_NUMBERS : SKETCH_OF_TEXT));
        return new ColumnSample(shape, neighbours, values);
    }

    /** The most frequent of the values that meet a condition. */
    public List<Value> examples(Predicate<Value> condition, int limit) {
        return values.stream()
                .filter(counted -> condition.test(counted.value()))
                .sorted(Comparator.comparingInt(Counted::rows)
                        .reversed()
                        .thenComparing(counted -> counted.value().text()))
                .limit(limit)
                .map(Counted::value)
                .toList();
    }

    /** Only those that can be among the most common are spelt out and sorted. */
    private static Map<String, Integer> mostCommon(List<Counted> values) {
        int[] counts = values.stream().mapToInt(Counted::rows).sorted().toArray();
        int least = counts.length > MOST_COMMON ? counts[counts.length - MOST_COMMON] : 0;
        Map<String, Integer> candidates = new HashMap<>();
        for (Counted counted : values) {
            if (counted.rows() >= least) {
                candidates.put(counted.value().text(), counted.rows());
            }
        }
        return largest(candidates, MOST_COMMON);
    }

    private static boolean isCategory(Value value) {
        return !value.has(Trait.DATE) && (!value.isText() || value.length() <= LONGEST_CATEGORY);
    }

    private static List<Counted> counted(List<@Nullable Object> keys, LocalDate bizdate) {
        Multiset<Object> counts = HashMultiset.create(keys.size());
        for (Object key : keys) {
            if (key != null) {
                counts.add(key);
            }
        }
        List<Counted> values = new ArrayList<>(counts.elementSet().size());
        counts.forEachEntry((key, rows) -> values.add(new Counted(Value.of(key, bizdate), rows)));
        return values;
    }

    private static List<Counted> withDatesInDigits(List<Counted> values, LocalDate bizdate) {
        List<Counted> dated = new ArrayList<>(values.size());
        int others = 0;
        for (Counted counted : values) {
            Value value = counted.value().asDateInDigits(bizdate);
            others += value.has(Trait.DATE) ? 0 : 1;
            if (others > values.size() * (1 - MOSTLY)) {
                return values;
            }
            dated.add(new Counted(value, counted.rows()));
        }
        return dated;
    }

    private static Spread spread(List<Counted> values, int filled, ToDoubleFunction<Value> measure) {
        double[] numbers = new double[filled];
        int size = 0;
        for (Counted counted : values) {
            double number = measure.applyAsDouble(counted.value());
            if (!Double.isNaN(number)) {
                Arrays.fill(numbers, size, size + counted.rows(), number);
                size += counted.rows();
            }
        }
        Arrays.sort(numbers, 0, size);
        return Spread.of(Arrays.copyOf(numbers, size));
    }

    private static Map<String, Integer> largest(Map<String, Integer> counts, int limit) {
        return counts.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue()
                        .reversed()
                        .thenComparing(Map.Entry.comparingByKey()))
                .limit(limit)
                .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
