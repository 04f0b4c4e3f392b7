package dev.daybreak.sql.resolve;

import dev.daybreak.sql.syntax.QueryBody;
import java.util.List;

/**
 * Describes the clause in which an expression stands, and so what the expression may use: aggregates, window functions
 * and the select list's aliases.
 *
 * @param name as messages call it
 * @param aliases the select list's names that it may use
 * @param windows the entries of the WINDOW clause
 */
record Clause(
        String name,
        boolean allowsAggregates,
        boolean allowsWindows,
        Aliases aliases,
        List<QueryBody.NamedWindow> windows) {
    /** A clause that sees one row at a time. */
    static Clause perRow(String name) {
        return new Clause(name, false, false, Aliases.NONE, List.of());
    }

    static Clause selectList(List<QueryBody.NamedWindow> windows) {
        return new Clause("the select list", true, true, Aliases.NONE, windows);
    }

    Clause named(String otherName, Aliases visible) {
        return new Clause(otherName, allowsAggregates, allowsWindows, visible, windows);
    }

    Clause insideAggregate(String function) {
        return new Clause("the arguments of " + function, false, false, aliases.afterColumns(), windows);
    }

    Clause insideWindow(String function) {
        return new Clause("the window function " + function, allowsAggregates, false, aliases.afterColumns(), windows);
    }
}
