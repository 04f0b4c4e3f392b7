package dev.daybreak.sql.plan;

import dev.daybreak.sql.problem.Effort;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The two list operations that plan nodes are rebuilt with. */
public final class Lists {
    private Lists() {}

    public static <T, R> List<R> mapped(List<T> items, Function<? super T, R> change) {
        // Every walk of a plan comes here for each node, where setting up a stream would cost more than the work.
        Effort.spend(items.size());
        List<R> changed = new ArrayList<>(items.size());
        for (T item : items) {
            changed.add(change.apply(item));
        }
        return List.copyOf(changed);
    }

    public static <T> List<T> joined(List<T> first, List<T> second) {
        Effort.spend(first.size() + second.size());
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
