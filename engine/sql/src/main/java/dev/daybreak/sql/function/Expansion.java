package dev.daybreak.sql.function;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;

import dev.daybreak.sql.function.Template.Hole;
import dev.daybreak.sql.function.Template.Invocation;
import dev.daybreak.sql.function.Template.LambdaHead;
import dev.daybreak.sql.function.Template.Part;
import dev.daybreak.sql.function.Template.Text;
import dev.daybreak.sql.function.Template.Verbatim;
import dev.daybreak.sql.function.Template.Word;
import dev.daybreak.sql.problem.FailureSite;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Turns a {@link Template} into SQL, by filling its holes with a call's arguments. If the template uses an argument
 * several times, and that argument is long, random or a subquery, it is computed once and referred to by name. So is an
 * argument that a lambda would otherwise compute for each element. Thus {@code rand()} keeps one value within a call,
 * and the SQL of nested calls does not grow exponentially.
 *
 * @param strict whether {@code #bad} fails the statement or gives NULL
 * @param random whether the template is that of a function whose result is random
 * @param depth how many fragments enclose the template; it keeps their lambdas' parameters apart
 */
record Expansion(
        Dialect dialect, boolean strict, FailureSite site, AggregateClauses clauses, boolean random, int depth) {
    /** Spark's names for DuckDB's functions, where they differ in nothing else that the templates rely on. */
    private static final Map<String, String> SPARK_WORDS = Map.ofEntries(
            entry("TIMESTAMP", "TIMESTAMP_NTZ"),
            entry("error", "raise_error"),
            entry("len", "size"),
            entry("list_concat", "concat"),
            entry("list_contains", "array_contains"),
            entry("list_extract", "try_element_at"),
            entry("list_filter", "filter"),
            entry("list_max", "array_max"),
            entry("list_min", "array_min"),
            entry("list_position", "array_position"),
            entry("list_reverse", "reverse"),
            entry("list_transform", "transform"),
            entry("list_value", "array"),
            entry("map_extract_value", "try_element_at"),
            entry("random", "rand"),
            entry("regexp_matches", "regexp_like"),
            entry("starts_with", "startswith"),
            entry("ends_with", "endswith"),
            entry("strlen", "octet_length"));

    Expansion(Dialect dialect, Mode mode, AggregateClauses clauses, boolean random) {
        this(dialect, mode.failsOnBadInput(), mode.site(), clauses, random, 0);
    }

    /** For a template that cannot fail. */
    Expansion(Dialect dialect) {
        this(dialect, true, FailureSite.UNKNOWN, AggregateClauses.NONE, false, 0);
    }

    /** @param fixed holes that hold no value, such as lambdas and type names, and so cannot be named */
    Printed expand(String text, Map<String, List<Printed>> arguments, Set<String> fixed) {
        Template template = Template.parse(text);
        Map<String, List<Printed>> holes = new HashMap<>();
        arguments.forEach((name, values) -> holes.put(name, new ArrayList<>(values)));
        List<Place> named = toBeNamed(template, arguments).stream()
                .filter(place -> !fixed.contains(place.name()))
                .toList();
        if (named.isEmpty()) {
            return print(template, holes);
        }
        String variable = "_v" + depth;
        List<Printed> values = named.stream().map(place -> place.in(arguments)).toList();
        List<String> fields =
                IntStream.range(0, named.size()).mapToObj(i -> "f" + i).toList();
        for (int i = 0; i < named.size(); i++) {
            String reference = named.size() == 1 ? variable : dialect.field(variable, fields.get(i));
            filling(holes, named.get(i).name()).set(named.get(i).index(), Printed.stable(reference));
        }
        String value = named.size() == 1 ? values.get(0).sql() : dialect.struct(fields, Printed.texts(values));
        Printed body = print(template, holes);
        return Printed.from(
                Stream.concat(values.stream(), Stream.of(body)).toList(), dialect.let(variable, value, body.sql()));
    }

    private record Place(String name, int index) {
        Printed in(Map<String, List<Printed>> arguments) {
            return filling(arguments, name).get(index);
        }
    }

    private static Set<Place> toBeNamed(Template template, Map<String, List<Printed>> arguments) {
        Set<Place> seen = new LinkedHashSet<>();
        Set<Place> named = new LinkedHashSet<>();
        for (Part part : template.flattened()) {
            if (part instanceof Invocation invocation && invocation.aggregate()) {
                // An aggregate's arguments are computed for each row and cannot be named outside it.
                return Set.of();
            }
            if (part instanceof Hole hole) {
                for (int i = 0; i < filling(arguments, hole.name()).size(); i++) {
                    Place place = new Place(hole.name(), i);
                    if ((hole.index() == Hole.ALL || hole.index() == i)
                            && (!seen.add(place) || hole.afterLambda())
                            && !place.in(arguments).mayBeCopied(hole.afterLambda())) {
                        named.add(place);
                    }
                }
            }
        }
        return named;
    }

    private Printed print(Template template, Map<String, List<Printed>> holes) {
        List<Printed> parts = new ArrayList<>();
        for (Part part : template.parts()) {
            parts.add(print(part, holes));
        }
        return parts.size() == 1
                ? parts.get(0)
                : Printed.from(parts, String.join("", Printed.texts(parts)).strip());
    }

    private Printed print(Part part, Map<String, List<Printed>> holes) {
        if (part instanceof Verbatim verbatim) {
            return Printed.stable(verbatim.sql());
        }
        if (part instanceof Word word) {
            // Any of a random function's words may be the one that draws the value.
            return new Printed(word(word.text()), random ? Printed.Copying.NEVER : Printed.Copying.IF_SHORT);
        }
        if (part instanceof Text text) {
            return Printed.literal(dialect.string(text.value()));
        }
        if (part instanceof LambdaHead head) {
            List<String> names = head.parameters().stream().map(this::word).toList();
            return Printed.stable(
                    dialect == Dialect.DUCKDB
                            ? "lambda " + String.join(", ", names) + ":"
                            : Dialect.sparkLambdaHead(names));
        }
        if (part instanceof Hole hole) {
            List<Printed> values = filling(holes, hole.name());
            if (hole.index() != Hole.ALL) {
                return values.get(hole.index());
            }
            return values.size() == 1 ? values.get(0) : Printed.from(values, String.join(", ", Printed.texts(values)));
        }
        Invocation call = (Invocation) part;
        List<Printed> arguments = call.arguments().stream()
                .map(argument -> print(argument, holes))
                .toList();
        return call.aggregate()
                ? new AggregateCall(call.name(), arguments, clauses).print(dialect)
                : Fragments.expand(
                        call.name(), arguments, new Expansion(dialect, strict, site, clauses, false, depth + 1));
    }

    private String word(String word) {
        if (word.startsWith("_")) {
            return word + depth;
        }
        return dialect == Dialect.SPARK ? SPARK_WORDS.getOrDefault(word, word) : word;
    }

    private static List<Printed> filling(Map<String, List<Printed>> holes, String name) {
        return requireNonNull(holes.get(name), name);
    }
}
