package dev.daybreak.dqc.judge;

import static java.util.stream.Collectors.toMap;

import dev.daybreak.dqc.calendar.Holidays;
import dev.daybreak.dqc.rule.Reference;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collection;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;

/**
 * The earlier value, or the mean of several, that a change rule's {@link Reference} stands for on a given day.
 *
 * @param origin where it came from, to follow the number in a message
 */
record ReferenceValue(BigDecimal value, String origin) {

    /** The cycles that a reference reads: those it names, or else the latest one before them. */
    static <V> Map<Cycle, V> cyclesOf(
            Reference reference, Cycle today, Holidays holidays, NavigableMap<Cycle, V> earlier) {
        Cycle first = today.on(reference.firstDate(today.bizdate(), holidays));
        if (reference.kind() == Reference.Kind.PREVIOUS_WORKDAY) {
            // A day off is no stand-in for a workday that is missing.
            return earlier.headMap(first, true).descendingMap().entrySet().stream()
                    .filter(entry -> holidays.isWorkday(entry.getKey().bizdate()))
                    .limit(1)
                    .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
        }
        if (reference.kind() == Reference.Kind.AVERAGE && earlier.ceilingKey(first) != null) {
            return earlier.tailMap(first, true);
        }
        Map.Entry<Cycle, V> latest =
                reference.kind() == Reference.Kind.PREVIOUS ? earlier.lastEntry() : earlier.floorEntry(first);
        return latest == null ? Map.of() : Map.ofEntries(latest);
    }

    static Optional<ReferenceValue> of(
            Reference reference, Cycle today, Holidays holidays, NavigableMap<Cycle, BigDecimal> earlier) {
        Map<Cycle, BigDecimal> values = cyclesOf(reference, today, holidays, earlier);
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
