package dev.daybreak.sql.problem;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The user's input is wrong. It is printed as one line, and retried only if its {@link Code} says so. Any other
 * exception is a fault of the platform.
 */
public final class DaybreakException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Problem problem;

    public DaybreakException(Problem problem, @Nullable Throwable cause) {
        super(problem.toString(), cause);
        this.problem = problem;
    }

    public DaybreakException(Problem problem) {
        this(problem, null);
    }

    public DaybreakException(Code code, Position position, String message) {
        this(Problem.error("", position, code, message));
    }

    public DaybreakException(Code code, String message) {
        this(code, Position.NONE, message);
    }

    public DaybreakException(Code code, String message, Throwable cause) {
        this(Problem.error("", Position.NONE, code, message), cause);
    }

    /** One line about any failure: its message if that is meant for users, and otherwise its type and first line. */
    public static String describe(Throwable failure) {
        if (failure instanceof DaybreakException wrong) {
            return wrong.getMessage();
        }
        if (failure instanceof OutageException outage) {
            return String.valueOf(outage.getMessage());
        }
        return failure.getClass().getSimpleName()
                + Optional.ofNullable(failure.getMessage())
                        .flatMap(message -> message.lines().findFirst())
                        .filter(line -> !line.isEmpty())
                        .map(line -> ": " + line)
                        .orElse("");
    }

    public Problem problem() {
        return problem;
    }

    /** See {@link Problem#locatedAt}. */
    public DaybreakException locatedAt(String path, Position position) {
        return new DaybreakException(problem.locatedAt(path, position), this);
    }

    /** Never null, unlike other exceptions' messages. */
    @Override
    public String getMessage() {
        return problem.toString();
    }
}
