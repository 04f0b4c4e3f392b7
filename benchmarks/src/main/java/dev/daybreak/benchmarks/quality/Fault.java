package dev.daybreak.benchmarks.quality;

import com.google.common.math.LongMath;
import dev.daybreak.engine.Rows;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The kinds of fault that Auto-Validate-by-History (KDD 2023) plants in one column of one day. */
enum Fault {
    NULLS,
    /** The values of the nearest column of the same kind, from the same row. */
    NEIGHBOUR,
    /** Times 10, 100 or 1,000. */
    UNIT,
    /** Upper case for lower, or else lower for upper. */
    CASE,
    PADDING,
    CHANGED_CHARACTER,
    INSERTED_CHARACTER,
    DELETED_CHARACTER,
    /** Every row takes one of the lowest or highest tenth, or half, of the column's values. */
    BIASED_SAMPLE,
    /** A tenth of the rows, a half, or each row twice. */
    VOLUME;

    /**
     * Empty if the fault does not apply to the column, or would change less than half of the cells that it is meant to.
     */
    Optional<Rows> plant(Rows day, int column, double share, RandomGenerator random) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        day.values().forEach(row -> rows.add(new ArrayList<>(row)));
        Collections.shuffle(rows, new Random(random.nextLong()));
        int count = (int) Math.round(share * rows.size());
        if (this == VOLUME) {
            List<List<@Nullable Object>> kept = share < 1
                    ? rows.subList(0, count)
                    : Stream.concat(rows.stream(), rows.stream()).toList();
            return Optional.of(new Rows(day.columns(), kept, false)).filter(unused -> count > 0);
        }
        Optional<Function<List<@Nullable Object>, @Nullable Object>> spoil = spoiler(day, column, share, random);
        int meant = this == BIASED_SAMPLE ? rows.size() : count;
        int changed = 0;
        for (List<@Nullable Object> row : rows.subList(0, spoil.isPresent() ? meant : 0)) {
            Object spoilt = row.get(column) == null ? null : spoil.get().apply(row);
            changed += Objects.equals(row.set(column, spoilt), spoilt) ? 0 : 1;
        }
        return changed > meant / 2 ? Optional.of(new Rows(day.columns(), rows, false)) : Optional.empty();
    }

    private Optional<Function<List<@Nullable Object>, @Nullable Object>> spoiler(
            Rows day, int column, double share, RandomGenerator random) {
        DataType type = day.columns().get(column).type();
        return switch (this) {
            case NULLS -> Optional.of(row -> null);
            case NEIGHBOUR -> neighbour(day.columns(), column).map(other -> row -> row.get(other));
            case UNIT -> {
                long factor = LongMath.pow(10, 1 + random.nextInt(3));
                yield type.isNumeric() ? Optional.of(row -> times(row.get(column), factor)) : Optional.empty();
            }
            case CASE, PADDING, CHANGED_CHARACTER, INSERTED_CHARACTER, DELETED_CHARACTER ->
                type.isText()
                        ? Optional.of(row -> mistyped(String.valueOf(row.get(column)), random))
                        : Optional.empty();
            case BIASED_SAMPLE -> {
                List<Object> end = oneEnd(day, column, share, random.nextBoolean());
                yield share < 1 && !end.isEmpty()
                        ? Optional.of(row -> end.get(random.nextInt(end.size())))
                        : Optional.empty();
            }
            case VOLUME -> Optional.empty();
        };
    }

    /** A changed or inserted character is of the same class as the one at its place, which is the harder case. */
    private String mistyped(String text, RandomGenerator random) {
        if (this == CASE) {
            String upper = text.toUpperCase(Locale.ROOT);
            return upper.equals(text) ? text.toLowerCase(Locale.ROOT) : upper;
        }
        if (this == PADDING || text.isEmpty()) {
            return random.nextBoolean() ? " " + text : text + " ";
        }
        int at = random.nextInt(text.length());
        char old = text.charAt(at);
        char other = Character.isDigit(old)
                ? (char) ('0' + random.nextInt(10))
                : (char) ((Character.isUpperCase(old) ? 'A' : 'a') + random.nextInt(26));
        return text.substring(0, at)
                + (this == DELETED_CHARACTER ? "" : other)
                + text.substring(this == INSERTED_CHARACTER ? at : at + 1);
    }

    private static @Nullable Object times(@Nullable Object number, long factor) {
        return number instanceof Double fraction
                ? (Object) (fraction * factor)
                : number instanceof Long whole ? whole * factor : null;
    }

    private static Optional<Integer> neighbour(List<Column> columns, int column) {
        return IntStream.range(0, columns.size())
                .filter(other -> other != column
                        && columns.get(other).type().equals(columns.get(column).type()))
                .boxed()
                .min(Comparator.comparingInt(other -> Math.abs(other - column)));
    }

    private static List<Object> oneEnd(Rows day, int column, double share, boolean lowest) {
        Comparator<Object> order = day.columns().get(column).type().isNumeric()
                ? Comparator.comparingDouble(cell -> ((Number) cell).doubleValue())
                : Comparator.comparing(Object::toString);
        List<Object> sorted = day.values().stream()
                .flatMap(row -> Stream.ofNullable(row.get(column)))
                .sorted(lowest ? order : order.reversed())
                .toList();
        return sorted.subList(0, (int) Math.ceil(share * sorted.size()));
    }
}
