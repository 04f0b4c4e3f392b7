package dev.daybreak.dqc.judge;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where the change that broke a rule lies. It is for people, and has no part in any verdict.
 *
 * @param where a sentence without a full stop; empty if nothing can be said
 * @param segments largest share first; none if the change is spread evenly
 * @param origin the table furthest upstream that shows the change
 */
public record Explanation(
        String where, List<Segment> segments, @Nullable Origin origin) {
    public static final Explanation NONE = new Explanation("", List.of(), null);

    public Explanation {
        segments = List.copyOf(segments);
    }

    /**
     * The rows that have these values, by column.
     *
     * @param value the metric over them; null if it has none there
     * @param share of the whole change, which exceeds 1 where the other rows moved the other way
     */
    public record Segment(
            Map<String, @Nullable String> segment,
            @Nullable BigDecimal value,
            @Nullable BigDecimal reference,
            double share) {}

    /**
     * @param task null for a table that no task writes
     * @param column null if it is the number of rows that has changed
     * @param finding what the table shows, as a sentence without a full stop
     */
    public record Origin(
            @Nullable String task, String table, @Nullable String column, String finding) {}

    /** The sentences that there are, for people. */
    public List<String> sentences() {
        return Stream.of(where, origin == null ? "" : origin.finding())
                .filter(sentence -> !sentence.isEmpty())
                .toList();
    }
}
