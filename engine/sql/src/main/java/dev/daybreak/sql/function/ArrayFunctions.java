package dev.daybreak.sql.function;

import static dev.daybreak.sql.function.FunctionDefinition.scalar;

import dev.daybreak.sql.type.DataType.ArrayType;
import dev.daybreak.sql.type.DataType.Field;
import dev.daybreak.sql.type.DataType.Primitive;
import dev.daybreak.sql.type.DataType.StructType;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Functions on arrays. A subscript counts from 0, but the positions here count from 1. */
final class ArrayFunctions {
    private static final String TWO = "ARRAY<T> a, ARRAY<T> b -> ";
    private static final int LARGEST_COMBINATION = 5;
    private static final String CHECKED_STEP = """
            CASE WHEN {start} = {stop} THEN 1 WHEN ({step} > 0 AND {start} < {stop}) OR ({step} < 0 AND {start} > {stop}) THEN {step}
            ELSE #fail('sequence: a step of %s never reaches the stop', {step}) END""";

    static final List<FunctionDefinition> ROWS = List.of(
            scalar("array", "An array of the values.")
                    .form(
                            "T values... -> ARRAY<T>",
                            call -> Form.of(
                                    call.operands().isEmpty() || call.type("values") == Primitive.VOID
                                            ? "CAST(list_value({values}) AS {type})"
                                            : "list_value({values})"))
                    .example("array(1, NULL, 3)", "[1,NULL,3]"),
            scalar("size cardinality", "The number of elements or entries. For NULL it is NULL, or -1 in Hive mode.")
                    .form("ARRAY<T> array -> INT", call -> size(call, "len({array})"))
                    .form("MAP<K, V> map -> INT", call -> size(call, "cardinality({map})"))
                    .example("size(array('a', 'b'))", "2"),
            scalar("array_contains", "Whether a value is among the elements.")
                    .form(
                            "ARRAY<T> array, T value -> BOOLEAN",
                            "list_contains({array}, {value})",
                            "array_contains(#present({array}), {value})")
                    .example("array_contains(array('a', NULL), 'c')", "false"),
            scalar("array_position", "The position of a value's first occurrence, or 0.")
                    .form(
                            "ARRAY<T> array, T value -> BIGINT",
                            "CASE WHEN {array} IS NOT NULL AND {value} IS NOT NULL THEN CAST(coalesce(list_position({array}, {value}), 0) AS BIGINT) END")
                    .example("array_position(array(7, 8, 9), 9)", "3"),
            scalar("array_distinct", "Without repeats, in order of first occurrence.")
                    .form("ARRAY<T> array -> ARRAY<T>", "#distinct({array})")
                    .unbounded()
                    .example("array_distinct(array(3, NULL, 3, NULL, 1))", "[3,NULL,1]"),
            scalar("array_union", "The distinct elements of either array.")
                    .form(TWO + "ARRAY<T>", "#distinct(({a} || {b}))")
                    .unbounded()
                    .example("array_union(array(1, 2), array(2, 3))", "[1,2,3]"),
            scalar("array_intersect", "The distinct elements of both arrays.")
                    .form(
                            TWO + "ARRAY<T>",
                            "CASE WHEN {b} IS NOT NULL THEN list_filter(#distinct({a}), lambda _e: #has({b}, _e)) END",
                            "array_intersect({a}, {b})")
                    .unbounded()
                    .example("array_intersect(array(3, 2, 1), array(1, 3))", "[3,1]"),
            scalar("array_except", "The distinct elements of the first array that the second lacks.")
                    .form(
                            TWO + "ARRAY<T>",
                            "CASE WHEN {b} IS NOT NULL THEN list_filter(#distinct({a}), lambda _e: NOT #has({b}, _e)) END",
                            "array_except({a}, {b})")
                    .unbounded()
                    .example("array_except(array(5, 5, 1, 3), array(1))", "[5,3]"),
            scalar(
                            "arrays_overlap",
                            "Whether the arrays share an element; NULL if only a NULL element could be shared.")
                    .form(TWO + "BOOLEAN", """
                            CASE WHEN list_has_any({a}, {b}) THEN TRUE
                            WHEN len({a}) * len({b}) = 0 OR list_count({a}) + list_count({b}) = len({a}) + len({b}) THEN FALSE END""", "arrays_overlap({a}, {b})")
                    .example("arrays_overlap(array(1, 2), array(2, 3))", "true"),
            scalar("array_remove", "Without the elements that equal a value.")
                    .form(
                            "ARRAY<T> array, T value -> ARRAY<T>",
                            "CASE WHEN {value} IS NOT NULL THEN list_filter({array}, lambda _e: _e IS DISTINCT FROM {value}) END")
                    .example("array_remove(array(1, NULL, 2, 1), 1)", "[NULL,2]"),
            scalar("array_repeat", "A value n times.")
                    .form("T value, BIGINT n -> ARRAY<T>", "list_transform(#range(#size({n})), lambda _i: {value})")
                    .growing(call -> Sizes.copies(call, "n"))
                    .example("array_repeat('x', 2)", "[x,x]"),
            scalar("array_join", "The elements joined by a separator. NULL is skipped, or replaced.")
                    .form("ARRAY<STRING> array, STRING separator -> STRING", "#join({array}, {separator})")
                    .form(
                            "ARRAY<STRING> array, STRING separator, STRING for_null -> STRING",
                            "#join(list_transform({array}, lambda _e: coalesce(_e, {for_null})), {separator})")
                    .growing(call -> Sizes.inserting(call, "separator")
                            + (call.names().contains("for_null") ? Sizes.inserting(call, "for_null") : 0))
                    .example("array_join(array('a', NULL, 'b'), '-', '?')", "a-?-b"),
            scalar("array_max", "The largest element.")
                    .form("ARRAY<T> array -> T", "list_max({array})")
                    .example("array_max(array(1, NULL, 9))", "9"),
            scalar("array_min", "The smallest element.")
                    .form("ARRAY<T> array -> T", "list_min({array})")
                    .example("array_min(array(1, NULL, 9))", "1"),
            scalar("sort_array", "Sorted, with NULL as the smallest.")
                    .form(
                            "ARRAY<T> array, BOOLEAN ascending = true -> ARRAY<T>",
                            "CASE {ascending} WHEN TRUE THEN #sort({array}) WHEN FALSE THEN list_reverse(#sort({array})) END")
                    .example("sort_array(array(3, NULL, 1), false)", "[3,1,NULL]"),
            scalar("shuffle", "In random order.")
                    .form(
                            "ARRAY<T> array -> ARRAY<T>",
                            "#seconds(list_sort(list_transform({array}, lambda _e: #pair(random(), _e))))",
                            "shuffle({array})")
                    .random()
                    .example("sort_array(shuffle(array(1, 2, 3)))", "[1,2,3]"),
            scalar("slice", "So many elements from a position, which counts from the end if negative.")
                    .form(
                            "ARRAY<T> array, BIGINT start, BIGINT length -> ARRAY<T>",
                            """
                            CASE WHEN {start} = 0 OR {length} < 0 THEN #fail('slice: there is no slice %s', 'of length ' || {length} || ' from ' || {start})
                            WHEN {start} > 0 THEN {array}[{start}:{start} + {length} - 1]
                            WHEN {start} < -len({array}) THEN {array}[1:0 * {length}]
                            ELSE {array}[len({array}) + {start} + 1:len({array}) + {start} + {length}] END""",
                            "slice({array}, {start}, {length})")
                    .example("slice(array(1, 2, 3, 4, 5), -2, 2)", "[4,5]"),
            scalar("flatten", "The elements of all the arrays in an array.")
                    .form(
                            "ARRAY<ARRAY<T>> arrays -> ARRAY<T>",
                            "CASE WHEN len(#present({arrays})) = len({arrays}) THEN flatten({arrays}) END")
                    .example("flatten(array(array(1, 2), array(3)))", "[1,2,3]"),
            scalar(
                            "sequence",
                            "The integers, or the days, from start to stop. The step is 1 or -1 unless given; for times it is an INTERVAL.")
                    .form(
                            "INTEGER start, INTEGER stop -> ARRAY<INTEGER>",
                            sequence(checkedStop("1"), "CASE WHEN {start} <= {stop} THEN 1 ELSE -1 END"),
                            "sequence({start}, " + checkedStop("1") + ")")
                    .form(
                            "INTEGER start, INTEGER stop, INTEGER step -> ARRAY<INTEGER>",
                            sequence(checkedStop("{step}"), CHECKED_STEP),
                            "CAST(sequence({start}, " + checkedStop("{step}") + ", " + CHECKED_STEP + ") AS {type})")
                    .form(
                            "TIME start, TIME stop -> ARRAY<TIME>",
                            sequence("{stop}", "to_days(CASE WHEN {start} <= {stop} THEN 1 ELSE -1 END)"),
                            "sequence({start}, {stop})")
                    .form(
                            "TIME start, TIME stop, const BIGINT n, const STRING unit -> ARRAY<TIME>",
                            ArrayFunctions::times)
                    .growing(call -> Sizes.numbers(call.whole("start")
                            .flatMap(start -> call.whole("stop").map(stop -> Math.abs((double) stop - start)))))
                    .example("sequence(5, 1, -2)", "[5,3,1]"),
            scalar("arrays_zip", "Structs of the elements at each position; shorter arrays give NULL.")
                    .form("ARRAY<ANY> first, ARRAY<ANY> others... -> ARRAY<STRUCT>", ArrayFunctions::zip)
                    .example("arrays_zip(array(1, 2), array('a'))", "[{0:1,1:a},{0:2,1:NULL}]"),
            scalar("array_normalize", "Divided by the array's p-norm.")
                    .form("ARRAY<DOUBLE> array, DOUBLE p -> ARRAY<DOUBLE>", """
                            CASE WHEN {p} < 0 THEN #fail('array_normalize: p is %s', {p}) WHEN len(#present({array})) < len({array}) THEN NULL
                            WHEN {p} = 0 THEN {array} WHEN {p} > 0 THEN
                            #scaled({array}, pow(#sum(list_transform({array}, lambda _e: pow(abs(_e), {p})), DOUBLE), 1 / {p})) END""")
                    .example("array_normalize(array(10.0, 30.0), 1)", "[0.25,0.75]"),
            scalar("ngrams", "Every run of n adjacent elements.")
                    .form("ARRAY<T> array, BIGINT n -> ARRAY<ARRAY<T>>", ArrayFunctions::ngrams)
                    .unbounded()
                    .example("ngrams(array(1, 2, 3), 2)", "[[1,2],[2,3]]"),
            scalar("combinations", "Every choice of n elements, for n up to 5.")
                    .form("ARRAY<T> array, const BIGINT n -> ARRAY<ARRAY<T>>", ArrayFunctions::combinations)
                    .unbounded()
                    .example("combinations(array(1, 2, 3), 2)", "[[1,2],[1,3],[2,3]]"));

