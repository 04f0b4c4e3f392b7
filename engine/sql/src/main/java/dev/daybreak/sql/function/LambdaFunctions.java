package dev.daybreak.sql.function;

import static dev.daybreak.sql.function.FunctionDefinition.scalar;

import java.util.List;

/** Functions that apply a lambda to the elements of arrays or the entries of maps. */
final class LambdaFunctions {
    private static final String MAP = "map('a', 1, 'b', 2)";
    private static final String ON_ENTRY = "#apply2({f}, #first(_e), #second(_e))";

    /** DuckDB folds only values of the elements' own type, so each step is a pair of the total and an element. */
    private static final String FOLD = """
            #first(list_reduce(
                [#pair({start}, {array}[1])] || list_transform({array}, lambda _e: #pair({start}, _e)),
                lambda _s, _e: #pair(#apply2({merge}, #first(_s), #second(_e)), #second(_e))))""";

    static final List<FunctionDefinition> ROWS = List.of(
            scalar("transform", "Each element, changed.")
                    .form("ARRAY<T> array, (T) -> R f -> ARRAY<R>", "list_transform({array}, {f})")
                    .example("transform(array(1, 2), x -> x * 10)", "[10,20]"),
            scalar("filter", "The elements for which a condition is true.")
                    .form("ARRAY<T> array, (T) -> BOOLEAN f -> ARRAY<T>", "list_filter({array}, {f})")
                    .example("filter(array(1, 2, 3), x -> x > 1)", "[2,3]"),
            scalar(
                            "any_match exists",
                            "Whether a condition is true of any element; NULL if it is only ever false or NULL.")
                    .form("ARRAY<T> array, (T) -> BOOLEAN f -> BOOLEAN", "#any(list_transform({array}, {f}))")
                    .example("any_match(array(1, NULL), x -> x > 3)", "NULL"),
            scalar(
                            "all_match forall",
                            "Whether a condition is true of every element; NULL if it is only ever true or NULL.")
                    .form(
                            "ARRAY<T> array, (T) -> BOOLEAN f -> BOOLEAN",
                            "(NOT #any(list_transform(list_transform({array}, {f}), lambda _b: NOT _b)))")
                    .example("all_match(array(4, 5), x -> x > 3)", "true"),
            scalar("array_reduce aggregate", "Merges the elements one by one into a total, and finishes that.")
                    .form(
                            "ARRAY<T> array, S start, (S, T) -> S merge, (S) -> R finish -> R",
                            "CASE WHEN {array} IS NOT NULL THEN #apply({finish}, " + FOLD + ") END",
                            "aggregate({array}, {start}, {merge}, {finish})")
                    .form(
                            "ARRAY<T> array, S start, (S, T) -> S merge -> S",
                            FOLD,
                            "aggregate({array}, {start}, {merge})")
                    .example("array_reduce(array(1, 2, 3), 0, (total, x) -> total + x, total -> total * 10)", "60"),
            scalar(
                            "array_sort",
                            "Sorted by a comparison that is negative when its first value comes first; without one, ascending with NULL last.")
                    .form("ARRAY<T> array, (T, T) -> BIGINT f -> ARRAY<T>", """
                            list_transform(#seconds(#sort(list_transform(#positions({array}), lambda _i:
                                #pair(len(list_filter({array}, lambda _e: #apply2({f}, _e, #at({array}, _i)) < 0)), _i)))), lambda _i: #at({array}, _i))""")
                    .form(
                            "ARRAY<T> array -> ARRAY<T>",
                            "list_sort({array}, 'ASC', 'NULLS LAST')",
                            "array_sort({array})")
                    .example("array_sort(array(5, 6, 1), (a, b) -> b - a)", "[6,5,1]"),
            scalar("zip_with", "The elements at each position, combined; the shorter array gives NULL.")
                    .form("ARRAY<T> a, ARRAY<U> b, (T, U) -> R f -> ARRAY<R>", """
                            CASE WHEN {a} IS NOT NULL AND {b} IS NOT NULL THEN
                            list_transform(#range(greatest(len({a}), len({b}))), lambda _i: #apply2({f}, {a}[_i], {b}[_i])) END""", "zip_with({a}, {b}, {f})")
                    .example("zip_with(array(1, 2), array(10), (x, y) -> x + y)", "[11,NULL]"),
            scalar("map_filter", "The entries for which a condition is true.")
                    .form(
                            "MAP<K, V> map, (K, V) -> BOOLEAN f -> MAP<K, V>",
                            "map_from_entries(list_filter(#entries({map}), lambda _e: " + ON_ENTRY + "))",
                            "map_filter({map}, {f})")
                    .example("map_filter(" + MAP + ", (k, v) -> v > 1)", "{b:2}"),
            MapFunctions.building(
                            scalar("transform_keys", "With each key changed."),
                            "MAP<K, V> map, (K, V) -> R f -> MAP<R, V>",
                            call -> Form.of(
                                    "list_transform(#entries({map}), lambda _e: #pair(" + ON_ENTRY + ", #second(_e)))"))
                    .example("transform_keys(" + MAP + ", (k, v) -> concat(k, v))", "{a1:1,b2:2}"),
            scalar("transform_values", "With each value changed.")
                    .form(
                            "MAP<K, V> map, (K, V) -> R f -> MAP<K, R>",
                            "map_from_entries(list_transform(#entries({map}), lambda _e: #pair(#first(_e), " + ON_ENTRY
                                    + ")))",
                            "transform_values({map}, {f})")
                    .example("transform_values(" + MAP + ", (k, v) -> v + 1)", "{a:2,b:3}"),
            scalar("map_zip_with", "For each key of either map, its two values combined.")
                    .form("MAP<K, V> a, MAP<K, W> b, (K, V, W) -> R f -> MAP<K, R>", """
                            map_from_entries(list_transform(#distinct((map_keys({a}) || map_keys({b}))), lambda _k:
                                #pair(_k, #apply({f}, struct_pack(f0 := _k, f1 := {a}[_k], f2 := {b}[_k])))))""", "map_zip_with({a}, {b}, {f})")
                    .example("map_zip_with(" + MAP + ", map('b', 5), (k, x, y) -> x + y)", "{a:NULL,b:7}"));

    private LambdaFunctions() {}
}
