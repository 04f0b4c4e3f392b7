package dev.daybreak.sql.print;

import dev.daybreak.sql.function.Dialect;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.type.Coercions;
import dev.daybreak.sql.type.DataType;
import dev.daybreak.sql.type.DataType.Decimal;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;
import java.util.function.Function;

/**
 * Lets DuckDB compute with decimals in 64 bits where that provably gives the same digits. By their types, most products
 * need 128 bits, which are several times slower. But the stored bounds of the columns often show that every step of a
 * calculation stays within 18 digits. DuckDB still checks each step, so a wrong bound would give an error and never a
 * wrong number.
 */
final class ShortDecimals {
    private static final int MOST_DIGITS = 18;

    /** SQL for a value, which is no further from zero than {@code largest} and has {@code scale} decimal places. */
    private record Bounded(String sql, BigDecimal largest, int scale) {
        boolean fits() {
            return scale < MOST_DIGITS && largest.compareTo(limitOf(new Decimal(MOST_DIGITS, scale))) < 0;
        }
    }

    private final Function<Field, Optional<BigDecimal>> largest;
    private final Function<Expr, String> printer;

    /** @param largest gives the greatest absolute value that a field can have, if more is known than its type says */
    ShortDecimals(Function<Field, Optional<BigDecimal>> largest, Function<Expr, String> printer) {
        this.largest = largest;
        this.printer = printer;
    }

    /** For arithmetic whose type is a long decimal: the same value with the same scale as a short one, if it surely fits. */
    Optional<String> print(Expr value) {
        return value instanceof Expr.Call && value.type() instanceof Decimal type && type.precision() > MOST_DIGITS
                ? bounded(value).map(Bounded::sql)
                : Optional.empty();
    }

    private Optional<Bounded> bounded(Expr value) {
        Optional<Bounded> found = Optional.empty();
        if (value instanceof Expr.Call call && call.type() instanceof Decimal type) {
            found = arithmetic(call).filter(result -> result.scale() == type.scale());
        } else if (value instanceof Expr.Cast cast && cast.type() instanceof Decimal type) {
            found = bounded(cast.operand()).flatMap(operand -> widened(operand, type));
        } else if (value instanceof Expr.Ref ref && isShort(ref.type())) {
            Decimal type = Coercions.asDecimal(ref.type());
            found = Optional.of(
                    new Bounded(printer.apply(ref), largest.apply(ref.field()).orElse(limitOf(type)), type.scale()));
        } else if (value instanceof Expr.Constant constant
                && (constant.value() instanceof BigDecimal || constant.value() instanceof Long)
                && (constant.type() instanceof Decimal || constant.type().isInteger())) {
            Decimal type = Coercions.asDecimal(constant.type());
            BigDecimal number = new BigDecimal(String.valueOf(constant.value()));
            Bounded plain = new Bounded(printer.apply(constant), number.abs(), type.scale());
            found = isShort(constant.type()) ? Optional.of(plain) : widened(plain, type);
        }
        return found.filter(Bounded::fits);
    }

    private Optional<Bounded> arithmetic(Expr.Call call) {
        String operator = call.function().name();
        if (call.arguments().size() != 2 || !(operator.equals("*") || operator.equals("+") || operator.equals("-"))) {
            return Optional.empty();
        }
        return operand(call, 0)
                .flatMap(a -> operand(call, 1).map(b -> {
                    String sql = "(" + a.sql() + " " + operator + " " + b.sql() + ")";
                    return operator.equals("*")
                            ? new Bounded(sql, a.largest().multiply(b.largest()), a.scale() + b.scale())
                            : new Bounded(sql, a.largest().add(b.largest()), Math.max(a.scale(), b.scale()));
                }));
    }

    private Optional<Bounded> operand(Expr.Call call, int place) {
        return Optional.of(call.arguments().get(place))
                .filter(argument -> argument.type() instanceof Decimal)
                .flatMap(this::bounded);
    }

    /** A conversion that neither rounds nor overflows keeps the value, so it may as well lead to a short decimal. */
    private static Optional<Bounded> widened(Bounded value, Decimal type) {
        if (type.scale() < value.scale() || value.largest().compareTo(limitOf(type)) >= 0) {
            return Optional.empty();
        }
        // With more digits than it needs, DuckDB would convert the other operand too, and check more for overflow.
        int digits = value.largest().setScale(0, RoundingMode.DOWN).precision() + type.scale();
        if (digits > MOST_DIGITS) {
            return Optional.empty();
        }
        String shortType = Dialect.DUCKDB.typeName(new Decimal(digits, type.scale()));
        return Optional.of(
                new Bounded("CAST(" + value.sql() + " AS " + shortType + ")", value.largest(), type.scale()));
    }

    private static boolean isShort(DataType type) {
        return type.isInteger() || (type instanceof Decimal decimal && decimal.precision() <= MOST_DIGITS);
    }

    /** The least positive number that is too large for a type. */
    private static BigDecimal limitOf(Decimal type) {
        return BigDecimal.ONE.scaleByPowerOfTen(type.precision() - type.scale());
    }
}
