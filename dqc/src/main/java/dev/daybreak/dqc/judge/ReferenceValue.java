package dev.daybreak.dqc.judge;

import dev.daybreak.dqc.rule.Reference;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collection;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;

/**
 * The value of one reference.
 *
 * @param origin where it came from, to follow the number in a message
 */
record ReferenceValue(BigDecimal value, String origin) {

    /** The cycles that a reference reads: those it names, or else the latest one before them. */
    static <V> Map<Cycle, V> cyclesOf(Reference reference, Cycle today, NavigableMap<Cycle, V> earlier) {
        Cycle first = today.on(reference.firstDate(today.bizdate()));
        if (reference.kind() == Reference.Kind.AVERAGE && earlier.ceilingKey(first) != null) {
            return earlier.tailMap(first, true);
        }
        Map.Entry<Cycle, V> latest =
                reference.kind() == Reference.Kind.PREVIOUS ? earlier.lastEntry() : earlier.floorEntry(first);
        return latest == null ? Map.of() : Map.ofEntries(latest);
    }

    static Optional<ReferenceValue> of(Reference reference, Cycle today, NavigableMap<Cycle, BigDecimal> earlier) {
        Map<Cycle, BigDecimal> values = cyclesOf(reference, today, earlier);
        String label = " (" + reference.label() + ")";
        if (values.size() > 1) {
            return Optional.of(new ReferenceValue(mean(values.values()), "over " + values.size() + " days" + label));
        }
        return values.entrySet().stream()
                .findFirst()
                .map(entry -> new ReferenceValue(entry.getValue(), "on " + entry.getKey() + label));
    }

    private static BigDecimal mean(Collection<BigDecimal> values) {
        return values.stream()
                .reduce(BigDecimal.ZERO, BigDecimal::add)
                .divide(BigDecimal.valueOf(values.size()), MathContext.DECIMAL64);
    }
}
