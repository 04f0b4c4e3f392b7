package dev.daybreak.sql.advice;

import static java.util.stream.Collectors.toSet;

import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.syntax.Children;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.QueryBody;
import dev.daybreak.sql.syntax.TableExpression;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.TableSchema;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Warns where the partitions of a joined table are chosen in WHERE, which applies after the join, instead of before the
 * join.
 */
final class LateFilterAdvice {
    /** Taken for partition keys where a table's DDL is not known. */
    private static final Set<String> USUAL_KEYS = Set.of("ds", "dt", "pt");

    private LateFilterAdvice() {}

    static Stream<Problem> find(InspectedStatement subject) {
        return subject.all(QueryBody.Select.class)
                .filter(select -> select.where() != null)
                .flatMap(select -> SelectParts.joins(select.from()).stream()
                        .flatMap(join -> late(subject, select, join).stream()));
    }

    private static Optional<Problem> late(
            InspectedStatement subject, QueryBody.Select select, TableExpression.Join join) {
        TableExpression secondary = join.type() == TableExpression.JoinType.RIGHT ? join.left() : join.right();
        if (join.type() == TableExpression.JoinType.CROSS
                || !(secondary instanceof TableExpression.Table table)
                || subject.query(table).isPresent()) {
            return Optional.empty();
        }
        Optional<TableSchema> schema = subject.schema(table);
        Set<String> keys = schema.map(known ->
                        known.partitionColumns().stream().map(Column::name).collect(toSet()))
                .orElse(USUAL_KEYS);
        Predicate<Expression.Column> isKey = column -> keys.contains(
                        column.last().value())
                && (column.parts().size() == 1
                        ? schema.isPresent() && join.using().isEmpty()
                        : column.parts().get(column.parts().size() - 2).value().equals(SelectParts.label(table)));
        if (SelectParts.conjuncts(join.on()).stream().anyMatch(term -> choosesPartitions(term, isKey))) {
            return Optional.empty();
        }
        return SelectParts.conjuncts(select.where()).stream()
                .filter(term -> choosesPartitions(term, isKey))
                .findFirst()
                .map(term -> term.span().warning(Advice.LATE_PARTITION_FILTER, message(join, table, term)));
    }

    /** A test for NULL is about the join's unmatched rows, and belongs in WHERE. */
    private static boolean choosesPartitions(Expression term, Predicate<Expression.Column> isKey) {
        List<Expression.Column> columns = Children.own(term, Expression.Column.class);
        return !columns.isEmpty()
                && columns.stream().allMatch(isKey)
                && Children.own(term, Expression.IsNull.class).isEmpty();
    }

    private static String message(TableExpression.Join join, TableExpression.Table table, Expression term) {
        String name = SelectParts.quoted(table.name());
        String effect = join.type() == TableExpression.JoinType.INNER
                ? "MaxCompute may read all its partitions first"
                : "the outer join loses its unmatched rows, and MaxCompute may read all partitions first";
        String place = join.type() == TableExpression.JoinType.FULL || join.on() == null
                ? "into a subquery of " + name
                : "into the ON clause or a subquery of " + name;
        return name + " is filtered only after the join, so " + effect + "; move " + SelectParts.quoted(term) + " "
                + place;
    }
}
