package dev.daybreak.sql.parse;

import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.syntax.Span;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the value of a quoted string, applying MaxCompute's escape sequences. */
final class StringLiterals {
    private static final Pattern ESCAPE = Pattern.compile("\\\\([01][0-7]{2}|u\\p{XDigit}{4}|.)", Pattern.DOTALL);

    private StringLiterals() {}

    static String value(Span literal) {
        String text = literal.text();
        if (Character.isLetter(text.charAt(0))) {
            if (!text.endsWith(")" + text.charAt(1))) {
                throw literal.error(ErrorCode.SYNTAX, "this raw string is never closed");
            }
            return text.substring(3, text.length() - 2);
        }
        String body = text.substring(1, text.length() - 1);
        return body.indexOf('\\') < 0
                ? body
                : ESCAPE.matcher(body).replaceAll(escape -> Matcher.quoteReplacement(unescape(escape.group(1))));
    }

    private static String unescape(String escape) {
        return switch (escape) {
            case "0" -> "\0";
            case "b" -> "\b";
            case "n" -> "\n";
            case "r" -> "\r";
            case "t" -> "\t";
            case "Z" -> "\032";
            // These two keep their backslash, which is meant for LIKE.
            case "%", "_" -> "\\" + escape;
            default ->
                switch (escape.length()) {
                    case 3 -> Character.toString(Integer.parseInt(escape, 8));
                    case 5 -> Character.toString(Integer.parseInt(escape.substring(1), 16));
                    default -> escape;
                };
        };
    }
}
