package dev.daybreak.engine.diff;

import static dev.daybreak.sql.function.Dialect.DUCKDB;

import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.TableSchema;
import dev.daybreak.sql.type.DataType;
import dev.daybreak.sql.type.DataType.Primitive;
import java.util.ArrayList;
import java.util.List;

/**
 * A column that both sides have, perhaps in different types.
 *
 * @param alias its name in the generated SQL
 */
record SharedColumn(String name, String alias, DataType before, DataType after) {
    /** In the order of the second side. */
    static List<SharedColumn> of(TableSchema before, TableSchema after) {
        List<SharedColumn> shared = new ArrayList<>();
        for (Column column : after.allColumns()) {
            before.column(column.name())
                    .ifPresent(old -> shared.add(
                            new SharedColumn(column.name(), "c" + shared.size(), old.type(), column.type())));
        }
        return shared;
    }

    boolean isRetyped() {
        return !before.equals(after);
    }

    /** The type in which both sides are compared. Text can hold what no other type holds of both. */
    DataType type() {
        if (!isRetyped()) {
            return after;
        }
        if (before.isNumeric() && after.isNumeric() && (before.isFloating() || after.isFloating())) {
            return isLongWhole(before) || isLongWhole(after) ? Primitive.STRING : Primitive.DOUBLE;
        }
        if (before.isInteger() && after.isInteger()) {
            return Primitive.BIGINT;
        }
        return before.isTemporal() && after.isTemporal() ? Primitive.TIMESTAMP : Primitive.STRING;
    }

    /** The item of a select list that reads it, in {@link #type}, from the side where it has a given type. */
    String selected(DataType stored) {
        String value = Values.sorted(DUCKDB.quote(name), stored);
        if (stored.isFloating() && type().isText() && before.isNumeric() && after.isNumeric()) {
            value =
                    "coalesce(CAST(CASE WHEN %1$s = trunc(%1$s) THEN TRY_CAST(%1$s AS HUGEINT) END AS VARCHAR), CAST(%1$s AS VARCHAR))"
                            .formatted(value);
        } else if (isRetyped()) {
            value = "TRY_CAST(%s AS %s)".formatted(value, DUCKDB.typeName(type()));
        }
        boolean hasTrailingZeros = stored instanceof DataType.Decimal decimal && decimal.scale() > 0 && type().isText();
        return (hasTrailingZeros ? "rtrim(rtrim(" + value + ", '0'), '.')" : value) + " AS " + alias;
    }

    /** A DOUBLE cannot tell neighbouring values of such a type apart. */
    private static boolean isLongWhole(DataType type) {
        return type == Primitive.BIGINT || (type instanceof DataType.Decimal decimal && decimal.scale() == 0);
    }

    boolean hasFloats() {
        return Values.hasFloats(type());
    }

    /** Whether two tables of a query agree on it. */
    String equalIn(String one, String other, double tolerance) {
        return Values.equal(one + "." + alias, other + "." + alias, type(), tolerance);
    }
}
