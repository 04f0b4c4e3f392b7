package dev.daybreak.sql.declare;

import dev.daybreak.sql.problem.Problem;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The advice at the end of a {@link DriftCode#SCHEMA_DRIFT} message: the statements that would make a table match its
 * declaration. A failure is stored only as its code and its message, so this class both writes the advice into the
 * message and parses it out again.
 *
 * @param effect what the statements do, in words that follow "to"
 */
public record DriftAdvice(String effect, String script) {
    /** How the user starts Daybreak. The launchers set it, so that a suggestion works from a checkout too. */
    private static final String PROGRAM = System.getProperty("daybreak.program", "daybreak");

    private static final String QUOTE = "'\\''";
    private static final Pattern ENDING =
            Pattern.compile("; to ([^:;]+): [^']* sql '((?:" + Pattern.quote(QUOTE) + "|[^']++)*+)'$");

    /** Empty for any other kind of problem, whatever its message says. */
    public static Optional<DriftAdvice> in(Problem problem) {
        Matcher ending = ENDING.matcher(problem.message());
        return problem.code().name().equals(DriftCode.SCHEMA_DRIFT.name()) && ending.find()
                ? Optional.of(new DriftAdvice(ending.group(1), ending.group(2).replace(QUOTE, "'")))
                : Optional.empty();
    }

    /** With a command that can be pasted into a shell. */
    String asEnding() {
        return "; to " + effect + ": " + PROGRAM + " sql '" + script.replace("'", QUOTE) + "'";
    }
}
