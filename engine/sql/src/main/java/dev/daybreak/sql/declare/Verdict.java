package dev.daybreak.sql.declare;

import dev.daybreak.sql.problem.Problem;
import java.util.Optional;

/**
 * The decision on a CREATE statement whose table or view already exists.
 *
 * @param next the new definition, or empty if it stays as it is. After a refusal, the definition that the remedy would
 *     give.
 * @param remembered what to remember unless it is refused; equal to the old if nothing has been learned
 * @param problem a refusal, or a warning about a difference that is left as it is
 */
public record Verdict(Optional<Shape> next, Remembered remembered, Optional<Problem> problem) {
    public Optional<Problem> refusal() {
        return problem.filter(Problem::isError);
    }
}
