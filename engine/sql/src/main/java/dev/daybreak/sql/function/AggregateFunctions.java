package dev.daybreak.sql.function;

import static dev.daybreak.sql.function.FunctionDefinition.aggregate;

import dev.daybreak.sql.type.Coercions;
import dev.daybreak.sql.type.DataType;
import dev.daybreak.sql.type.DataType.Decimal;
import dev.daybreak.sql.type.DataType.MapType;
import dev.daybreak.sql.type.DataType.Primitive;
import java.util.List;
import java.util.Locale;

/** Aggregates that count, total, pick and collect. All skip NULL, and all may take DISTINCT, FILTER and OVER. */
final class AggregateFunctions {
    private static final String NUMBERS = " FROM VALUES (1), (2), (NULL), (2) t(a)";
    private static final String PAIRS = " FROM VALUES (1, 'x'), (5, 'y'), (3, 'z') t(a, b)";
    private static final String MAPS = " FROM (SELECT map('k', a) AS m FROM VALUES (2), (2) t(a)) s";
    private static final String ALL_ENTRIES = "#flatten(@list(#entries({map})))";

    static final List<FunctionDefinition> ROWS = List.of(
            aggregate("count", "The number of rows, or of those in which no argument is NULL.")
                    .form("-> BIGINT", "@count()")
                    .form("ANY value -> BIGINT", "@count({value})")
                    .form("ANY value, ANY others... -> BIGINT", AggregateFunctions::countRows)
                    .example("count(DISTINCT a)" + NUMBERS, "2"),
            aggregate("count_if", "The number of rows in which the condition is true.")
                    .form("BOOLEAN condition -> BIGINT", "@count(CASE WHEN {condition} THEN 1 END)")
                    .example("count_if(a > 1)" + NUMBERS, "2"),
            aggregate(
                            "approx_distinct approx_count_distinct",
                            "The number of distinct values. It is exact, so that it is the same on every run.")
                    .form("ANY value -> BIGINT", "@countDistinct({value})")
                    .example("approx_distinct(a)" + NUMBERS, "2"),
            aggregate("sum", "The total.")
                    .form("INTEGER value -> BIGINT", "CAST(@sum({value}) AS BIGINT)")
                    .form("DOUBLE value -> DOUBLE", "@sum({value})")
                    .form(
                            "DECIMAL value -> DECIMAL",
                            call -> Form.of("CAST(@sum({value}) AS {type})")
                                    .returning(DecimalArithmetic.total(call.result())))
                    .example("sum(a)" + NUMBERS, "5"),
            aggregate("avg", "The mean. That of decimals has four more places.")
                    .form("INTEGER value -> DOUBLE", "@avg({value})")
                    .form("DOUBLE value -> DOUBLE", "@avg({value})")
                    .form("DECIMAL value -> DECIMAL", AggregateFunctions::decimalMean)
                    .example("avg(DISTINCT a)" + NUMBERS, "1.5"),
            aggregate("min", "The smallest value.")
                    .form("T value -> T", "@min({value})")
                    .example("min(a)" + NUMBERS, "1"),
            aggregate("max", "The largest value.")
                    .form("T value -> T", "@max({value})")
                    .example("max(a)" + NUMBERS, "2"),
            aggregate("any_value", "One of the values: the smallest, so that it is the same on every run.")
                    .form(
                            "T value -> T",
                            call -> Form.of(
                                    "@min({value})",
                                    call.result().isComplex() ? "@any_value({value}, TRUE)" : "@min({value})"))
                    .example("any_value(a)" + NUMBERS, "1"),
            pick("arg_max", "largest", "U key, T value", "max").example("arg_max(a, b)" + PAIRS, "y"),
            pick("arg_min", "smallest", "U key, T value", "min").example("arg_min(a, b)" + PAIRS, "x"),
            pick("max_by", "largest", "T value, U key", "max").example("max_by(b, a)" + PAIRS, "y"),
            pick("min_by", "smallest", "T value, U key", "min").example("min_by(b, a)" + PAIRS, "x"),
            aggregate("bool_and", "Whether all values are true.")
                    .form("BOOLEAN value -> BOOLEAN", "@bool_and({value})")
                    .example("bool_and(a > 1)" + NUMBERS, "false"),
            aggregate("bool_or", "Whether any value is true.")
                    .form("BOOLEAN value -> BOOLEAN", "@bool_or({value})")
                    .example("bool_or(a > 1)" + NUMBERS, "true"),
            bitwise("and").example("bitwise_and_agg(a)" + PAIRS, "1"),
            bitwise("or").example("bitwise_or_agg(a)" + PAIRS, "7"),
            bitwise("xor").example("bitwise_xor_agg(a)" + NUMBERS, "1"),
            aggregate("wm_concat", "The values joined by a separator, in the order of WITHIN GROUP.")
                    .form(
                            "const STRING separator, STRING value -> STRING",
                            call -> Form.of(
                                    "@string_agg({value}, " + Form.quoted(call.text("separator")) + ")",
                                    "IF(@count({value}) > 0, array_join(@list({value}), {separator}), NULL)"))
                    .collecting()
                    .example("wm_concat('-', b) WITHIN GROUP (ORDER BY a DESC)" + PAIRS, "y-z-x"),
            aggregate("collect_list", "The values as an array, in the order of WITHIN GROUP.")
                    .form("T value -> ARRAY<T>", "coalesce(#present(@list({value})), list_value())")
                    .collecting()
                    .example("collect_list(b) WITHIN GROUP (ORDER BY a)" + PAIRS, "[x,z,y]"),
            aggregate("collect_set", "The distinct values as an array, in the order of WITHIN GROUP or else ascending.")
                    .form("T value -> ARRAY<T>", "coalesce(#present(@set({value})), list_value())")
                    .collecting()
                    .example("collect_set(a)" + NUMBERS, "[1,2]"),
            aggregate("histogram", "How often each value occurs.")
                    .form(
                            "K value -> MAP<K, BIGINT>",
                            "@histogram({value})",
                            "transform_values(#multimapOf(list_transform(#sort(@list({value})), lambda _e: #pair(_e, 1))), lambda _k, _ones: CAST(size(_ones) AS BIGINT))")
                    .collecting()
                    .example("histogram(a)" + NUMBERS, "{1:1,2:2}"),
            aggregate("map_agg", "A map of the keys and values. Of a repeated key, one value is kept.")
                    .form("K key, V value -> MAP<K, V>", "#mapOf(#keyed(@list(#pair({key}, {value}))))")
                    .unbounded()
                    .example("map_agg(a, b)[5]" + PAIRS, "y"),
            aggregate("multimap_agg", "A map from each key to all its values.")
                    .form("K key, V value -> MAP<K, ARRAY<V>>", "#multimapOf(#keyed(@list(#pair({key}, {value}))))")
                    .unbounded()
                    .example("multimap_agg(a, b)[5]" + PAIRS, "[y]"),
            aggregate("map_union", "The union of the maps. Of a repeated key, one value is kept.")
                    .form("MAP<K, V> map -> MAP<K, V>", "#mapOf(" + ALL_ENTRIES + ")")
                    .unbounded()
                    .example("map_union(m)" + MAPS, "{k:2}"),
            aggregate("map_union_sum", "The union of the maps, with each key's values added up.")
                    .form("MAP<K, V> map -> MAP<K, V>", AggregateFunctions::sumByKey)
                    .unbounded()
                    .example("map_union_sum(m)" + MAPS, "{k:4}"));

