package dev.daybreak.sql.prune;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.Longs;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.type.DataType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Evaluates the expressions that scripts compare partition keys with. It gives a value only where the engines are
 * certain to give the same: a String, a LocalDateTime (for dates too), or a Long for a whole number of any type.
 */
public final class Constants {
    /** Whole numbers up to this size are exact in DOUBLE, and so are their sums. */
    private static final long LARGEST = 1L << 50;

    private static final int LONGEST_TEXT = 1_000;

    private Constants() {}

    public static Optional<Object> value(Expr expression) {
        if (expression instanceof Expr.Constant constant) {
            return Optional.ofNullable(constant.value()).flatMap(Constants::normalized);
        }
        if (expression instanceof Expr.Cast cast) {
            return value(cast.operand())
                    .flatMap(value -> converted(value, cast.operand().type(), cast.type()));
        }
        if (expression instanceof Expr.Call call) {
            return values(call.arguments())
                    .flatMap(arguments -> called(call.function().name(), arguments))
                    .flatMap(result -> fitted(result, call.type()));
        }
        return Optional.empty();
    }

    static Optional<List<Object>> values(List<Expr> expressions) {
        List<Object> values = new ArrayList<>();
        for (Expr expression : expressions) {
            Optional<Object> value = value(expression);
            if (value.isEmpty()) {
                return Optional.empty();
            }
            values.add(value.get());
        }
        return Optional.of(values);
    }

    private static Optional<Object> normalized(Object value) {
        if (value instanceof Double || value instanceof BigDecimal) {
            String digits = value instanceof Double number && !Double.isFinite(number)
                    ? ""
                    : new BigDecimal(value.toString()).stripTrailingZeros().toPlainString();
            return Optional.ofNullable(Longs.tryParse(digits));
        }
        if (value instanceof Number number) {
            return value instanceof Float ? Optional.empty() : Optional.of(number.longValue());
        }
        if (value instanceof LocalDate date) {
            return Optional.of(date.atStartOfDay());
        }
        boolean wholeSecond = value instanceof LocalDateTime time && time.equals(time.truncatedTo(ChronoUnit.SECONDS));
        return wholeSecond || value instanceof String ? Optional.of(value) : Optional.empty();
    }

    private static Optional<Object> converted(Object value, DataType from, DataType to) {
        if (to == DataType.Primitive.STRING) {
            return asText(value, from).map(text -> text);
        }
        if (value instanceof String text) {
            Optional<Object> parsed = to.isTemporal()
                    ? DateFolding.parse(text, DateFolding.standardFormat(to)).map(time -> time)
                    : Optional.ofNullable(to.isNumeric() ? Longs.tryParse(text) : null);
            return parsed.flatMap(result -> fitted(result, to));
        }
        return from.isTemporal() == to.isTemporal() ? fitted(value, to) : Optional.empty();
    }

    private static Optional<String> asText(Object value, DataType type) {
        if (value instanceof LocalDateTime time) {
            return DateFolding.format(time, DateFolding.standardFormat(type));
        }
        return type.isText() || type.isInteger() ? Optional.of(value.toString()) : Optional.empty();
    }

    /** The value in a type, unless the type would change or refuse it. */
    private static Optional<Object> fitted(Object value, DataType type) {
        if (value instanceof LocalDateTime time) {
            if (type == DataType.Primitive.STRING) {
                return DateFolding.format(time, "yyyy-mm-dd").map(text -> text);
            }
            return type.isTemporal()
                    ? Optional.of(type == DataType.Primitive.DATE ? time.truncatedTo(ChronoUnit.DAYS) : time)
                    : Optional.empty();
        }
        boolean fits = value instanceof Long number
                ? number >= -largest(type) && number <= largest(type)
                : type == DataType.Primitive.STRING && value.toString().length() <= LONGEST_TEXT;
        return fits ? Optional.of(value) : Optional.empty();
    }

    private static long largest(DataType type) {
        if (type == DataType.Primitive.BIGINT || type == DataType.Primitive.DOUBLE) {
            return LARGEST;
        }
        return type == DataType.Primitive.INT ? Integer.MAX_VALUE : -1;
    }

    private static Optional<Object> called(String function, List<Object> arguments) {
        if (arguments.isEmpty()) {
            return Optional.empty();
        }
        if (arguments.stream().allMatch(argument -> argument instanceof Long number && Math.abs(number) <= LARGEST)) {
            return arithmetic(function, arguments.stream().map(Long.class::cast).toList());
        }
        return onText(function, arguments).or(() -> DateFolding.call(function, arguments));
    }

    private static Optional<Object> arithmetic(String operator, List<Long> operands) {
        long left = operands.size() == 1 ? 0 : operands.get(0);
        long right = operands.get(operands.size() - 1);
        return switch (operator) {
            case "+" -> Optional.of(left + right);
            case "-" -> Optional.of(left - right);
            case "*" -> Math.abs((double) left * right) <= LARGEST ? Optional.of(left * right) : Optional.empty();
            default -> Optional.empty();
        };
    }

    private static Optional<Object> onText(String function, List<Object> arguments) {
        List<String> texts = arguments.stream().map(Object::toString).toList();
        if (!(arguments.get(0) instanceof String text) || !CharMatcher.ascii().matchesAllOf(text)) {
            return Optional.empty();
        }
        return switch (function) {
            case "concat" -> Optional.of(String.join("", texts));
            case "substr" -> substring(text, arguments.subList(1, arguments.size()));
            case "replace", "regexp_replace" ->
                texts.size() == 3
                                && texts.get(1).matches("[-/: ]")
                                && texts.get(2).matches("[-/: ]?")
                        ? Optional.of(text.replace(texts.get(1), texts.get(2)))
                        : Optional.empty();
            default -> Optional.empty();
        };
    }

    private static Optional<Object> substring(String text, List<Object> bounds) {
        long start = (Long) bounds.get(0);
        long length = bounds.size() > 1 ? (Long) bounds.get(1) : text.length();
        if (start < 1 || start > text.length() || length < 1 || length > LONGEST_TEXT) {
            return Optional.empty();
        }
        return Optional.of(text.substring((int) start - 1, (int) Math.min(text.length(), start - 1 + length)));
    }
}
