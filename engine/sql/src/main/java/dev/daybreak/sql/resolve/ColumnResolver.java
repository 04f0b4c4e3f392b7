package dev.daybreak.sql.resolve;

import com.google.common.base.CharMatcher;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Trees;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Suggestions;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.Name;
import dev.daybreak.sql.type.DataType;
import java.util.List;
import java.util.Optional;

/** Decides what a name in an expression means: a column, a select list's alias, or a member of either. */
record ColumnResolver(Context context, Scope scope, Clause clause) {
    /** Hive's name for {@code GROUPING_ID} of all the keys. */
    private static final String GROUPING_ID = "grouping__id";

    Expr resolve(Expression.Column column) {
        Optional<Scope.Match> found = alias(column);
        if (found.isEmpty()) {
            found = scope.find(column);
        }
        if (found.isEmpty()) {
            if (column.last().value().equals(GROUPING_ID) && clause.allowsAggregates()) {
                return context.writtenAt(column, new Expr.GroupingId(List.of()));
            }
            throw scope.unknown(column, clause.aliases().names());
        }
        Expr value = found.get().value();
        if (value instanceof Expr.Ref ref) {
            value = context.writtenAt(column, ref.field().ref());
        }
        for (Name name : found.get().members()) {
            value = member(value, name);
        }
        return value;
    }

    /** A struct's field, that field of each struct in an array, or a JSON object's member. */
    Expr member(Expr value, Name name) {
        if (value.type() == DataType.Primitive.JSON) {
            // Unlike other names, a JSON key keeps its letter case.
            String key = CharMatcher.is('`').trimFrom(name.span().text());
            return Binder.call(context, "[]", List.of(value, Literals.text(key)), name);
        }
        if (value.type() instanceof DataType.ArrayType array && array.element() instanceof DataType.StructType) {
            return Binder.transform(context, value, element -> member(element, name), name);
        }
        if (!(value.type() instanceof DataType.StructType struct)) {
            throw name.error(ErrorCode.TYPE_MISMATCH, "cannot take ." + name + " of a value of type " + value.type());
        }
        List<String> names = struct.fields().stream().map(DataType.Field::name).toList();
        int index = names.indexOf(name.value());
        if (index < 0) {
            throw name.error(
                    ErrorCode.UNKNOWN_COLUMN,
                    "no field " + name + " in " + struct + Suggestions.didYouMean(name.value(), names));
        }
        return new Expr.Member(value, name.value(), struct.fields().get(index).type());
    }

    /** The alias that the name means, unless a column hides it. */
    private Optional<Scope.Match> alias(Expression.Column column) {
        if (clause.aliases().outputs().isEmpty()) {
            return Optional.empty();
        }
        Name name = column.parts().get(0);
        List<Name> members = column.parts().subList(1, column.parts().size());
        List<Expr> values = clause.aliases().named(name.value());
        if (values.isEmpty() || (!members.isEmpty() && !(values.get(0).type() instanceof DataType.StructType))) {
            return Optional.empty();
        }
        // Two columns of that name leave the alias as the only meaning, as in SELECT a.id ... GROUP BY id.
        List<Scope.Entry> columns = scope.named("", name.value());
        if (columns.size() == 1
                && clause.aliases().columnWins().test(columns.get(0).value())) {
            return Optional.empty();
        }
        if (values.size() > 1) {
            throw column.error(ErrorCode.AMBIGUOUS_COLUMN, "the select list has several columns called " + name);
        }
        Expr value = values.get(0);
        if ((!clause.allowsAggregates() && Grouping.aggregates(value))
                || (!clause.allowsWindows() && Trees.anyMatch(value, Projection::isWindow))) {
            throw column.error(
                    ErrorCode.INVALID_STATEMENT,
                    name + " is computed by an aggregate or window function, so it cannot stand in " + clause.name());
        }
        return Optional.of(new Scope.Match(value, members));
    }
}