    private AggregateFunctions() {}

    private static FunctionDefinition pick(String name, String which, String parameters, String extreme) {
        return aggregate(name, "The value from a row with the " + which + " key.")
                .form(
                        parameters + " -> T",
                        "@arg_" + extreme + "_null({value}, {key})",
                        "@" + extreme + "_by({value}, {key})");
    }

    private static FunctionDefinition bitwise(String operation) {
        return aggregate(
                        "bitwise_" + operation + "_agg",
                        "The bitwise " + operation.toUpperCase(Locale.ROOT) + " of all values.")
                .form("BIGINT value -> BIGINT", "@bit_" + operation + "({value})");
    }

    private static Form countRows(Call call) {
        String present = String.join(" IS NOT NULL AND ", call.holes("others"));
        String row = "CASE WHEN {value} IS NOT NULL AND " + present + " IS NOT NULL THEN %s({value}, {others}) END";
        return Form.of("@count(" + row.formatted("row") + ")", "@count(" + row.formatted("struct") + ")");
    }

    private static Form decimalMean(Call call) {
        Decimal mean = DecimalArithmetic.mean(call.result());
        Decimal count = Coercions.asDecimal(Primitive.BIGINT);
        return Form.of(
                        DecimalArithmetic.divided(
                                "@sum({value})",
                                DecimalArithmetic.total(call.result()),
                                "CAST(nullif(@count({value}), 0) AS " + count + ")",
                                count,
                                mean),
                        DecimalArithmetic.meanOnSpark(call.result()))
                .returning(mean);
    }

    private static Form sumByKey(Call call) {
        MapType map = (MapType) call.result();
        if (!map.value().isNumeric()) {
            throw call.mismatch("the values of " + map + " are not numbers");
        }
        DataType total = map.value().isInteger()
                ? Primitive.BIGINT
                : map.value().isFloating() ? Primitive.DOUBLE : DecimalArithmetic.total(map.value());
        return Form.of("#mapOf(list_transform(#entries(#multimapOf(" + ALL_ENTRIES
                        + ")), lambda _e: #pair(#first(_e), #sum(#second(_e), " + total + "))))")
                .returning(new MapType(map.key(), total));
    }
}
