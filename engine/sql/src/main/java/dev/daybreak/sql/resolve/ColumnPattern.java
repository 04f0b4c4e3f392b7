package dev.daybreak.sql.resolve;

import dev.daybreak.sql.problem.Effort;
import dev.daybreak.sql.problem.MeteredText;
import java.util.regex.Pattern;

/**
 * A regular expression that selects columns by name. Matching can backtrack for years and cannot be interrupted, so it
 * spends {@link Effort} on each character that it reads.
 */
final class ColumnPattern {
    /** Trying one way through a pattern takes far less time than a step of effort stands for. */
    private static final int WAYS_IN_A_STEP = 256;

    private final Pattern pattern;
    private final int stepsForARead;

    /** @throws java.util.regex.PatternSyntaxException if the text is no regular expression */
    ColumnPattern(String text) {
        pattern = Pattern.compile(text);
        stepsForARead = (int) Math.ceil(mostWaysBetweenReads(text) / WAYS_IN_A_STEP);
    }

    boolean matches(String name) {
        Effort.spend(stepsForARead);
        return pattern.matcher(new MeteredText(name, () -> Effort.spend(stepsForARead)))
                .matches();
    }

    /**
     * A pattern such as {@code (|)(|)(|)} also branches without reading. Each quantifier can double its ways, and
     * alternatives multiply them most when they are spread evenly over the groups.
     */
    private static double mostWaysBetweenReads(String text) {
        double groups = count(text, "(") + 1;
        return Math.pow(count(text, "|") / groups + 1, groups) * Math.pow(2, count(text, "?*+{"));
    }

    private static double count(String text, String signs) {
        return (double) text.chars().filter(sign -> signs.indexOf(sign) >= 0).count();
    }
}
