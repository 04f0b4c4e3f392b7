package dev.daybreak.sql.table;

import static java.util.Comparator.comparingInt;

import dev.daybreak.sql.table.PartitionFilter.Alternative;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.RandomAccess;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The alternatives of a {@link PartitionFilter}, as a list that can be searched by partition. One write may name tens of
 * thousands of partitions, and comparing each of them with all the others would take minutes.
 */
final class Alternatives extends AbstractList<Alternative> implements RandomAccess {
    private static final int FEWEST_TO_INDEX = 32;

    /** @param others the alternatives that do not fix the column to one text */
    private record Index(String column, Map<String, Alternatives> byValue, List<Alternative> others) {}

    private final List<Alternative> all;

    // An index pays only for a list that is searched again. Threads that build it at the same time build equal ones.
    private volatile boolean searchedBefore;
    private volatile @Nullable Index index;

    private Alternatives(List<Alternative> all) {
        this.all = List.copyOf(all);
    }

    static Alternatives of(List<Alternative> list) {
        return list instanceof Alternatives already ? already : new Alternatives(list);
    }

    @Override
    public Alternative get(int position) {
        return all.get(position);
    }

    @Override
    public int size() {
        return all.size();
    }

    /**
     * Whether one passes a test. It need not be tried on those that fix a column to another text than the wanted one.
     *
     * @param wanted gives a column's text, if only one will do
     */
    boolean anyMatch(Function<String, Optional<String>> wanted, Predicate<Alternative> test) {
        if (all.size() >= FEWEST_TO_INDEX && searchedBefore) {
            Index lookup = index();
            Optional<String> value = wanted.apply(lookup.column());
            if (value.isPresent() && lookup.byValue().size() > 1) {
                Alternatives fitting = lookup.byValue().get(value.get());
                return (fitting != null && fitting.anyMatch(wanted, test))
                        || lookup.others().stream().anyMatch(test);
            }
        }
        searchedBefore = true;
        return all.stream().anyMatch(test);
    }

    private Index index() {
        Index known = index;
        if (known == null) {
            known = indexBy(mostVariedColumn());
            index = known;
        }
        return known;
    }

    private String mostVariedColumn() {
        Map<String, Set<ValueRange>> ranges = new HashMap<>();
        all.forEach(alternative -> alternative
                .conditions()
                .forEach(condition -> ranges.computeIfAbsent(condition.column(), unused -> new HashSet<>())
                        .add(condition.range())));
        return ranges.entrySet().stream()
                .max(comparingInt(column -> column.getValue().size()))
                .map(Map.Entry::getKey)
                .orElse("");
    }

    private Index indexBy(String column) {
        Map<String, List<Alternative>> grouped = new HashMap<>();
        List<Alternative> others = new ArrayList<>();
        all.forEach(alternative -> alternative
                .textOf(column)
                .map(value -> grouped.computeIfAbsent(value, unused -> new ArrayList<>(1)))
                .orElse(others)
                .add(alternative));
        Map<String, Alternatives> byValue = new HashMap<>();
        grouped.forEach((value, group) -> byValue.put(value, new Alternatives(group)));
        return new Index(column, byValue, others);
    }
}
