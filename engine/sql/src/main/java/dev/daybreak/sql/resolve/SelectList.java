package dev.daybreak.sql.resolve;

import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Suggestions;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.Name;
import dev.daybreak.sql.syntax.QualifiedName;
import dev.daybreak.sql.syntax.SelectItem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A select list with its stars and patterns expanded and every column named. */
final class SelectList implements SelectItem.Visitor<List<SelectedColumn>> {
    private final Environment environment;
    private final Scope scope;
    private final Clause clause;
    private final ExpressionResolver expressions;
    private final List<SelectedColumn> outputs = new ArrayList<>();
    private @Nullable Generator generator;

    SelectList(Environment environment, Scope scope, Clause clause, List<SelectItem> items) {
        this.environment = environment;
        this.scope = scope;
        this.clause = clause;
        this.expressions = environment.expressions(scope, clause);
        for (SelectItem item : items) {
            outputs.addAll(item.accept(this));
        }
        if (outputs.isEmpty()) {
            throw items.get(0).error(ErrorCode.INVALID_STATEMENT, "the select list leaves no column");
        }
    }

    List<SelectedColumn> outputs() {
        return outputs;
    }

    /** The table function among the items, whose fields some outputs refer to. */
    Optional<Generator> generator() {
        return Optional.ofNullable(generator);
    }

    @Override
    public List<SelectedColumn> visit(SelectItem.Value item) {
        if (item.expression() instanceof Expression.Call call
                && expressions.calls().givesRows(call)) {
            return generated(call, item.aliases());
        }
        if (item.aliases().size() > 1 && item.expression() instanceof Expression.Subquery subquery) {
            List<Expr> values =
                    expressions.resolveAll(subquery.columns(item.aliases().size()));
            return IntStream.range(0, values.size())
                    .mapToObj(i -> new SelectedColumn(item.aliases().get(i).value(), values.get(i), item))
                    .toList();
        }
        if (item.aliases().size() > 1) {
            if (item.expression() instanceof Expression.Call call) {
                expressions.calls().requireKnown(call);
            }
            throw item.aliases()
                    .get(1)
                    .error(ErrorCode.INVALID_STATEMENT, "only a table function or a subquery fills several names");
        }
        if (item.mayBePattern()
                && item.expression() instanceof Expression.Column column
                && scope.find(column).isEmpty()) {
            return matching(column);
        }
        String name = item.aliases().isEmpty()
                ? ownName(item.expression()).orElse(SelectedColumn.defaultName(outputs.size()))
                : item.aliases().get(0).value();
        return List.of(new SelectedColumn(name, expressions.resolve(item.expression()), item));
    }

    @Override
    public List<SelectedColumn> visit(SelectItem.All item) {
        List<Scope.Entry> columns = scope.star(item.table(), item);
        List<String> names = columns.stream().map(Scope.Entry::name).toList();
        Set<String> excepted = new HashSet<>();
        item.except().forEach(name -> excepted.add(among(names, name)));
        Map<String, Expr> replaced = new HashMap<>();
        for (SelectItem.Value replacement : item.replace()) {
            replaced.put(among(names, replacement.aliases().get(0)), expressions.resolve(replacement.expression()));
        }
        return columns.stream()
                .filter(column -> !excepted.contains(column.name()))
                .map(column ->
                        new SelectedColumn(column.name(), replaced.getOrDefault(column.name(), column.value()), item))
                .toList();
    }

    private List<SelectedColumn> generated(Expression.Call call, List<Name> names) {
        if (generator != null) {
            throw call.error(
                    ErrorCode.INVALID_STATEMENT, "a select list takes one table function; use LATERAL VIEW for more");
        }
        Clause arguments = new Clause("a table function", true, false, Aliases.NONE, clause.windows());
        Expr rows = environment.expressions(scope, arguments).calls().rows(call, names.size());
        generator = Generator.of(environment.context(), rows, names, call.name().toString());
        return generator.fields().stream()
                .map(field -> new SelectedColumn(field.name(), field.ref(), call))
                .toList();
    }

    private List<SelectedColumn> matching(Expression.Column column) {
        List<String> prefix = column.parts().stream()
                .limit(column.parts().size() - 1L)
                .map(Name::value)
                .toList();
        ColumnPattern pattern;
        try {
            pattern = new ColumnPattern(column.last().value());
        } catch (PatternSyntaxException e) {
            throw column.error(ErrorCode.SYNTAX, "bad pattern for column names: " + e.getDescription());
        }
        List<SelectedColumn> matches =
                scope.star(prefix.isEmpty() ? null : new QualifiedName(column.span(), prefix), column).stream()
                        .filter(entry -> pattern.matches(entry.name()))
                        .map(entry -> new SelectedColumn(entry.name(), entry.value(), column))
                        .toList();
        if (matches.isEmpty()) {
            throw column.error(
                    ErrorCode.UNKNOWN_COLUMN,
                    "no column matches " + column.last().value());
        }
        return matches;
    }

    private static String among(List<String> names, Name name) {
        if (!names.contains(name.value())) {
            throw name.error(
                    ErrorCode.UNKNOWN_COLUMN, "no column " + name + Suggestions.didYouMean(name.value(), names));
        }
        return name.value();
    }

    private static Optional<String> ownName(Expression expression) {
        if (expression instanceof Expression.Column column) {
            return Optional.of(column.last().value());
        }
        if (expression instanceof Expression.Field member) {
            return Optional.of(member.name().value());
        }
        return expression instanceof Expression.Cast cast ? ownName(cast.operand()) : Optional.empty();
    }
}
