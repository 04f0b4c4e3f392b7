package dev.daybreak.sql.prune;

import com.google.common.base.CharMatcher;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.SqlComparison;
import dev.daybreak.sql.table.ValueRange;
import dev.daybreak.sql.type.DataType;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns a comparison with a partition key, or with one of the usual functions of one, into a range of its values. */
final class KeyRanges {
    /** Below this a DOUBLE holds every whole number, so that comparing as DOUBLE and comparing exactly agree. */
    private static final long EXACT_IN_DOUBLE = 1L << 53;

    private static final Pattern LIKE_PREFIX = Pattern.compile("[^%_\\\\]+");

    private KeyRanges() {}

    /** The field that an operand is, or that it converts or passes as the first argument of a call. */
    static Optional<Field> subject(Expr operand) {
        boolean wraps = (operand instanceof Expr.Cast || operand instanceof Expr.Call)
                && !operand.operands().isEmpty();
        return KeyFields.field(operand)
                .or(() -> wraps ? KeyFields.field(operand.operands().get(0)) : Optional.empty());
    }

    /** The values of the operand's {@link #subject} for which {@code operand operator value} can be true. */
    static Optional<ValueRange> range(Expr operand, SqlComparison operator, Object value) {
        if (KeyFields.field(operand).isPresent()) {
            return ofField(operand.type(), operator, value);
        }
        DataType key = operand.operands().get(0).type();
        if (operand instanceof Expr.Cast && (key.isText() || key.isInteger())) {
            return wholeNumber(value).flatMap(number -> asNumber(operand.type(), operator, number));
        }
        if (operand instanceof Expr.Call call && key.isText()) {
            return Constants.values(call.arguments().subList(1, call.arguments().size()))
                    .flatMap(rest -> ofFunction(call.function().name(), rest, operator, value));
        }
        return Optional.empty();
    }

    static Optional<ValueRange> like(String pattern) {
        Matcher prefix = LIKE_PREFIX.matcher(pattern);
        return prefix.lookingAt() ? coarse(SqlComparison.EQUAL, prefix.group()) : Optional.empty();
    }

    /** Times compare as their ISO text does, while their years have four digits. */
    private static Optional<ValueRange> ofField(DataType type, SqlComparison operator, Object value) {
        if (value instanceof LocalDateTime time) {
            String text = time.format(
                    type == DataType.Primitive.DATE
                            ? DateTimeFormatter.ISO_LOCAL_DATE
                            : DateTimeFormatter.ISO_LOCAL_DATE_TIME);
            return Character.isDigit(text.charAt(0)) ? plain(operator, text, false) : Optional.empty();
        }
        return type.isInteger() || type.isText()
                ? plain(operator, value.toString(), type.isInteger())
                : Optional.empty();
    }

    private static Optional<ValueRange> asNumber(DataType type, SqlComparison operator, long number) {
        if (type == DataType.Primitive.DOUBLE || (type instanceof DataType.Decimal decimal && decimal.scale() > 0)) {
            return plain(operator, Long.toString(number), true);
        }
        // The cast drops a fraction, so that '7.5' equals 7.
        return type.isInteger() && number > 0
                ? bucket(operator, Long.toString(number), Long.toString(number + 1), true)
                : Optional.empty();
    }

    private static Optional<ValueRange> ofFunction(
            String name, List<Object> rest, SqlComparison operator, Object value) {
        if (name.equals("substr") && rest.size() == 2 && rest.get(0).equals(1L)) {
            return rest.get(1).equals((long) value.toString().length())
                    ? coarse(operator, value.toString())
                    : Optional.empty();
        }
        boolean compactDate = rest.size() == 1 && rest.get(0).toString().equalsIgnoreCase("yyyymmdd");
        if (name.equals("to_date") && compactDate && value instanceof LocalDateTime time) {
            return time.equals(time.truncatedTo(ChronoUnit.DAYS))
                    ? DateFolding.format(time, "yyyymmdd").flatMap(day -> coarse(operator, day))
                    : Optional.empty();
        }
        return Optional.empty();
    }

    /** For a comparison that sees only as many of a key's first characters as the prefix has. */
    private static Optional<ValueRange> coarse(SqlComparison operator, String prefix) {
        if (prefix.isEmpty() || !CharMatcher.inRange('\0', '\uD000').matchesAllOf(prefix)) {
            return Optional.empty();
        }
        int last = prefix.length() - 1;
        return bucket(operator, prefix, prefix.substring(0, last) + (char) (prefix.charAt(last) + 1), false);
    }

    /** For a comparison that takes all values from {@code first} up to {@code next} as equal. */
    private static Optional<ValueRange> bucket(SqlComparison operator, String first, String next, boolean numeric) {
        return switch (operator) {
            case EQUAL, NULL_SAFE_EQUAL -> Optional.of(new ValueRange(first, true, next, false, numeric));
            case LESS -> Optional.of(ValueRange.below(first, false, numeric));
            case LESS_OR_EQUAL -> Optional.of(ValueRange.below(next, false, numeric));
            case GREATER -> Optional.of(ValueRange.above(next, true, numeric));
            case GREATER_OR_EQUAL -> Optional.of(ValueRange.above(first, true, numeric));
            case NOT_EQUAL -> Optional.empty();
        };
    }

    private static Optional<ValueRange> plain(SqlComparison operator, String value, boolean numeric) {
        return switch (operator) {
            case EQUAL, NULL_SAFE_EQUAL -> Optional.of(ValueRange.exactly(value, numeric));
            case LESS -> Optional.of(ValueRange.below(value, false, numeric));
            case LESS_OR_EQUAL -> Optional.of(ValueRange.below(value, true, numeric));
            case GREATER -> Optional.of(ValueRange.above(value, false, numeric));
            case GREATER_OR_EQUAL -> Optional.of(ValueRange.above(value, true, numeric));
            case NOT_EQUAL -> Optional.empty();
        };
    }

    private static Optional<Long> wholeNumber(Object value) {
        return value instanceof Long number && number > -EXACT_IN_DOUBLE && number < EXACT_IN_DOUBLE
                ? Optional.of(number)
                : Optional.empty();
    }
}
