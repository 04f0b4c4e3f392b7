package dev.daybreak.sql.declare;

import dev.daybreak.sql.problem.Problem;
import java.util.Optional;

/**
 * What is to be done about a declaration of something that exists.
 *
 * @param next what it is to become, if anything else. After a refusal, what the remedy would make of it.
 * @param remembered what to remember unless it is refused; equal to the old if nothing has been learned
 * @param problem a refusal, or a warning about a difference that is left as it is
 */
public record Verdict(Optional<Shape> next, Remembered remembered, Optional<Problem> problem) {
    public Optional<Problem> refusal() {
        return problem.filter(Problem::isError);
    }
}
