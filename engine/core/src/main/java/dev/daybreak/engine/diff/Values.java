package dev.daybreak.engine.diff;

import static dev.daybreak.sql.function.Dialect.DUCKDB;
import static java.util.stream.Collectors.joining;

import dev.daybreak.engine.FileColumn;
import dev.daybreak.sql.type.DataType;
import dev.daybreak.sql.type.DataType.Primitive;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The SQL that says whether two values are equal to a person. NULL equals NULL and NaN equals NaN, the order of a map's
 * entries plays no part, and floating-point numbers may differ by rounding, at any depth.
 */
final class Values {
    /** One step between neighbouring FLOAT values, and a little more. */
    private static final double FLOAT_STEP = 2e-7;

    /** What is left of sums that should cancel is smaller than this. */
    private static final double LARGEST_RESIDUE = 1e-8;

    private Values() {}

    static boolean hasFloats(DataType type) {
        return has(type, DataType::isFloating);
    }

    /** The value with the entries of its maps in order. */
    static String sorted(String value, DataType type) {
        if (!has(type, DataType.MapType.class::isInstance)) {
            return value;
        }
        if (type instanceof DataType.ArrayType array) {
            String element = parameter(type);
            return "list_transform(%s, lambda %s: %s)".formatted(value, element, sorted(element, array.element()));
        }
        if (type instanceof DataType.MapType map) {
            return "map_from_entries(list_sort(%s))".formatted(sorted("map_entries(" + value + ")", entries(map)));
        }
        return ((DataType.StructType) type)
                .fields().stream()
                        .map(field -> DUCKDB.quote(field.name()) + " := " + sorted(member(value, field), field.type()))
                        .collect(joining(", ", "CASE WHEN " + value + " IS NOT NULL THEN struct_pack(", ") END"));
    }

    /** A form in which numbers that differ by rounding are nearly always the same, and most others are not. */
    static String coarse(String value, DataType type) {
        return "TRY_CAST(%s AS %s)".formatted(value, DUCKDB.typeName(withFloats(type)));
    }

    /** A condition that is never NULL. Maps must have been {@link #sorted}. */
    static String equal(String one, String other, DataType type, double tolerance) {
        String same = "(%s IS NOT DISTINCT FROM %s)".formatted(one, other);
        return tolerance == 0 || !hasFloats(type)
                ? same
                : "CASE WHEN %s THEN TRUE WHEN %s IS NULL OR %s IS NULL THEN FALSE ELSE %s END"
                        .formatted(same, one, other, close(one, other, type, tolerance));
    }

    private static String close(String one, String other, DataType type, double tolerance) {
        if (type instanceof DataType.ArrayType array) {
            String pair = parameter(type);
            return "len(%1$s) = len(%2$s) AND list_bool_and(list_transform(list_zip(%1$s, %2$s), lambda %3$s: %4$s))"
                    .formatted(one, other, pair, equal(pair + "[1]", pair + "[2]", array.element(), tolerance));
        }
        if (type instanceof DataType.MapType map) {
            return close("map_entries(" + one + ")", "map_entries(" + other + ")", entries(map), tolerance);
        }
        if (type instanceof DataType.StructType struct) {
            return struct.fields().stream()
                    .map(field -> equal(member(one, field), member(other, field), field.type(), tolerance))
                    .collect(joining(" AND "));
        }
        // Sums of whole numbers are exact, so two ids that are stored as DOUBLE are never close.
        String near = "abs(%1$s - %2$s) <= %3$s * greatest(abs(%1$s), abs(%2$s)) AND NOT (%4$s AND %5$s)"
                .formatted(
                        one,
                        other,
                        type == Primitive.FLOAT ? Math.max(tolerance, FLOAT_STEP) : tolerance,
                        isWhole(one, type),
                        isWhole(other, type));
        String residues = type == Primitive.DOUBLE ? isResidue(one) + " AND " + isResidue(other) : "FALSE";
        return "isfinite(%s) AND isfinite(%s) AND (%s OR %s)".formatted(one, other, near, residues);
    }

    private static String isWhole(String number, DataType type) {
        return "%1$s = trunc(%1$s) AND abs(%1$s) < %2$s".formatted(number, 1L << (type == Primitive.FLOAT ? 24 : 53));
    }

    /** 0.1 + 0.2 - 0.3 is tiny and has only a few significant bits, while a number that is really tiny has them all. */
    private static String isResidue(String number) {
        return "abs(%1$s) < %2$s AND %1$s = CAST(TRY_CAST(%1$s AS FLOAT) AS DOUBLE)".formatted(number, LARGEST_RESIDUE);
    }

    private static boolean has(DataType type, Predicate<DataType> test) {
        return test.test(type) || parts(type).anyMatch(part -> has(part, test));
    }

    private static Stream<DataType> parts(DataType type) {
        return new FileColumn(0, "", type).parts().stream().map(FileColumn::type);
    }

    /** A name that no lambda inside this one has. */
    private static String parameter(DataType type) {
        return "p" + depth(type);
    }

    private static int depth(DataType type) {
        return 2 + parts(type).mapToInt(Values::depth).max().orElse(0) + (type instanceof DataType.MapType ? 2 : 0);
    }

    private static DataType withFloats(DataType type) {
        if (type instanceof DataType.ArrayType array) {
            return new DataType.ArrayType(withFloats(array.element()));
        }
        if (type instanceof DataType.MapType map) {
            return new DataType.MapType(map.key(), withFloats(map.value()));
        }
        if (type instanceof DataType.StructType struct) {
            return new DataType.StructType(struct.fields().stream()
                    .map(field -> new DataType.Field(field.name(), withFloats(field.type())))
                    .toList());
        }
        return type.isFloating() ? Primitive.FLOAT : type;
    }

    private static DataType entries(DataType.MapType map) {
        return new DataType.ArrayType(new DataType.StructType(
                List.of(new DataType.Field("key", map.key()), new DataType.Field("value", map.value()))));
    }

    private static String member(String struct, DataType.Field field) {
        return "struct_extract(%s, %s)".formatted(struct, DUCKDB.string(field.name()));
    }
}