    private ArrayFunctions() {}

    private static Form size(Call call, String count) {
        return Form.of("CAST(" + (call.mode().hive() ? "coalesce(" + count + ", -1)" : count) + " AS INT)");
    }

    private static String sequence(String stop, String step) {
        return "CAST(generate_series({start}, " + stop + ", " + step + ") AS {type})";
    }

    private static String checkedStop(String step) {
        return Sizes.checked(
                "{stop}",
                "(floor(abs(CAST({stop} AS DOUBLE) - {start}) / greatest(abs(CAST(" + step + " AS DOUBLE)), 1)) + 1)");
    }

    private static Form ngrams(Call call) {
        String runs = "greatest(len({array}) - #positive({n}) + 1, 1)";
        String checked = Sizes.checked(runs, "CAST(" + runs + " AS DOUBLE) * least({n}, len({array}))");
        return Form.of("CASE WHEN {array} IS NOT NULL AND {n} IS NOT NULL THEN list_transform(#range(" + checked
                + "), lambda _i: #slice({array}, _i, _i + {n} - 1)) END");
    }

    /** Each time is counted from the start, so that a short month does not shorten those after it. */
    private static Form times(Call call) {
        long step = call.whole("n").filter(n -> n != 0).orElseThrow(() -> call.invalid("the step must not be 0"));
        DateUnit unit = DateUnit.of(call);
        String start = "CAST({start} AS TIMESTAMP)";
        String stop = "CAST({stop} AS TIMESTAMP)";
        String count = "#size(#quotient(" + unit.difference(stop, start) + ", {n}) + 1)";
        return unit.add(start, "(_i - 1) * {n}")
                .map(time ->
                        "list_filter(list_transform(#range(%s), lambda _i: CAST(%s AS %s)), lambda _t: _t %s {stop})"
                                .formatted(
                                        count,
                                        time,
                                        call.type("start") == Primitive.DATE ? "DATE" : "TIMESTAMP",
                                        step > 0 ? "<=" : ">="));
    }

