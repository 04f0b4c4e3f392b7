package dev.daybreak.sql.resolve;

import com.google.common.base.CharMatcher;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.syntax.Node;
import dev.daybreak.sql.type.DataType;
import dev.daybreak.sql.type.DataType.Primitive;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Binds the functions that compare values, such as {@code nullif}, so that they work on CHAR. Daybreak holds a CHAR
 * without the spaces that pad it, so a literal that is compared with one must lose its trailing spaces too.
 */
final class CharSearches {
    /** The functions that compare their first argument, or its elements or keys, with the second. */
    static final Set<String> FUNCTIONS = Set.of(
            "nullif", "decode", "array_contains", "array_position", "array_remove", "map_contains_key", "index", "[]");

    private CharSearches() {}

    /** A call of one of the {@link #FUNCTIONS}. */
    static Binder.Bound bind(Context context, String name, List<Expr> arguments, Node written) {
        List<Integer> compared = IntStream.range(0, arguments.size())
                .filter(i -> i <= 1 || (name.equals("decode") && i % 2 == 1 && i < arguments.size() - 1))
                .boxed()
                .toList();
        boolean padded = compared.stream().anyMatch(i -> isChar(arguments.get(i).type()));
        if (padded && name.equals("nullif") && arguments.size() == 2 && arguments.get(0) instanceof Expr.Constant) {
            // Here the literal is also the result, and as that it keeps its spaces.
            Expr none = new Expr.Constant(Primitive.VOID, null);
            return bind(
                    context, "decode", List.of(arguments.get(0), arguments.get(1), none, arguments.get(0)), written);
        }
        Binder binder = new Binder(context);
        for (int i = 0; i < arguments.size(); i++) {
            binder.add(padded && compared.contains(i) ? unpadded(arguments.get(i)) : arguments.get(i));
        }
        return binder.bind(name, written);
    }

    static Expr unpadded(Expr value) {
        return value instanceof Expr.Constant constant && constant.value() instanceof String text
                ? new Expr.Constant(value.type(), CharMatcher.is(' ').trimTrailingFrom(text))
                : value;
    }

    private static boolean isChar(DataType type) {
        if (type instanceof DataType.ArrayType array) {
            return array.element() instanceof DataType.Char;
        }
        return (type instanceof DataType.MapType map ? map.key() : type) instanceof DataType.Char;
    }
}
