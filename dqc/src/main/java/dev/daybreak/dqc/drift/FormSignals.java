package dev.daybreak.dqc.drift;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import dev.daybreak.dqc.drift.Signal.Kind;
import dev.daybreak.dqc.shape.ColumnShape;
import dev.daybreak.dqc.shape.Trait;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * Makes the {@link Signal signals} that follow whether a column is filled and how its values are written, such as the
 * share that is NULL, is padded with spaces, or equals a neighbouring column.
 */
final class FormSignals {
    private static final Set<Trait> OF_NOTHING =
            EnumSet.of(Trait.BLANK, Trait.PLACEHOLDER, Trait.NOT_FINITE, Trait.GARBLED);
    private static final Set<Trait> OF_HANDLING = EnumSet.range(Trait.PADDED, Trait.MIXED_CASE);
    private static final Set<Trait> OF_ROUNDNESS = EnumSet.range(Trait.TENS, Trait.THOUSANDS);
    private static final Set<Trait> OF_SPELLING =
            Sets.difference(EnumSet.range(Trait.WITH_DIGITS, Trait.MIDNIGHT), Sets.union(OF_NOTHING, OF_ROUNDNESS));

    /** Fewer round numbers than this come by chance, as when prices are multiplied by a round rate. */
    private static final double LEAST_ROUND = 0.07;

    private FormSignals() {}

    static Stream<Signal> ofPresence(ColumnDays column) {
        List<Signal> signals = new ArrayList<>();
        signals.add(ofAllRows(column, Trait.NULL, shape -> shape.count(Trait.NULL)));
        // Where NULLs usually stand alone, their share would only tell of other columns' faults.
        if (column.past().stream()
                        .filter(shape -> shape.count(Trait.NULL_ALONE) > 0)
                        .count()
                <= column.past().size() / 2) {
            signals.add(ofAllRows(column, Trait.NULL_ALONE, shape -> shape.count(Trait.NULL_ALONE)));
        }
        // However much the share of NULLs moves, for a column that is mostly filled to be empty is another matter.
        if (column.today().filled() == 0
                && column.past().stream()
                                .filter(shape -> shape.filled() > shape.rows() / 2)
                                .count()
                        > column.days().size() / 2) {
            signals.add(column.signal(
                    Kind.PRESENCE,
                    "is " + Trait.NULL.phrase(),
                    shape -> new Reading(shape.filled() == 0 ? 1 : 0, shape.rows()).weighing(Bar.FEW_ROWS),
                    value -> false));
        }
        return Stream.concat(
                signals.stream(), occurring(column, OF_NOTHING).map(trait -> of(column, Kind.PRESENCE, trait)));
    }

    /** Two columns with one value a day, such as a weekday and a week's number, are equal now and then by chance. */
    static Stream<Signal> ofCopies(ColumnDays column) {
        if (column.last(ColumnDays.WEEK).stream().allMatch(shape -> shape.distinct() == 1)
                && column.today().distinct() == 1) {
            return Stream.empty();
        }
        return column.sample().neighbours().names().entrySet().stream()
                .map(other -> column.share(
                        Kind.COPY, "equals " + other.getValue(), shape -> shape.count(other.getKey()), value -> false));
    }

    static Stream<Signal> ofHandling(ColumnDays column) {
        return occurring(column, OF_HANDLING).map(trait -> of(column, Kind.HANDLING, trait));
    }

    /** Round numbers give away a change of unit among values whose range is too wide to show it. */
    static Stream<Signal> ofRoundness(ColumnDays column) {
        return OF_ROUNDNESS.stream()
                .filter(trait -> column.today().count(trait)
                        >= LEAST_ROUND * column.today().filled())
                .map(trait -> of(column, Kind.FORM, trait));
    }

    static Stream<Signal> ofSpelling(ColumnDays column) {
        Stream<Signal> traits = occurring(column, OF_SPELLING).map(trait -> of(column, Kind.FORM, trait));
        Stream<Signal> patterns = Categories.frequent(column, ColumnShape::patterns).stream()
                .map(pattern -> column.share(
                        Kind.FORM,
                        "has the pattern " + Words.quoted(pattern),
                        shape -> shape.patterns().getOrDefault(pattern, 0),
                        value -> value.isText() && value.pattern().equals(pattern)));
        return Stream.concat(traits, patterns);
    }

    /** Most traits are foreign to a column, and need not be followed. */
    private static Stream<Trait> occurring(ColumnDays column, Set<Trait> traits) {
        List<ColumnShape> week = column.last(ColumnDays.WEEK);
        return traits.stream()
                .filter(trait ->
                        column.today().count(trait) > 0 || Iterables.any(week, shape -> shape.count(trait) > 0));
    }

    private static Signal of(ColumnDays column, Kind kind, Trait trait) {
        return column.share(kind, "is " + trait.phrase(), shape -> shape.count(trait), value -> value.has(trait));
    }

    private static Signal ofAllRows(ColumnDays column, Trait trait, ToIntFunction<ColumnShape> rows) {
        return column.signal(
                Kind.PRESENCE,
                "is " + trait.phrase(),
                shape -> Reading.share(rows.applyAsInt(shape), shape.rows()),
                value -> false);
    }
}