    private static Form zip(Call call) {
        List<String> arrays = Stream.concat(Stream.of("{first}"), call.holes("others").stream())
                .toList();
        List<Field> fields = IntStream.range(0, arrays.size())
                .mapToObj(i -> new Field(
                        String.valueOf(i), ((ArrayType) call.operands().get(i).type()).element()))
                .toList();
        String lengths = arrays.stream().map(array -> "len(" + array + ")").collect(Collectors.joining(", "));
        String present = String.join(" IS NOT NULL AND ", arrays) + " IS NOT NULL";
        List<String> elements =
                arrays.stream().map(array -> "#at(" + array + ", _i)").toList();
        return Form.struct(fields, elements)
                .map(row -> "CASE WHEN " + present + " THEN list_transform(#range(greatest(0, " + lengths
                        + ")), lambda _i: " + row + ") END")
                .returning(new ArrayType(new StructType(fields)));
    }

    /** Chooses the last element first, and each other from those before it. */
    private static Form combinations(Call call) {
        int n = call.between("n", 0, LARGEST_COMBINATION);
        String chosen = IntStream.rangeClosed(1, n)
                .mapToObj(i -> "#at({array}, _c" + i + "x)")
                .collect(Collectors.joining(", "));
        // There are len! / (len - n)! / n! choices, of n elements each.
        String elements = IntStream.range(0, n)
                .mapToObj(i -> " * greatest(len({array}) - " + i + ", 0) / " + (i + 1))
                .collect(Collectors.joining("", "CAST(" + n + " AS DOUBLE)", ""));
        String choices = "list_value(list_value(" + chosen + "))";
        for (int i = 1; i <= n; i++) {
            String last = i == n ? Sizes.checked("len({array})", elements) : "_c" + (i + 1) + "x - 1";
            choices = "flatten(list_transform(#range(" + last + "), lambda _c" + i + "x: " + choices + "))";
        }
        return Form.of("CAST(" + choices + " AS {type})");
    }
}
