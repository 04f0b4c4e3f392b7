package dev.daybreak.engine.duckdb.callback;

import com.google.common.cache.CacheBuilder;
import dev.daybreak.sql.function.Regex;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Callbacks on strings. A bad argument is an {@link IllegalArgumentException} that names it. */
final class TextCallbacks {
    private static final int CACHED_PATTERNS = 1_000;

    /** For each letter: its digit; 0 for a vowel, which separates equal digits; - for H and W, which do not. */
    private static final String SOUNDEX_CODES = "0123012-02245501262301-202";

    private static final int SOUNDEX_LENGTH = 4;

    private record Source(String pattern, boolean java) {}

    private static final Map<Source, Pattern> PATTERNS = CacheBuilder.newBuilder()
            .maximumSize(CACHED_PATTERNS)
            .<Source, Pattern>build()
            .asMap();

    private TextCallbacks() {}

    static String replace(String text, String pattern, boolean javaSyntax, String replacement) {
        try {
            return PATTERNS.computeIfAbsent(
                            new Source(pattern, javaSyntax),
                            source -> Pattern.compile(javaSyntax ? pattern : Regex.toJava(pattern)))
                    .matcher(text)
                    .replaceAll(replacement);
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(
                    "'" + pattern + "' is not a regular expression: " + e.getDescription(), e);
        } catch (StackOverflowError e) {
            throw new IllegalArgumentException(
                    "'" + pattern + "' repeats a group too often in a text of " + text.length() + " characters", e);
        }
    }

    /** A string that does not start with a letter stays as it is. */
    static String soundex(String text) {
        String letters = text.toUpperCase(Locale.ROOT);
        if (letters.isEmpty() || !isLetter(letters.charAt(0))) {
            return text;
        }
        StringBuilder code = new StringBuilder().append(letters.charAt(0));
        char previous = soundOf(letters.charAt(0));
        for (int i = 1; i < letters.length(); i++) {
            char sound = soundOf(letters.charAt(i));
            if (sound != '-') {
                code.append(sound == '0' || sound == previous ? "" : String.valueOf(sound));
                previous = sound;
            }
        }
        return code.append("0".repeat(SOUNDEX_LENGTH)).substring(0, SOUNDEX_LENGTH);
    }

    static String urlEncode(String text, String charset) {
        return URLEncoder.encode(text, ByteCallbacks.charset(charset));
    }

    static String urlDecode(String text, String charset) {
        return URLDecoder.decode(text, ByteCallbacks.charset(charset));
    }

    private static char soundOf(char letter) {
        return isLetter(letter) ? SOUNDEX_CODES.charAt(letter - 'A') : '0';
    }

    private static boolean isLetter(char letter) {
        return letter >= 'A' && letter <= 'Z';
    }
}
