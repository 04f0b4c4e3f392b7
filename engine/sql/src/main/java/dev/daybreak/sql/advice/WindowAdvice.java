package dev.daybreak.sql.advice;

import static java.util.stream.Collectors.toSet;

import dev.daybreak.sql.format.SyntaxFormat;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.syntax.Children;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.Name;
import dev.daybreak.sql.syntax.Query;
import dev.daybreak.sql.syntax.QueryBody;
import dev.daybreak.sql.syntax.SelectItem;
import dev.daybreak.sql.syntax.SortKey;
import dev.daybreak.sql.syntax.TableExpression;
import dev.daybreak.sql.syntax.Window;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * MaxCompute computes window functions in one pass only if they are in one SELECT and have the same PARTITION BY and
 * ORDER BY. Finds those that miss this narrowly; windows that really differ need their own passes.
 */
final class WindowAdvice {
    /** A call's window, with columns by their own names, so that windows of different SELECTs can be compared. */
    private record Use(Expression.Call call, Window window, List<String> partition, List<String> order) {
        boolean sameAs(Use other) {
            return partition.equals(other.partition)
                    && order.equals(other.order)
                    && directions().equals(other.directions());
        }

        boolean nearlyAs(Use other) {
            int shared = Math.min(order.size(), other.order.size());
            return Set.copyOf(partition).equals(Set.copyOf(other.partition))
                    && order.subList(0, shared).equals(other.order.subList(0, shared))
                    && !sameAs(other);
        }

        private List<Boolean> directions() {
            return window.orderBy().stream().map(SortKey::descending).toList();
        }
    }

    private final InspectedStatement subject;
    private final IdentityHashMap<QueryBody.Select, List<Use>> uses = new IdentityHashMap<>();

    private WindowAdvice(InspectedStatement subject) {
        this.subject = subject;
    }

    static Stream<Problem> find(InspectedStatement subject) {
        if (subject.all(Window.class).count() < 2) {
            return Stream.of();
        }
        WindowAdvice advice = new WindowAdvice(subject);
        return subject.all(QueryBody.Select.class)
                .flatMap(
                        select -> advice
                                .inOneSelect(select)
                                .or(() -> advice.stacked(select))
                                .or(() -> advice.sideBySide(select))
                                .stream());
    }

    private Optional<Problem> inOneSelect(QueryBody.Select select) {
        List<Use> own = uses(select);
        for (int later = 1; later < own.size(); later++) {
            Use use = own.get(later);
            Optional<Use> near =
                    own.subList(0, later).stream().filter(use::nearlyAs).findFirst();
            if (near.isPresent()) {
                Use finer = use.order().size() > near.get().order().size() ? use : near.get();
                boolean unordered = use.order().isEmpty() != near.get().order().isEmpty();
                return Optional.of(warning(
                        use,
                        "this window differs only slightly from that of line %d, so MaxCompute shuffles the rows twice; if it serves both, give both OVER %s%s"
                                .formatted(
                                        near.get().call().position().line(),
                                        SelectParts.quoted(finer.window()),
                                        unordered
                                                ? ", the unordered one with ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING"
                                                : "")));
            }
        }
        return Optional.empty();
    }

    /** The outer window must see the same rows as the inner, and need nothing that the inner SELECT computes. */
    private Optional<Problem> stacked(QueryBody.Select outer) {
        TableExpression from = outer.from();
        if (from == null || outer.where() != null || outer.groupBy() != null) {
            return Optional.empty();
        }
        return subject.select(from)
                .filter(inner -> inner.qualify() == null && !inner.distinct())
                .filter(inner -> subject.query(from).map(Query::limit).isEmpty())
                .flatMap(inner -> {
                    Set<String> computed = windowColumns(inner);
                    return repeated(
                            uses(inner),
                            uses(outer).stream()
                                    .filter(use -> Children.own(use.call(), Expression.Column.class).stream()
                                            .noneMatch(column -> computed.contains(
                                                    column.last().value()))));
                });
    }

    private Optional<Problem> sideBySide(QueryBody.Select select) {
        Map<List<Object>, List<Use>> byInput = new HashMap<>();
        Set<QueryBody.Select> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (TableExpression source : SelectParts.sources(select.from())) {
            Optional<QueryBody.Select> side = subject.select(source).filter(seen::add);
            if (side.isPresent() && !uses(side.get()).isEmpty()) {
                List<Object> input = Arrays.asList(
                        side.get().from(), side.get().where(), side.get().groupBy());
                List<Use> earlier = byInput.computeIfAbsent(input, key -> new ArrayList<>());
                Optional<Problem> problem = repeated(earlier, uses(side.get()).stream());
                if (problem.isPresent()) {
                    return problem;
                }
                earlier.addAll(uses(side.get()));
            }
        }
        return Optional.empty();
    }

    private static Optional<Problem> repeated(List<Use> first, Stream<Use> second) {
        return second.flatMap(use -> first.stream()
                        .filter(use::sameAs)
                        .map(twin -> warning(
                                use,
                                "line %d has the same window in another SELECT, so MaxCompute shuffles the rows twice; move %s into that SELECT"
                                        .formatted(twin.call().position().line(), SelectParts.quoted(use.call())))))
                .findFirst();
    }

    private static Set<String> windowColumns(QueryBody.Select select) {
        return select.items().stream()
                .filter(item -> !Children.own(item, Window.class).isEmpty())
                .flatMap(item -> item instanceof SelectItem.Value value ? value.aliases().stream() : Stream.of())
                .map(Name::value)
                .collect(toSet());
    }

    private List<Use> uses(QueryBody.Select select) {
        return uses.computeIfAbsent(
                select,
                key -> SelectParts.calls(select)
                        .flatMap(call -> Stream.ofNullable(call.over())
                                .filter(window -> window.base() == null)
                                .map(window -> new Use(
                                        call,
                                        window,
                                        keys(window.partitionBy().stream()),
                                        keys(window.orderBy().stream().map(SortKey::expression)))))
                        .toList());
    }

    private static List<String> keys(Stream<Expression> keys) {
        return keys.map(key ->
                        key instanceof Expression.Column column ? column.last().value() : SyntaxFormat.expression(key))
                .toList();
    }

    private static Problem warning(Use use, String message) {
        return use.call().span().warning(Advice.WINDOWS_NOT_MERGED, message);
    }
}
