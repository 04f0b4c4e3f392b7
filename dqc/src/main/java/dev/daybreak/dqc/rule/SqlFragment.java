package dev.daybreak.dqc.rule;

import dev.daybreak.sql.problem.Position;

/**
 * SQL inside a rule, with its variables not yet bound.
 *
 * @param canonical the same text whatever the spacing and the letter case outside strings
 * @param query where a query stands in it, if anywhere
 */
public record SqlFragment(String text, String canonical, QueryPlace query, String path, Position position) {
    /** Where the first query in parentheses stands. */
    public enum QueryPlace {
        NOWHERE,
        AT_START,
        INSIDE
    }

    boolean hasQuery() {
        return query != QueryPlace.NOWHERE;
    }

    boolean opensWithQuery() {
        return query == QueryPlace.AT_START;
    }
}
