package dev.daybreak.sql.syntax;

import java.util.Locale;

/**
 * Detects the use of TIMESTAMP_NTZ, a timestamp without a time zone. Daybreak holds that type as TIMESTAMP, so no
 * schema shows it, and it has to be looked for in a statement's text.
 */
public final class ZonelessTimes {
    private static final String NAME = "timestamp_ntz";

    private ZonelessTimes() {}

    /** Whether it names the type, or a function such as {@code to_timestamp_ntz} that gives it. */
    public static boolean appearIn(Statement statement) {
        String text = statement.span().text();
        // The first test is only there because it is quicker.
        return text.toLowerCase(Locale.ROOT).contains(NAME)
                && SignificantWords.of(text).stream().anyMatch(word -> word.endsWith(NAME));
    }
}
