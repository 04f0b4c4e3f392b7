package dev.daybreak.sql.location;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Removes or blanks the access keys that older MaxCompute scripts write into an address, as in
 * {@code oss://id:secret@endpoint/bucket}. Daybreak never uses those keys, so it can hide them as soon as it reads the
 * text, before they reach a log or a message.
 */
public final class AddressKeys {
    /** The colons of a port and of {@code ${env:NAME}} do not begin a secret. */
    private static final String KEYS =
            "(?:oss|s3)://(?<keys>(?:\\$\\{[^}\\n]*+}|[^/@:\\s'\"$])++:(?!\\d{1,5}/)[^@\\s'\"]*+@)";

    private static final Pattern AT_START = Pattern.compile("(?i)^" + KEYS);
    private static final Pattern ANYWHERE = Pattern.compile("(?i)" + KEYS);
    private static final Pattern IN_LOCATION = Pattern.compile(
            "(?i)(?:\\blocation\\s*+['\"]"
                    + "|^[ \\t]*+tunnel\\s++\\w++\\s++(?:\\S++\\s++)??['\"]?"
                    + "|@\\s*+wait_for\\s*+=\\s*+file\\s*+:\\s*+['\"]?)" + KEYS,
            Pattern.MULTILINE);

    private AddressKeys() {}

    public static String removedFrom(String location) {
        Matcher found = AT_START.matcher(location);
        return found.find() ? location.substring(0, found.start("keys")) + location.substring(found.end()) : location;
    }

    /** For text that is only shown. */
    public static String blankedIn(String text) {
        return blanked(text, ANYWHERE);
    }

    /** For a script that will run: its other strings are data, and stay as they are. So do all lines and columns. */
    public static String blankedInScript(String script) {
        return blanked(script, IN_LOCATION);
    }

    private static String blanked(String text, Pattern pattern) {
        if (!text.contains("://")) {
            return text;
        }
        StringBuilder blanked = new StringBuilder(text);
        for (Matcher found = pattern.matcher(text); found.find(); ) {
            int start = found.start("keys");
            blanked.replace(start, found.end(), "*:" + "*".repeat(found.end() - start - "*:@".length()) + "@");
        }
        return blanked.toString();
    }
}
