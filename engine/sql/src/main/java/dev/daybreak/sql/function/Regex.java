package dev.daybreak.sql.function;

import java.util.regex.Pattern;

/**
 * Recognises, escapes and unescapes regular expressions that are plain text, such as {@code a\.b}. PCRE, Java and RE2
 * all write those in the same way, so they need no translation.
 */
final class Regex {
    private static final Pattern LITERAL = Pattern.compile("([^\\\\.\\[\\]{}()*+?^$|]|\\\\\\p{Punct})+");

    private Regex() {}

    /** Whether a pattern matches only one text, which {@link #unescape} gives. */
    static boolean isLiteral(String pattern) {
        return pattern.length() < 100 && LITERAL.matcher(pattern).matches();
    }

    static String unescape(String literalPattern) {
        return literalPattern.replaceAll("\\\\(.)", "$1");
    }

    static String escape(String text) {
        return text.replaceAll("\\p{Punct}", "\\\\$0");
    }
}
