package dev.daybreak.sql.function;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One aggregate or window function of an engine, with its clauses. Some names are Daybreak's own, and work on either
 * engine: {@code list} and {@code set} collect values in the order of WITHIN GROUP, {@code countDistinct} needs no
 * DISTINCT, and {@code partitionSize} counts the rows of a whole partition. A {@code count} without arguments
 * counts rows.
 */
record AggregateCall(String name, List<Printed> arguments, AggregateClauses clauses) {

    Printed print(Dialect dialect) {
        return Printed.from(
                Stream.concat(arguments.stream(), clauses.expressions()).toList(), sql(dialect));
    }

    private String sql(Dialect dialect) {
        return switch (name) {
            case "partitionSize" ->
                "count(*) OVER ("
                        + clauses.over().orElseThrow().wholePartition().sql() + ")";
            case "countDistinct" -> distinct("count").sql(dialect);
            case "set" -> set(dialect);
            case "list" -> dialect == Dialect.SPARK ? nullForNoRows(onSpark()) : onDuckDb();
            default -> dialect == Dialect.SPARK ? onSpark() : onDuckDb();
        };
    }

    private String argumentList() {
        return arguments.isEmpty() && name.equals("count") ? "*" : String.join(", ", Printed.texts(arguments));
    }

    private AggregateCall distinct(String function) {
        return new AggregateCall(
                function, arguments, new AggregateClauses(true, clauses.order(), clauses.filter(), clauses.over()));
    }

    private String set(Dialect dialect) {
        boolean spark = dialect == Dialect.SPARK;
        if (clauses.order().isEmpty()) {
            return (spark ? "sort_array(" : "list_sort(") + distinct("list").sql(dialect) + ")";
        }
        Printed ordered = new AggregateCall("list", arguments, clauses).print(dialect);
        return Fragments.expand("distinct", List.of(ordered), new Expansion(dialect))
                .sql();
    }

    private String onDuckDb() {
        boolean ordered = !clauses.order().isEmpty() && (name.equals("list") || name.equals("string_agg"));
        String order = clauses.order().stream()
                .map(key -> key.value().sql() + (key.descending() ? " DESC" : "") + " NULLS "
                        + (key.nullsFirst() ? "FIRST" : "LAST"))
                .collect(joining(", ", " ORDER BY ", ""));
        return call(name, argumentList() + (ordered ? order : ""), clauses);
    }

    /** As DuckDB's list is. */
    private String nullForNoRows(String list) {
        AggregateClauses sameRows = new AggregateClauses(false, List.of(), clauses.filter(), clauses.over());
        return "IF(" + new AggregateCall("count", List.of(), sameRows).onSpark() + " > 0, " + list + ", NULL)";
    }

    private String onSpark() {
        if (clauses.over().isPresent() && clauses.filter().isPresent()) {
            // Spark has no FILTER on windows, but every aggregate skips a row whose first argument is NULL.
            Printed filter = clauses.filter().get();
            List<Printed> filtered = new ArrayList<>(arguments.isEmpty() ? List.of(Printed.literal("1")) : arguments);
            Printed first = filtered.get(0);
            filtered.set(
                    0, Printed.from(List.of(filter, first), "IF(" + filter.sql() + ", " + first.sql() + ", NULL)"));
            AggregateClauses rest =
                    new AggregateClauses(clauses.distinct(), clauses.order(), Optional.empty(), clauses.over());
            return new AggregateCall(name, filtered, rest).onSpark();
        }
        if (clauses.over().isPresent() && clauses.distinct()) {
            // Nor has it DISTINCT there.
            AggregateClauses rest = new AggregateClauses(false, clauses.order(), Optional.empty(), clauses.over());
            String values = "array_distinct(" + new AggregateCall("list", arguments, rest).onSpark() + ")";
            return switch (name) {
                case "list" -> values;
                case "count" -> "CAST(size(" + values + ") AS BIGINT)";
                case "min", "max" -> call(name, arguments.get(0).sql(), rest);
                default -> throw BindException.notOnSpark(name + "(DISTINCT ...) OVER");
            };
        }
        if (!name.equals("list")) {
            return call(name, argumentList(), clauses);
        }
        return clauses.order().isEmpty() ? call("collect_list", arguments.get(0).sql(), clauses) : sortedOnSpark();
    }

    private String sortedOnSpark() {
        List<AggregateClauses.Key> keys = clauses.order();
        String row = IntStream.range(0, keys.size())
                .mapToObj(i -> ", 'k" + i + "', " + keys.get(i).value().sql())
                .collect(joining("", "named_struct('v', " + arguments.get(0).sql(), ")"));
        String comparison = IntStream.range(0, keys.size())
                .mapToObj(i -> comparison("_l.k" + i, "_r.k" + i, keys.get(i)))
                .collect(joining(" ", "CASE ", " ELSE 0 END"));
        return "transform(array_sort(" + call("collect_list", row, clauses) + ", (_l, _r) -> " + comparison
                + "), _l -> _l.v)";
    }

    private static String comparison(String left, String right, AggregateClauses.Key key) {
        String nulls = key.nullsFirst() ? "-1, 1" : "1, -1";
        String values = key.descending() ? "1, -1" : "-1, 1";
        return "WHEN (%1$s IS NULL) <> (%2$s IS NULL) THEN IF(%1$s IS NULL, %3$s) WHEN %1$s <> %2$s THEN IF(%1$s < %2$s, %4$s)"
                .formatted(left, right, nulls, values);
    }

    private static String call(String name, String arguments, AggregateClauses clauses) {
        return name + "(" + (clauses.distinct() ? "DISTINCT " : "") + arguments + ")"
                + clauses.filter()
                        .map(condition -> " FILTER (WHERE " + condition.sql() + ")")
                        .orElse("")
                + clauses.over().map(window -> " OVER (" + window.sql() + ")").orElse("");
    }
}
