package dev.daybreak.sql.syntax;

/**
 * A marker for the IF, ELSE IF or end of a conditional in script mode. A script stays a flat list of statements, with
 * these markers between the branches. An analysis that goes through the list thus sees every branch without knowing of
 * IF, and only a run skips any.
 */
public sealed interface Branching extends Statement {
    @Override
    default <R> R accept(Visitor<R> visitor) {
        return visitor.visit(this);
    }

    /** Starts a branch, which runs if its condition is the first of its IF to be true. */
    sealed interface Branch extends Branching {
        Expression condition();
    }

    record If(Span span, Expression condition) implements Branch {}

    /** A plain ELSE arrives as ELSE IF (TRUE). */
    record ElseIf(Span span, Expression condition) implements Branch {}

    /** Follows the last branch, whether or not the script closes that with END. */
    record EndIf(Span span) implements Branching {}
}
