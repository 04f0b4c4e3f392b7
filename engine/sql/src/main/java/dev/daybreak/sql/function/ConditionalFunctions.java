package dev.daybreak.sql.function;

import static dev.daybreak.sql.function.FunctionDefinition.scalar;

import java.util.List;

/** Functions that choose among their arguments. */
final class ConditionalFunctions {
    static final List<FunctionDefinition> ROWS = List.of(
            scalar("if", "One value if the condition is true, the other if it is false or NULL.")
                    .form(
                            "BOOLEAN condition, T then, T otherwise -> T",
                            "CASE WHEN {condition} THEN {then} ELSE {otherwise} END")
                    .example("if(1 = 2, 'y', 'n')", "n"),
            scalar("coalesce", "The first value that is not NULL.")
                    .form("T value, T others... -> T", call -> Form.of("coalesce(" + all(call) + ")"))
                    .example("coalesce(NULL, 2, 3)", "2"),
            scalar("nvl ifnull", "A value, or the fallback if it is NULL.")
                    .form("T value, T fallback -> T", "coalesce({value}, {fallback})")
                    .example("nvl(NULL, 'd')", "d"),
            scalar("nvl2", "The second argument if the first is not NULL, otherwise the third.")
                    .form(
                            "ANY test, T then, T otherwise -> T",
                            "CASE WHEN {test} IS NOT NULL THEN {then} ELSE {otherwise} END")
                    .example("nvl2(1, 'y', 'n')", "y"),
            scalar("nullif", "NULL if the two are equal, otherwise the first.")
                    .form("T a, T b -> T", "CASE WHEN {a} = {b} THEN NULL ELSE {a} END")
                    .example("nullif(2, 2)", "NULL"),
            scalar("isnull", "Whether a value is NULL.")
                    .form("ANY value -> BOOLEAN", "({value} IS NULL)")
                    .example("isnull(1)", "false"),
            scalar("isnotnull", "Whether a value is not NULL.")
                    .form("ANY value -> BOOLEAN", "({value} IS NOT NULL)")
                    .example("isnotnull(1)", "true"),
            scalar(
                            "decode",
                            "The result that follows the first search value equal to the value (NULL equals NULL), or the last argument if that stands alone. With two arguments: the text in bytes of a character set.")
                    .form(
                            "COMPARABLE value, [COMPARABLE search, T result]..., T otherwise -> T",
                            ConditionalFunctions::decode)
                    .form("COMPARABLE value, [COMPARABLE search, T result]... -> T", ConditionalFunctions::decode)
                    .form(
                            "BINARY bytes, STRING charset -> STRING",
                            JavaFunction.DECODE.of("hex({bytes})", "{charset}", "'NONE'"),
                            "decode({bytes}, {charset})")
                    .example("decode(2, 1, 'one', 2, 'two', 'other')", "two"),
            scalar("greatest", "The largest value. NULL counts as the smallest; in Hive mode it makes the result NULL.")
                    .form(
                            "COMPARABLE value, COMPARABLE others... -> COMPARABLE",
                            call -> extreme(call, "greatest", call.mode().hive()))
                    .example("greatest(3, NULL, 8)", "8"),
            scalar("least", "The smallest value. NULL counts as the smallest.")
                    .form("COMPARABLE value, COMPARABLE others... -> COMPARABLE", call -> extreme(call, "least", true))
                    .example("least(5, 2, 7)", "2"),
            scalar("ordinal", "The nth smallest value. NULL counts as the smallest.")
                    .form(
                            "BIGINT n, COMPARABLE value, COMPARABLE others... -> COMPARABLE",
                            call -> Form.of("""
                            CASE WHEN {n} BETWEEN 1 AND %d THEN #at(#sort(list_value(%s)), {n})
                            ELSE #bad('ordinal: there is no value number %%s', {n}) END""".formatted(call.operands().size() - 1, all(call))))
                    .example("ordinal(2, 9, 4, 7)", "7"),
            scalar("assert_true", "TRUE; or, unless the condition is true, fails the statement with the message.")
                    .form(
                            "BOOLEAN condition, STRING message = 'assertion failed' -> BOOLEAN",
                            "CASE WHEN {condition} THEN TRUE ELSE #fail('%s', coalesce({message}, 'assertion failed')) END")
                    .example("assert_true(1 > 0)", "true"),
            scalar("failif", "Fails the statement with the message if the condition is true; otherwise TRUE.")
                    .form(
                            "BOOLEAN condition, STRING message -> BOOLEAN",
                            "CASE WHEN {condition} THEN #fail('%s', coalesce({message}, 'failif')) ELSE TRUE END")
                    .example("failif(1 < 0, 'impossible')", "true"));

    private ConditionalFunctions() {}

    private static String all(Call call) {
        return call.all("others").isEmpty() ? "{value}" : "{value}, {others}";
    }

    private static Form extreme(Call call, String function, boolean nullWins) {
        List<String> others = call.holes("others");
        if (others.isEmpty()) {
            return Form.of("{value}");
        }
        String best = function + "({value}, {others})";
        return Form.of(
                nullWins
                        ? "CASE WHEN {value} IS NOT NULL AND " + String.join(" IS NOT NULL AND ", others)
                                + " IS NOT NULL THEN " + best + " END"
                        : best);
    }

    private static Form decode(Call call) {
        StringBuilder sql = new StringBuilder("CASE");
        for (int i = 0; i < call.all("search").size(); i++) {
            sql.append(" WHEN {value} IS NOT DISTINCT FROM {search.%1$d} THEN {result.%1$d}".formatted(i));
        }
        return Form.of(sql + (call.all("otherwise").isEmpty() ? " END" : " ELSE {otherwise} END"));
    }
}
