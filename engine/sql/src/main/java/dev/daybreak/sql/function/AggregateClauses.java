package dev.daybreak.sql.function;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What follows the arguments of an aggregate or window call, already printed. One MaxCompute aggregate may take
 * several of the engine's, and each of those gets the clauses.
 *
 * @param order the keys of WITHIN GROUP
 * @param filter the condition of FILTER
 */
public record AggregateClauses(boolean distinct, List<Key> order, Optional<Printed> filter, Optional<Window> over) {
    public static final AggregateClauses NONE =
            new AggregateClauses(false, List.of(), Optional.empty(), Optional.empty());

    public AggregateClauses {
        order = List.copyOf(order);
    }

    /** One sort key. */
    public record Key(Printed value, boolean descending, boolean nullsFirst) {}

    /** The three clauses of OVER, each with its keywords, or empty where the window lacks it. */
    public record Window(String partition, String order, String frame) {
        Window wholePartition() {
            return new Window(partition, "", "");
        }

        String sql() {
            return String.join(
                    " ",
                    Stream.of(partition, order, frame)
                            .filter(clause -> !clause.isEmpty())
                            .toList());
        }
    }

    /** The expressions that are computed with the call. A window's keys are not, as the resolver puts them beneath. */
    Stream<Printed> expressions() {
        return Stream.concat(order.stream().map(Key::value), filter.stream());
    }
}
