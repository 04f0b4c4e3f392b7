package dev.daybreak.dqc.rule;

import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.Position;
import java.util.Optional;

/**
 * One {@code --@check} line.
 *
 * @param table the table as written before the colon; empty when the line applies to each of the task's outputs
 */
public record Check(Optional<SqlFragment> table, Directive directive, String path, Position position) {

    /**
     * Reads the text after {@code --@check=}. The SQL inside a rule is only delimited here: it may hold variables, so
     * it is parsed once they have values.
     *
     * @param position where {@code text} starts in the file
     * @throws DaybreakException at the first word that does not fit
     */
    public static Check parse(String text, String path, Position position) {
        return new CheckParser(new RuleSource(text, path, position)).check();
    }

    /** The rule to judge; empty unless it is a condition on a metric. */
    public Optional<Rule> rule() {
        return directive instanceof Rule rule ? Optional.of(rule) : Optional.empty();
    }

    /**
     * Whether the verdict depends on what earlier runs of the task published. Any earlier run may serve as the
     * reference, so such a task's instances must run in order.
     */
    public boolean readsHistory() {
        return directive instanceof Directive.Drift
                || rule().filter(Rule::readsHistory).isPresent();
    }
}
