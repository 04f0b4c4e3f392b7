package dev.daybreak.project.order;

import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.PartitionFilter.Alternative;
import dev.daybreak.sql.table.PartitionFilter.Condition;
import dev.daybreak.sql.table.ValueRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The smallest box that contains some partition filters. It holds one interval for each column, both as text and as a
 * number, so that one comparison can rule out all the filters at once.
 */
final class Hull {
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");

    private Hull() {}

    /** A small filter that holds every partition of the given ones. */
    static PartitionFilter of(List<PartitionFilter> filters) {
        List<Alternative> all = filters.stream()
                .flatMap(filter -> filter.alternatives().stream())
                .toList();
        if (all.isEmpty()) {
            return PartitionFilter.NONE;
        }
        List<Condition> box = new ArrayList<>();
        for (String column : all.get(0).conditions().stream()
                .map(Condition::column)
                .distinct()
                .toList()) {
            for (boolean numeric : List.of(false, true)) {
                String low = outermost(all, column, numeric, true);
                String high = outermost(all, column, numeric, false);
                box.add(new Condition(column, new ValueRange(low, true, high, true, numeric)));
            }
        }
        return new PartitionFilter(List.of(new Alternative(box)));
    }

    /** Null if some alternative is unbounded on that side. */
    private static @Nullable String outermost(List<Alternative> all, String column, boolean numeric, boolean low) {
        String outermost = null;
        for (Alternative alternative : all) {
            Optional<String> bound = bound(alternative, column, numeric, low);
            if (bound.isEmpty()) {
                return null;
            }
            if (outermost == null || beyond(outermost, numeric, low).mayContain(bound.get())) {
                outermost = bound.get();
            }
        }
        return outermost;
    }

    private static ValueRange beyond(String bound, boolean numeric, boolean low) {
        return low ? ValueRange.below(bound, false, numeric) : ValueRange.above(bound, false, numeric);
    }

    private static Optional<String> bound(Alternative alternative, String column, boolean numeric, boolean low) {
        return alternative.conditions().stream()
                .filter(condition -> condition.column().equals(column))
                .map(Condition::range)
                // One exact text is one exact number too, but a range of texts says nothing about numbers.
                .filter(range -> range.numeric() == numeric
                        || (numeric && range.singleValue().isPresent()))
                .map(range -> low ? range.low() : range.high())
                .filter(Objects::nonNull)
                .filter(value -> !numeric || NUMBER.matcher(value).matches())
                .findFirst();
    }
}
