package dev.daybreak.sql.advice;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import dev.daybreak.sql.plan.Plan;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.Node;
import dev.daybreak.sql.syntax.Query;
import dev.daybreak.sql.syntax.QueryBody;
import dev.daybreak.sql.syntax.SelectItem;
import dev.daybreak.sql.syntax.Write;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Warns of an INSERT whose SELECT names the target's columns in another order. Values go to columns by position, so the
 * statement runs without an error and fills the wrong columns.
 */
final class ColumnOrderAdvice {
    private ColumnOrderAdvice() {}

    static Stream<Problem> find(InspectedStatement subject) {
        List<Write.Insert> written = subject.all(Write.Insert.class).toList();
        if (!(subject.plan() instanceof Plan.Write plan) || plan.inserts().size() != written.size()) {
            return Stream.empty();
        }
        return Streams.zip(written.stream(), plan.inserts().stream(), ColumnOrderAdvice::find)
                .flatMap(Optional::stream);
    }

    /** The first branch of a union names the result, but each of the others is matched by position too. */
    private static Optional<Problem> find(Write.Insert written, Plan.Insert insert) {
        List<QueryBody.Select> branches = branches(written.query()).toList();
        Function<QueryBody.Select, Optional<Problem>> inBranch =
                select -> misplaced(insert, names(select), select.items(), select);
        return misplaced(
                        insert,
                        insert.selected(),
                        branches.isEmpty() ? List.of() : branches.get(0).items(),
                        written.query())
                .or(() -> branches.stream()
                        .skip(1)
                        .map(inBranch)
                        .flatMap(Optional::stream)
                        .findFirst());
    }

    private static Optional<Problem> misplaced(
            Plan.Insert insert, List<String> selected, List<SelectItem> items, Node whole) {
        List<String> filled = insert.filled();
        if (selected.size() != filled.size()) {
            return Optional.empty();
        }
        List<Integer> wrong = IntStream.range(0, filled.size())
                .filter(i -> {
                    int own = filled.indexOf(selected.get(i));
                    return own >= 0 && !selected.get(own).equals(selected.get(i));
                })
                .boxed()
                .toList();
        return wrong.stream()
                .findFirst()
                .map(first -> (items.size() == filled.size() ? items.get(first) : whole)
                        .span()
                        .warning(
                                Advice.COLUMN_ORDER,
                                "columns are matched by position, so %s of %s; select them in the order %s, or if this is meant, give each the target's name with AS"
                                        .formatted(
                                                wrong.stream()
                                                        .limit(3)
                                                        .map(i -> selected.get(i) + " goes into " + filled.get(i))
                                                        .collect(joining(" and ")),
                                                insert.target().table().name(),
                                                String.join(", ", filled))));
    }

    private static Stream<QueryBody.Select> branches(QueryBody body) {
        if (body instanceof Query query) {
            return branches(query.body());
        }
        if (body instanceof QueryBody.SetOperation operation) {
            return operation.operands().stream().flatMap(ColumnOrderAdvice::branches);
        }
        return body instanceof QueryBody.Select select ? Stream.of(select) : Stream.empty();
    }

    /** An empty name where an item has none. */
    private static List<String> names(QueryBody.Select select) {
        return select.items().stream()
                .map(item -> item instanceof SelectItem.Value value ? nameOf(value) : "")
                .toList();
    }

    private static String nameOf(SelectItem.Value item) {
        if (!item.aliases().isEmpty()) {
            return item.aliases().get(0).value();
        }
        return item.expression() instanceof Expression.Column column
                ? column.last().value()
                : "";
    }
}
