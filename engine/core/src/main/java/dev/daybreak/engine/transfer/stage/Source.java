package dev.daybreak.engine.transfer.stage;

import dev.daybreak.sql.problem.DaybreakException;
import java.util.Optional;
import java.util.Set;

/**
 * A file or a query's result to be loaded, offered as SQL queries that read it. Numbering the rows is slow, so a load
 * tries the quicker readings first, and uses {@link #numbered} only when they fail, to say where the fault is.
 */
public interface Source {
    /**
     * A query over a source.
     *
     * @param query gives each of the columns to be loaded under its own name, and {@link #REFUSAL}
     * @param typed the columns that have their type already; the others are text
     */
    record Reading(String query, Set<String> typed) {
        /** Why the row must not be loaded, or NULL. */
        public static final String REFUSAL = "\"#refusal\"";

        /** The row's number, in a {@link Source#numbered} reading. */
        public static final String PLACE = "\"#place\"";

        public Reading(String query) {
            this(query, Set.of());
        }
    }

    /** A reading that is faster than {@link #direct}, for values in their plainest spelling. It fails on others. */
    default Optional<Reading> hopeful() {
        return Optional.empty();
    }

    /** It may fail on what {@link #numbered} can read, but never gives other rows. */
    Reading direct();

    Reading numbered();

    /** Whether the rows should be stored in their order. Keeping it costs a large load memory. */
    default boolean hasOrder() {
        return true;
    }

    /** Whether the order is worth keeping only where a result depends on it. */
    default boolean isOrderCostly() {
        return false;
    }

    /** Where the row of that number is, for a message: {@code data/orders.csv, line 12}. */
    String place(String number);

    /** DuckDB's refusal of the numbered reading, in the user's terms. */
    DaybreakException explain(DaybreakException refusal);
}
