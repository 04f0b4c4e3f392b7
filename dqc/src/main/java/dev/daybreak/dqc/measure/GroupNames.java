package dev.daybreak.dqc.measure;

import static java.util.stream.Collectors.joining;

import dev.daybreak.dqc.rule.Series;
import dev.daybreak.dqc.scan.CellValues;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Names groups as partitions are named: {@code venture=SG/channel=app}. */
public final class GroupNames {

    private GroupNames() {}

    /** The name of the group whose values open the row. Different groups get different names. */
    public static String of(Series series, List<@Nullable Object> row) {
        return IntStream.range(0, series.groupBy().size())
                .mapToObj(i -> series.groupBy().get(i).canonical() + "=" + spell(row.get(i)))
                .collect(joining("/"));
    }

    private static String spell(@Nullable Object value) {
        String text = CellValues.text(value);
        boolean ambiguous = value != null && (text.equals("NULL") || text.contains("=") || text.startsWith("'"));
        return ambiguous ? "'" + text.replace("'", "''") + "'" : text;
    }
}
