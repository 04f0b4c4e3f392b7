package dev.daybreak.sql.function;

import java.util.Collection;
import java.util.List;

/**
 * An expression as text in an engine's SQL, with whether that text may safely be repeated. A template often needs an
 * argument several times, but two copies of {@code rand()} would give two values. The answer is carried along from the
 * plan, because searching the text for it would be unreliable.
 */
public record Printed(String sql, Copying copying) {
    /** Beyond this length, copies would make the SQL of nested calls grow exponentially. */
    private static final int LONGEST_COPIED = 80;

    /** Whether an expression may be written out more than once. */
    public enum Copying {
        /**
         * A literal. It stays in place however long it is, since engines treat a constant pattern or format specially.
         */
        ALWAYS,
        /** It gives the same value each time, at no cost. */
        IF_SHORT,
        /** The same, but it has to be computed, and in a lambda that would happen again for each element. */
        IF_SHORT_AND_OUTSIDE_LAMBDAS,
        /** It holds a random value, a user's function or a subquery, so each copy would be computed anew. */
        NEVER
    }

    /** Something that gives the same value each time, such as a column or a lambda's parameter. */
    public static Printed stable(String sql) {
        return new Printed(sql, Copying.IF_SHORT);
    }

    static Printed literal(String sql) {
        return new Printed(sql, Copying.ALWAYS);
    }

    /** An expression that was built from these parts. */
    static Printed from(Collection<Printed> parts, String sql) {
        boolean once = parts.stream().anyMatch(part -> part.copying == Copying.NEVER);
        return new Printed(sql, once ? Copying.NEVER : Copying.IF_SHORT_AND_OUTSIDE_LAMBDAS);
    }

    static List<String> texts(List<Printed> expressions) {
        return expressions.stream().map(Printed::sql).toList();
    }

    boolean mayBeCopied(boolean intoLambda) {
        return switch (copying) {
            case ALWAYS -> true;
            case IF_SHORT -> sql.length() <= LONGEST_COPIED;
            case IF_SHORT_AND_OUTSIDE_LAMBDAS -> !intoLambda && sql.length() <= LONGEST_COPIED;
            case NEVER -> false;
        };
    }
}
