package dev.daybreak.engine.duckdb.callback;

import com.google.common.cache.CacheBuilder;
import dev.daybreak.sql.problem.MeteredText;
import dev.daybreak.sql.regex.Flavour;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Replaces the matches of a script's pattern. A bad argument is an {@link IllegalArgumentException} that names it. */
final class RegexCallbacks {
    private static final int CACHED_PATTERNS = 1_000;

    private record Source(String pattern, Flavour flavour) {}

    private static final Map<Source, Pattern> PATTERNS = CacheBuilder.newBuilder()
            .maximumSize(CACHED_PATTERNS)
            .<Source, Pattern>build()
            .asMap();

    private RegexCallbacks() {}

    /** @param replacement in Java's syntax */
    static String replace(CharSequence text, String pattern, String flavour, String replacement) {
        try {
            return PATTERNS.computeIfAbsent(
                            new Source(pattern, Flavour.valueOf(flavour)),
                            source -> Pattern.compile(source.flavour().toJava(pattern)))
                    .matcher(text)
                    .replaceAll(replacement);
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(
                    "'" + pattern + "' is not a regular expression: " + e.getDescription(), e);
        } catch (IndexOutOfBoundsException e) {
            throw new IllegalArgumentException("'" + pattern + "' has too few groups: " + e.getMessage(), e);
        } catch (StackOverflowError e) {
            throw new IllegalArgumentException(
                    "'" + pattern + "' repeats a group too often in a text of " + text.length() + " characters", e);
        }
    }

    /** The same, but it fails where backtracking would take time out of proportion to the text. */
    static String replaceBriefly(String text, String pattern, String flavour, String replacement) {
        return replace(new MeteredText(text, new Ration(text.length(), pattern)::spend), pattern, flavour, replacement);
    }

    /** How many more characters a pattern may read. */
    private static final class Ration {
        private static final long READS_OF_EACH_CHARACTER = 10_000;

        private final int length;
        private final String pattern;
        private long readsLeft;

        Ration(int length, String pattern) {
            this.length = length;
            this.pattern = pattern;
            this.readsLeft = READS_OF_EACH_CHARACTER * length;
        }

        void spend() {
            if (--readsLeft < 0) {
                throw new IllegalArgumentException(
                        "'" + pattern + "' backtracks too much in a text of " + length + " characters");
            }
        }
    }
}
