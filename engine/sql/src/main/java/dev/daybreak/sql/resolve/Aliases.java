package dev.daybreak.sql.resolve;

import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.syntax.Expression;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * The select list's names, as another clause of the same SELECT sees them.
 *
 * @param columnWins tells, for a column of the FROM clause, whether it hides an alias of the same name
 * @param groupKeys the GROUP BY expressions: one that is repeated word for word means that key, whatever aliases say
 */
record Aliases(List<SelectedColumn> outputs, Predicate<Expr> columnWins, Map<Expression, Expr> groupKeys) {
    static final Aliases NONE = new Aliases(List.of(), column -> true, Map.of());

    /** As ORDER BY sees them. */
    static Aliases beforeColumns(List<SelectedColumn> outputs) {
        return new Aliases(outputs, column -> false, Map.of());
    }

    Aliases afterColumns() {
        return new Aliases(outputs, column -> true, Map.of());
    }

    /** The different values that go by a name. */
    List<Expr> named(String name) {
        return outputs.stream()
                .filter(output -> output.name().equals(name))
                .map(SelectedColumn::value)
                .distinct()
                .toList();
    }

    List<String> names() {
        return outputs.stream().map(SelectedColumn::name).toList();
    }
}
