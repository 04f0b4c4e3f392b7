package dev.daybreak.app.web.table;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.daybreak.app.web.page.Text;
import dev.daybreak.sql.table.Partition;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * The list from which a table's page lets a person choose a partition. It opens like a tree, one key at a time, so that
 * it stays short however many partitions there are. For example, it shows the values of {@code ds} around the chosen
 * one, and beneath the chosen one that day's values of {@code venture}.
 */
public record PartitionList(List<Line> lines) {
    private static final int MOST_OF_A_KEY = 40;
    private static final int SHOWN_BEFORE_CHOSEN = 5;

    /**
     * @param depth 0 for the first key
     * @param leadsTo the partition or the leading keys that choosing the line shows
     * @param rows empty for a line that stands for the values which are left out
     */
    public record Line(String label, int depth, String leadsTo, OptionalLong rows, boolean chosen) {}

    /** @param all the latest first */
    static PartitionList of(List<PartitionSize> all, Partition chosen) {
        return new PartitionList(level(all, chosen, 0));
    }

    private static List<Line> level(List<PartitionSize> partitions, Partition chosen, int depth) {
        Map<Partition, List<PartitionSize>> byPrefix = partitions.stream()
                .filter(size -> size.partition().values().size() > depth)
                .collect(groupingBy(
                        size -> PartitionChoice.leading(size.partition(), depth + 1), LinkedHashMap::new, toList()));
        List<Partition> prefixes = List.copyOf(byPrefix.keySet());
        int opened = prefixes.indexOf(PartitionChoice.leading(chosen, depth + 1));
        int from = Math.max(0, Math.min(opened - SHOWN_BEFORE_CHOSEN, prefixes.size() - MOST_OF_A_KEY));
        int to = Math.min(prefixes.size(), from + MOST_OF_A_KEY);
        List<Line> lines = new ArrayList<>();
        if (from > 0) {
            lines.add(more(from, depth, prefixes.get(Math.max(0, from - MOST_OF_A_KEY + SHOWN_BEFORE_CHOSEN))));
        }
        for (int i = from; i < to; i++) {
            Partition prefix = prefixes.get(i);
            List<PartitionSize> beneath = requireNonNull(byPrefix.get(prefix));
            String lastKey = prefix.values().entrySet().stream()
                    .skip(depth)
                    .map(Object::toString)
                    .collect(joining());
            long rows = beneath.stream().mapToLong(PartitionSize::rows).sum();
            lines.add(new Line(lastKey, depth, prefix.toString(), OptionalLong.of(rows), prefix.equals(chosen)));
            if (i == opened) {
                lines.addAll(level(beneath, chosen, depth + 1));
            }
        }
        if (to < prefixes.size()) {
            lines.add(more(prefixes.size() - to, depth, prefixes.get(to)));
        }
        return lines;
    }

    private static Line more(int count, int depth, Partition next) {
        return new Line(Text.number(count) + " more", depth, next.toString(), OptionalLong.empty(), false);
    }
}
