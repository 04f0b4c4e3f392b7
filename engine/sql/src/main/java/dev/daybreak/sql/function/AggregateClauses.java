package dev.daybreak.sql.function;

import java.util.List;
import java.util.Optional;

/**
 * What follows the arguments of an aggregate or window call, already printed. One MaxCompute aggregate may take
 * several of the engine's, and each of those gets the clauses.
 *
 * @param order the keys of WITHIN GROUP
 * @param filter the condition of FILTER
 * @param over what stands between the parentheses of OVER
 */
public record AggregateClauses(boolean distinct, List<Key> order, Optional<String> filter, Optional<String> over) {
    public static final AggregateClauses NONE = new AggregateClauses(false, List.of(), Optional.empty(), Optional.empty());

    public AggregateClauses {
        order = List.copyOf(order);
    }

    /** One sort key. */
    public record Key(String sql, boolean descending, boolean nullsFirst) {}
}
