package dev.daybreak.dqc.drift;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.daybreak.dqc.shape.ColumnShape;
import dev.daybreak.sql.problem.Suggestions;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Makes the {@link Signal} for values that look like a misspelling of a much more common one, such as {@code Singapre}
 * beside {@code Singapore}. They are suspect even in a column where new values are normal.
 */
final class Misspellings {
    /** Short codes, and any with digits, are one slip apart by nature. */
    private static final int SHORTEST_WORD = 5;

    /** The usual value has had this many times the rows of its misspelling. */
    private static final int RARER = 7;

    private final Multiset<String> pastRows = HashMultiset.create();
    private final Map<String, Boolean> verdicts = new HashMap<>();

    private Misspellings(ColumnDays column) {
        column.past().forEach(shape -> shape.common().forEach(pastRows::add));
    }

    static Stream<Signal> of(ColumnDays column) {
        ColumnShape today = column.today();
        if (!today.isText() || today.common().isEmpty()) {
            return Stream.empty();
        }
        var slips = new Misspellings(column);
        return slips.rowsIn(today) == 0
                ? Stream.empty()
                : Stream.of(column.share(
                        Signal.Kind.STRAY,
                        "is a usual value in another spelling",
                        slips::rowsIn,
                        value -> today.common().containsKey(value.text()) && slips.contains(value.text())));
    }

    private int rowsIn(ColumnShape shape) {
        return shape.common().entrySet().stream()
                .filter(value -> Categories.isFrequent(value.getValue(), shape) && contains(value.getKey()))
                .mapToInt(Map.Entry::getValue)
                .sum();
    }

    private boolean contains(String text) {
        return verdicts.computeIfAbsent(text, this::isSlip);
    }

    private boolean isSlip(String text) {
        String core = text.strip();
        boolean isWord = core.length() >= SHORTEST_WORD && core.chars().noneMatch(Character::isDigit);
        int leastRows = RARER * pastRows.count(text);
        return pastRows.elementSet().stream()
                .filter(known -> pastRows.count(known) > leastRows)
                .map(String::strip)
                .filter(known -> Math.abs(known.length() - core.length()) <= 1)
                .anyMatch(known -> known.equalsIgnoreCase(core) || (isWord && Suggestions.slips(core, known) <= 1));
    }
}
