package dev.daybreak.sql.function;

import java.util.List;

/**
 * Names a function that Daybreak registers in DuckDB so that a query can call users' functions. It takes a handle for
 * the call and the arguments as JSON, and returns the result as text, so that one function serves every signature.
 * There are variants that pass whole numbers as BIGINT, because DuckDB's driver takes longer to convert one text than a
 * simple function takes for its row.
 */
public record Callback(boolean wholeArguments, boolean wholeResult) {

    public static final String STEM = "daybreak_external";

    public static final List<Callback> ALL = List.of(
            new Callback(false, false), new Callback(false, true), new Callback(true, false), new Callback(true, true));

    public String name() {
        return STEM + (wholeArguments ? "_of_whole" : "") + (wholeResult ? "_to_whole" : "");
    }
}
