package dev.daybreak.sql.resolve;

import dev.daybreak.sql.function.Closeness;
import dev.daybreak.sql.function.Mode;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Lists;
import dev.daybreak.sql.plan.SqlComparison;
import dev.daybreak.sql.plan.Trees;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.FailureSite;
import dev.daybreak.sql.syntax.Node;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.type.Coercions;
import dev.daybreak.sql.type.DataType;
import dev.daybreak.sql.type.DataType.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Pattern;

/** Applies the rules of {@link Coercions} to expressions: adds the casts, or reports why there is none. */
record Conversions(Mode mode) {
    private static final Pattern PLAIN_NUMBER = Pattern.compile("-?\\d{1,20}(\\.\\d{1,20})?");

    /** These conversions, reporting a bad value at the node. */
    Conversions at(Node written) {
        return new Conversions(mode.at(written));
    }

    /** Converts without asking whether that is allowed. */
    Expr to(Expr value, DataType type) {
        if (value.type().equals(type)) {
            return value;
        }
        if (value instanceof Expr.Constant constant) {
            if (constant.value() == null) {
                return new Expr.Constant(type, null);
            }
            if (value.type().isInteger() && type == Primitive.BIGINT) {
                return new Expr.Constant(type, constant.value());
            }
            // Spares the engine a checked conversion for each of the thousands of values in a long IN list.
            String text = constant.value().toString();
            if (type == Primitive.DOUBLE
                    && (value.type().isInteger()
                            || (value.type().isText()
                                    && PLAIN_NUMBER.matcher(text).matches()))) {
                return new Expr.Constant(type, Double.valueOf(text));
            }
            if (value.type().isNumeric()) {
                // Without a site it is the engine's own cast, which the engine computes once and prunes by.
                return new Expr.Cast(value, type, mode.at(FailureSite.UNKNOWN).trimmingZeros());
            }
        }
        boolean isStatic = !mode.settings().trimsZeros() && !Trees.anyMatch(value, Conversions::readsRows);
        return new Expr.Cast(value, type, isStatic ? mode.trimmingZeros() : mode);
    }

    private static boolean readsRows(Expr part) {
        return part instanceof Expr.Ref || part instanceof Expr.Subquery || part instanceof Expr.Aggregation;
    }

    Expr cast(Expr value, DataType named, Node written) {
        DataType type = mode.meant(named);
        if (!Coercions.explicit(value.type(), type)) {
            throw written.error(ErrorCode.TYPE_MISMATCH, "cannot cast " + value.type() + " to " + type);
        }
        return at(written).to(value, type);
    }

    /** A value on its way into a table's column. Hive mode casts whatever can be cast. */
    Expr assigned(Expr value, Column column, Node written) {
        boolean castable = Coercions.explicit(value.type(), column.type());
        if (!(mode.hive() ? castable : Coercions.implicit(value.type(), column.type()))) {
            throw written.error(
                    ErrorCode.TYPE_MISMATCH,
                    "column %s is %s, but its value is %s%s"
                            .formatted(column.name(), column.type(), value.type(), castable ? "; add a CAST" : ""));
        }
        return at(written).to(value, column.type());
    }

    Expr condition(Expr value, Node written) {
        if (value.type() != Primitive.BOOLEAN && value.type() != Primitive.VOID) {
            throw written.error(ErrorCode.TYPE_MISMATCH, "a condition must be BOOLEAN, but this is " + value.type());
        }
        return to(value, Primitive.BOOLEAN);
    }

    Expr compare(SqlComparison operator, Expr left, Expr right, Node written) {
        List<Expr> pair = comparable(List.of(left, right), written);
        // Whoever compares with a NaN by name is looking for one.
        Closeness closeness = spellsNan(pair.get(0)) || spellsNan(pair.get(1))
                ? Closeness.SAME_KEY
                : Closeness.of(pair.get(0).type(), mode);
        return new Expr.Compare(operator, pair.get(0), pair.get(1), closeness);
    }

    private static boolean spellsNan(Expr value) {
        return value instanceof Expr.Cast cast
                ? spellsNan(cast.operand())
                : Literals.valueOf(value) instanceof String text && text.equalsIgnoreCase("nan");
    }

    /** The values, in the one type in which they are compared. */
    List<Expr> comparable(List<Expr> values, Node written) {
        DataType type = meet(
                values,
                Coercions::comparison,
                (a, b) -> written.error(ErrorCode.TYPE_MISMATCH, "cannot compare " + a + " with " + b));
        DataType compared = type;
        boolean padded = false;
        for (Expr value : values) {
            compared = needsTimestamp(value, type) ? Primitive.TIMESTAMP : compared;
            padded |= value.type() instanceof DataType.Char;
        }
        return at(written).allTo(padded ? Lists.mapped(values, CharSearches::unpadded) : values, compared);
    }

    private List<Expr> allTo(List<Expr> values, DataType type) {
        List<Expr> converted = new ArrayList<>(values.size());
        for (Expr value : values) {
            converted.add(to(value, type));
        }
        return List.copyOf(converted);
    }

    /** A cast would refuse '2024-01-01' as a DATETIME, and make NULL of '2024-01-01 08:00:00' as a DATE. */
    private static boolean needsTimestamp(Expr value, DataType type) {
        if (!value.type().isText()) {
            return false;
        }
        boolean hasClock = Literals.valueOf(value) instanceof String text && text.contains(":");
        return type == Primitive.DATE ? hasClock : type == Primitive.DATETIME && !hasClock;
    }

    /** A CASE. The last result is that of ELSE. */
    Expr choice(List<Expr> conditions, List<Expr> results, Node written) {
        DataType type = commonType(results, "CASE", written);
        List<Expr> converted = allTo(results, type);
        return new Expr.Case(conditions, converted.subList(0, conditions.size()), converted.get(conditions.size()));
    }

    DataType commonType(List<Expr> values, String place, Node written) {
        return meet(values, Coercions::common, (a, b) -> mixes(place, a, b, written));
    }

    DataType unionType(DataType a, DataType b, String place, Node written) {
        return (mode.hive() ? Coercions.common(a, b) : Coercions.union(a, b))
                .orElseThrow(() -> mixes(place, a, b, written));
    }

    private static DaybreakException mixes(String place, DataType a, DataType b, Node written) {
        return written.error(ErrorCode.TYPE_MISMATCH, place + " mixes " + a + " and " + b + "; add a CAST");
    }

    private static DataType meet(
            List<Expr> values,
            BiFunction<DataType, DataType, Optional<DataType>> rule,
            BiFunction<DataType, DataType, DaybreakException> refusal) {
        DataType met = Primitive.VOID;
        for (Expr value : values) {
            Optional<DataType> wider = rule.apply(met, value.type());
            if (wider.isEmpty()) {
                throw refusal.apply(met, value.type());
            }
            met = wider.get();
        }
        return met;
    }
}
