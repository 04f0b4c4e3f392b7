package dev.daybreak.dqc.drift;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Suppliers;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Streams;
import com.google.common.math.Quantiles;
import dev.daybreak.dqc.shape.ColumnSample;
import dev.daybreak.dqc.shape.Value;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Looks for drift in one column. It chooses the {@link Signal signals} that suit the column, has the {@link Bar} judge
 * each, and describes the most telling surprises in one {@link Change}.
 */
final class ColumnDrift implements Bar.Temper {
    private static final int EXAMPLES = 3;
    private static final int MOST_TOLD = 2;
    private static final int UNREST_PERCENTILE = 75;

    /** A value that was common on more past days than this is a familiar one, and not the trace of an incident. */
    private static final int DAYS_OF_AN_INCIDENT = 3;

    /** A rise can be shown by examples, so it is told before a fall of the same kind. */
    private static final Comparator<Surprise> MOST_TELLING = Comparator.comparing(
                    (Surprise surprise) -> surprise.signal().kind())
            .thenComparing(surprise -> !surprise.isRise());

    private final ColumnDays column;
    private final Bar bar;
    private final List<Signal> signals;
    private final Supplier<Double> unrest = Suppliers.memoize(this::measureUnrest);

    ColumnDrift(ColumnDays column, Bar bar) {
        this.column = column;
        this.bar = bar;
        this.signals = signalsOf(column);
    }

    /** Empty if the column is as usual, going by signals of the kinds that are wanted. */
    Optional<Change> change(Predicate<Signal.Kind> wanted) {
        List<Surprise> surprises = signals.stream()
                .filter(signal -> wanted.test(signal.kind()))
                .flatMap(signal -> bar.judge(signal, this).stream())
                .sorted(MOST_TELLING)
                .toList();
        if (surprises.isEmpty()) {
            return Optional.empty();
        }
        String name = column.today().name();
        Map<Signal.Kind, Surprise> byKind = new EnumMap<>(Signal.Kind.class);
        surprises.forEach(surprise -> byKind.putIfAbsent(surprise.signal().kind(), surprise));
        String message = byKind.values().stream()
                .map(surprise -> surprise.describe() + examples(surprise))
                .distinct()
                .limit(MOST_TOLD)
                .collect(joining("; it ", name + " ", ""));
        return Optional.of(Change.of(name, surprises, message));
    }

    @Override
    public double unrest() {
        return unrest.get();
    }

    @Override
    public double familiarShare(Predicate<Value> values) {
        Multiset<String> days = HashMultiset.create();
        column.past().forEach(shape -> days.addAll(shape.common().keySet()));
        int rows = column.sample().values().stream()
                .filter(counted -> values.test(counted.value())
                        && days.count(counted.value().text()) > DAYS_OF_AN_INCIDENT)
                .mapToInt(ColumnSample.Counted::rows)
                .sum();
        return (double) rows / column.today().filled();
    }

    private String examples(Surprise surprise) {
        List<Value> examples =
                surprise.isRise() ? column.sample().examples(surprise.signal().shows(), EXAMPLES) : List.of();
        return examples.isEmpty()
                ? ""
                : examples.stream().map(Words::example).collect(joining(", ", " (such as ", ")"));
    }

    private double measureUnrest() {
        List<Double> noises = signals.stream()
                .filter(signal -> signal.kind() == Signal.Kind.MIX)
                .flatMap(signal -> new Track(Gauge.SHARE, bar.peers(), signal.readings()).noise().stream())
                .toList();
        return noises.isEmpty()
                ? 1
                : Math.max(1, Quantiles.percentiles().index(UNREST_PERCENTILE).compute(noises));
    }

    private static List<Signal> signalsOf(ColumnDays column) {
        Optional<Signal> datePart = DatePart.of(column);
        if (datePart.isPresent()) {
            return Streams.concat(FormSignals.ofPresence(column), FormSignals.ofHandling(column), datePart.stream())
                    .toList();
        }
        var numbers = new SpreadSignals(column, SpreadSignals.Measure.NUMBER);
        return Streams.concat(
                        FormSignals.ofPresence(column),
                        FormSignals.ofCopies(column),
                        FormSignals.ofHandling(column),
                        FormSignals.ofSpelling(column),
                        numbers.isNarrow() ? Stream.empty() : FormSignals.ofRoundness(column),
                        Misspellings.of(column),
                        Categories.ofStaleness(column, numbers),
                        Categories.ofNovelty(column),
                        Categories.ofVariety(column),
                        numbers.isMoving() ? Stream.empty() : Categories.ofValues(column),
                        numbers.signals(),
                        new SpreadSignals(column, SpreadSignals.Measure.AGE).signals(),
                        new SpreadSignals(column, SpreadSignals.Measure.LENGTH).signals())
                .toList();
    }
}
