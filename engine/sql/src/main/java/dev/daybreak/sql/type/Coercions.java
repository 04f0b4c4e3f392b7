package dev.daybreak.sql.type;

import static dev.daybreak.sql.type.DataType.Primitive.BIGINT;
import static dev.daybreak.sql.type.DataType.Primitive.BINARY;
import static dev.daybreak.sql.type.DataType.Primitive.BOOLEAN;
import static dev.daybreak.sql.type.DataType.Primitive.DOUBLE;
import static dev.daybreak.sql.type.DataType.Primitive.FLOAT;
import static dev.daybreak.sql.type.DataType.Primitive.STRING;
import static dev.daybreak.sql.type.DataType.Primitive.TIMESTAMP;
import static dev.daybreak.sql.type.DataType.Primitive.VOID;

import dev.daybreak.sql.type.DataType.ArrayType;
import dev.daybreak.sql.type.DataType.Decimal;
import dev.daybreak.sql.type.DataType.Field;
import dev.daybreak.sql.type.DataType.MapType;
import dev.daybreak.sql.type.DataType.Primitive;
import dev.daybreak.sql.type.DataType.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/**
 * Decides which types convert to which, and which type two different types are both converted to, as in a comparison or
 * a CASE. Scripts are written for either of MaxCompute's type editions, so a conversion is implicit if either edition
 * makes it so.
 */
public final class Coercions {
    private Coercions() {}

    /** Whether an argument or an inserted value converts without CAST. */
    public static boolean implicit(DataType from, DataType to) {
        if (from.equals(to) || from == VOID) {
            return true;
        }
        if (from.isComplex()) {
            return partsConvert(from, to, Coercions::implicit);
        }
        if (from.isText()) {
            return to.isText() || to.isNumeric() || to.isTemporal();
        }
        return (from.isNumeric() && (to.isNumeric() || to.isText()))
                || (from.isTemporal() && (to.isTemporal() || to.isText()));
    }

    /** Whether CAST converts. */
    public static boolean explicit(DataType from, DataType to) {
        if (from.isComplex()) {
            return partsConvert(from, to, Coercions::explicit);
        }
        return implicit(from, to)
                || onlyByCast(from, to)
                || onlyByCast(to, from)
                || (from == TIMESTAMP && to == BIGINT)
                || (from.isInteger() && to == TIMESTAMP);
    }

    /** The type in which two values are compared. A string takes the side of the other: a number, or a time. */
    public static Optional<DataType> comparison(DataType a, DataType b) {
        if (a.isText() != b.isText() && a != VOID && b != VOID) {
            DataType other = a.isText() ? b : a;
            if (other.isNumeric()) {
                return Optional.of(other instanceof Decimal ? Decimal.DEFAULT : DOUBLE);
            }
            return other.isTemporal() ? Optional.of(other) : Optional.empty();
        }
        return meet(a, b, Coercions::comparison);
    }

    /** The type of a choice between two values, as in CASE. One string makes the whole a string. */
    public static Optional<DataType> common(DataType a, DataType b) {
        if (a.isText() != b.isText() && a != VOID && b != VOID) {
            return implicit(a, STRING) && implicit(b, STRING) ? Optional.of(STRING) : Optional.empty();
        }
        return meet(a, b, Coercions::common);
    }

    /** The type of a column of a set operation, where strings meet only strings. */
    public static Optional<DataType> union(DataType a, DataType b) {
        return meet(a, b, Coercions::union);
    }

    /** The narrowest decimal that holds every value of an integer or decimal type; for others, the default. */
    public static Decimal asDecimal(DataType type) {
        if (type instanceof Decimal decimal) {
            return decimal;
        }
        if (!type.isInteger()) {
            return Decimal.DEFAULT;
        }
        int digits = switch ((Primitive) type) {
            case TINYINT -> 3;
            case SMALLINT -> 5;
            case INT -> 10;
            default -> 19;
        };
        return new Decimal(digits, 0);
    }

    private static boolean onlyByCast(DataType a, DataType b) {
        return (a == BOOLEAN && (b.isNumeric() || b.isText()))
                || (a == BINARY && b.isText())
                || (a == DataType.Primitive.JSON && (b.isNumeric() || b.isText() || b == BOOLEAN));
    }

    private static boolean partsConvert(DataType from, DataType to, BiPredicate<DataType, DataType> converts) {
        if (from instanceof ArrayType a && to instanceof ArrayType b) {
            return converts.test(a.element(), b.element());
        }
        if (from instanceof MapType a && to instanceof MapType b) {
            return converts.test(a.key(), b.key()) && converts.test(a.value(), b.value());
        }
        return from instanceof StructType a
                && to instanceof StructType b
                && a.fields().size() == b.fields().size()
                && IntStream.range(0, a.fields().size())
                        .allMatch(i -> converts.test(
                                a.fields().get(i).type(), b.fields().get(i).type()));
    }

    private static Optional<DataType> meet(
            DataType a, DataType b, BiFunction<DataType, DataType, Optional<DataType>> parts) {
        if (a.equals(b) || b == VOID) {
            return Optional.of(a);
        }
        if (a == VOID) {
            return Optional.of(b);
        }
        if (a.isText() && b.isText()) {
            return Optional.of(STRING);
        }
        if (a.isNumeric() && b.isNumeric()) {
            return Optional.of(widerNumber(a, b));
        }
        if (a.isTemporal() && b.isTemporal()) {
            return Optional.of(later(a, b));
        }
        if (a instanceof ArrayType x && b instanceof ArrayType y) {
            return parts.apply(x.element(), y.element()).map(ArrayType::new);
        }
        if (a instanceof MapType x && b instanceof MapType y) {
            return parts.apply(x.key(), y.key())
                    .flatMap(key -> parts.apply(x.value(), y.value()).map(value -> new MapType(key, value)));
        }
        if (a instanceof StructType x && b instanceof StructType y) {
            return meetFields(x.fields(), y.fields(), parts);
        }
        return Optional.empty();
    }

    private static Optional<DataType> meetFields(
            List<Field> a, List<Field> b, BiFunction<DataType, DataType, Optional<DataType>> parts) {
        if (a.size() != b.size()) {
            return Optional.empty();
        }
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < a.size(); i++) {
            Optional<DataType> type = parts.apply(a.get(i).type(), b.get(i).type());
            if (type.isEmpty()) {
                return Optional.empty();
            }
            fields.add(new Field(a.get(i).name(), type.get()));
        }
        return Optional.of(new StructType(fields));
    }

    private static DataType widerNumber(DataType a, DataType b) {
        if (a instanceof Decimal || b instanceof Decimal) {
            Decimal x = asDecimal(a);
            Decimal y = asDecimal(b);
            int scale = Math.max(x.scale(), y.scale());
            int whole = Math.max(x.precision() - x.scale(), y.precision() - y.scale());
            return new Decimal(Math.min(whole + scale, Decimal.MAX_PRECISION), scale);
        }
        DataType wider = later(a, b);
        return wider == FLOAT && (a == BIGINT || b == BIGINT) ? DOUBLE : wider;
    }

    /** Numbers and times are each declared from narrow to wide. */
    private static DataType later(DataType a, DataType b) {
        return ((Primitive) a).compareTo((Primitive) b) >= 0 ? a : b;
    }
}
