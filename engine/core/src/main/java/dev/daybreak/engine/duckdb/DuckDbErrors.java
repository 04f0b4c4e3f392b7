package dev.daybreak.engine.duckdb;

import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.FailureSite;
import java.sql.SQLException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Turns an error of DuckDB's into one of Daybreak's, whose code says whether the user or the platform is at fault. Any
 * text about the generated SQL is cut, because the user has never seen that SQL.
 */
final class DuckDbErrors {
    private static final int LONGEST_MESSAGE = 600;
    private static final Pattern KIND_AND_TEXT =
            Pattern.compile("(?:.*?pending query result\\s+Error: )?([A-Za-z ]+) Error: (.*)", Pattern.DOTALL);
    private static final Pattern NOISE = Pattern.compile(
            "\\s+LINE \\d+:.*|\\s+Possible (solution|fix).*|\\s+Candidate .*|\\s+Stack Trace:.*|\\s+Use \"SET .*"
                    + "|\\s+Column \\S+ is being converted as.*| when casting from source column .*",
            Pattern.DOTALL | Pattern.CASE_INSENSITIVE);
    private static final Pattern ENGINE_TYPE = Pattern.compile("(?<=(?:to|of|type) )U?INT(?:8|16|32|64|128)\\b");
    private static final Map<String, String> TYPE_NAMES =
            Map.of("INT8", "TINYINT", "INT16", "SMALLINT", "INT32", "INT", "INT64", "BIGINT", "INT128", "BIGINT");

    private DuckDbErrors() {}

    /** Whether the database can no longer be used. The message about a bad value quotes it, so it may hold any words. */
    static boolean isFatal(SQLException error) {
        String message = String.valueOf(error.getMessage());
        return (message.contains("INTERNAL Error") || message.contains("FATAL Error"))
                && !(translate(error) instanceof DaybreakException);
    }

    static RuntimeException translate(SQLException error) {
        Matcher parts = KIND_AND_TEXT.matcher(String.valueOf(error.getMessage()));
        if (!parts.matches()) {
            return new IllegalStateException("DuckDB failed: " + error.getMessage(), error);
        }
        String text = plain(parts.group(2));
        return switch (text.startsWith("Unknown TimeZone") ? "Invalid Input" : parts.group(1)) {
            case "Conversion",
                    "Invalid Input",
                    "Out of Range",
                    "Divide by Zero",
                    "Decimal",
                    "Invalid",
                    "Mismatch Type" -> FailureSite.badValue(text, error);
            case "Permission" ->
                new DaybreakException(ErrorCode.BAD_FILE, "SQL may use only the project's folder: " + text, error);
            case "Binder", "Parser", "Syntax", "Catalog", "Not implemented" ->
                new DaybreakException(ErrorCode.UNSUPPORTED, "DuckDB cannot run this statement: " + text, error);
            case "Out of Memory" ->
                new DaybreakException(
                        ErrorCode.OUT_OF_MEMORY,
                        "this statement needs more than `memory` in daybreak.yml allows: " + text,
                        error);
            default -> new IllegalStateException("DuckDB failed: " + text, error);
        };
    }

    private static String plain(String message) {
        String line = NOISE.matcher(message).replaceFirst("").strip().replaceAll("\\s*\\R\\s*", "; ");
        String renamed =
                ENGINE_TYPE.matcher(line).replaceAll(type -> TYPE_NAMES.getOrDefault(type.group(), type.group()));
        return renamed.length() <= LONGEST_MESSAGE ? renamed : renamed.substring(0, LONGEST_MESSAGE) + "...";
    }
}
