package dev.daybreak.sql.problem;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The place in a script of a conversion or call that can fail at run time. The generated SQL starts its error message
 * with this place, as in {@code [at 3:14]}, so that {@link #badValue} can point the engine's error at the user's line.
 *
 * <p>All sites are equal, so that an expression in a select list still equals the same one in GROUP BY.
 */
public record FailureSite(Position position) {
    public static final FailureSite UNKNOWN = new FailureSite(Position.NONE);
    private static final Pattern MARK = Pattern.compile("\\[at (\\d{1,9}):(\\d{1,9})] ?");

    /** The error for a bad value that an engine reports, placed where its message says. */
    public static DaybreakException badValue(String message, Throwable cause) {
        Matcher mark = MARK.matcher(message);
        if (!mark.lookingAt()) {
            return new DaybreakException(ErrorCode.BAD_VALUE, message, cause);
        }
        Position position = new Position(Integer.parseInt(mark.group(1)), Integer.parseInt(mark.group(2)));
        return new DaybreakException(
                Problem.error("", position, ErrorCode.BAD_VALUE, message.substring(mark.end())), cause);
    }

    /** What a message starts with; empty if the place is unknown. */
    public String mark() {
        return position.isKnown() ? "[at " + position.line() + ":" + position.column() + "] " : "";
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FailureSite;
    }

    @Override
    public int hashCode() {
        return 0;
    }
}
