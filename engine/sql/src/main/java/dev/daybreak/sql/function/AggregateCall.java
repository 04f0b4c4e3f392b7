package dev.daybreak.sql.function;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * One aggregate or window function of an engine, with its clauses. Some names are Daybreak's own, and work on either
 * engine: {@code list} and {@code set} collect values in the order of WITHIN GROUP, {@code countDistinct} needs no
 * DISTINCT, and {@code partitionSize} counts the rows of a whole partition.
 */
record AggregateCall(String name, List<String> arguments, AggregateClauses clauses) {

    String print(Dialect dialect) {
        return switch (name) {
            case "partitionSize" -> "count(*) OVER (" + partition() + ")";
            case "countDistinct" -> distinct("count").print(dialect);
            case "set" -> set(dialect);
            case "list" -> dialect == Dialect.SPARK ? nullForNoRows(onSpark()) : onDuckDb();
            default -> dialect == Dialect.SPARK ? onSpark() : onDuckDb();
        };
    }

    private String partition() {
        return clauses.over().orElse("").replaceFirst("(?s)(ORDER BY|ROWS BETWEEN) .*", "");
    }

    private AggregateCall distinct(String function) {
        return new AggregateCall(
                function, arguments, new AggregateClauses(true, clauses.order(), clauses.filter(), clauses.over()));
    }

    private String set(Dialect dialect) {
        boolean spark = dialect == Dialect.SPARK;
        if (clauses.order().isEmpty()) {
            return (spark ? "sort_array(" : "list_sort(") + distinct("list").print(dialect) + ")";
        }
        String ordered = new AggregateCall("list", arguments, clauses).print(dialect);
        return Fragments.expand("distinct", List.of(ordered), new Expansion(dialect));
    }

    private String onDuckDb() {
        boolean ordered = !clauses.order().isEmpty() && (name.equals("list") || name.equals("string_agg"));
        String order = clauses.order().stream()
                .map(key -> key.sql() + (key.descending() ? " DESC" : "") + " NULLS "
                        + (key.nullsFirst() ? "FIRST" : "LAST"))
                .collect(joining(", ", " ORDER BY ", ""));
        return call(name, String.join(", ", arguments) + (ordered ? order : ""), clauses);
    }

    /** As DuckDB's list is. */
    private String nullForNoRows(String list) {
        AggregateClauses sameRows = new AggregateClauses(false, List.of(), clauses.filter(), clauses.over());
        return "IF(" + new AggregateCall("count", List.of("*"), sameRows).onSpark() + " > 0, " + list + ", NULL)";
    }

    private String onSpark() {
        if (clauses.over().isPresent() && clauses.filter().isPresent()) {
            // Spark has no FILTER on windows, but every aggregate skips a row whose first argument is NULL.
            List<String> filtered = new ArrayList<>(arguments);
            String first = arguments.get(0).equals("*") ? "1" : arguments.get(0);
            filtered.set(0, "IF(" + clauses.filter().get() + ", " + first + ", NULL)");
            AggregateClauses rest = new AggregateClauses(clauses.distinct(), clauses.order(), Optional.empty(), clauses.over());
            return new AggregateCall(name, filtered, rest).onSpark();
        }
        if (clauses.over().isPresent() && clauses.distinct()) {
            // Nor has it DISTINCT there.
            AggregateClauses rest = new AggregateClauses(false, clauses.order(), Optional.empty(), clauses.over());
            String values = "array_distinct(" + new AggregateCall("list", arguments, rest).onSpark() + ")";
            return switch (name) {
                case "list" -> values;
                case "count" -> "CAST(size(" + values + ") AS BIGINT)";
                case "min", "max" -> call(name, arguments.get(0), rest);
                default -> throw BindException.notOnSpark(name + "(DISTINCT ...) OVER");
            };
        }
        if (!name.equals("list")) {
            return call(name, String.join(", ", arguments), clauses);
        }
        return clauses.order().isEmpty() ? call("collect_list", arguments.get(0), clauses) : sortedOnSpark();
    }

    private String sortedOnSpark() {
        List<AggregateClauses.Key> keys = clauses.order();
        String row = IntStream.range(0, keys.size())
                .mapToObj(i -> ", 'k" + i + "', " + keys.get(i).sql())
                .collect(joining("", "named_struct('v', " + arguments.get(0), ")"));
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
                        .map(condition -> " FILTER (WHERE " + condition + ")")
                        .orElse("")
                + clauses.over().map(window -> " OVER (" + window + ")").orElse("");
    }
}
