package dev.daybreak.dqc.explain;

import com.google.common.collect.Sets;
import com.google.common.math.BigIntegerMath;
import com.google.common.math.Stats;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/**
 * The few values of one column whose rows account for most of a metric's change, such as {@code SG} when only that
 * venture lost rows. They are chosen from a {@link Shift} alone, without any query.
 *
 * @param segments largest share first
 * @param fit near 1 if the suspects are a small part of the table and account for the whole change, no more and no less
 */
record Suspects<S>(Shift<S> shift, List<S> segments, double fit) {
    private static final int MOST_SEGMENTS = 30;

    /** Lowers the fit of a longer list of suspects, so that the shorter wins if both fit about as well. */
    private static final double COST_OF_A_SEGMENT = 0.1;

    /** In standard errors. Some segments always move by chance, so beside the first, each must be this sure. */
    private static final double SURE = 2.5;

    /** The other rows may have moved at this part of the speed of the whole. */
    private static final double MOST_OF_THE_REST = 0.7;

    /** To name nearly all rows says nothing. */
    private static final double MOST_WEIGHT = 0.95;

    /** Beyond this, rows have mostly changed places between segments, as they do when a month ends. */
    private static final double MOST_SHARE = 2;

    /**
     * How many times more tries chance is allowed than the values of one column give it, since there are other columns.
     */
    private static final double TRIES = 12;

    /** The other segments count as so many days when the suspects' own days are weighed. */
    private static final int BORROWED_DAYS = 4;

    /** The other rows count as unmoved if they changed by at most this share of what an even move would give them. */
    private static final double UNMOVED = 0.15;

    /**
     * Rows that are copied from day to day move far less than independent ones, but never count as not moving at all.
     */
    private static final double LEAST_DISPERSION = 0.001;

    /** Empty unless the other rows have moved clearly less than the whole. */
    static <S> Optional<Suspects<S>> in(Shift<S> shift) {
        Shift.Part all = shift.whole();
        double whole = all.change();
        if (whole == 0 || !Double.isFinite(whole)) {
            return Optional.empty();
        }
        ToDoubleFunction<S> share = segment -> shift.of(List.of(segment)).change() / whole;
        List<S> byExcess = shift.segments().stream()
                .filter(segment -> share.applyAsDouble(segment)
                        > shift.of(List.of(segment)).weight())
                .sorted(Comparator.comparingDouble(
                        segment -> shift.of(List.of(segment)).weight() - share.applyAsDouble(segment)))
                .toList();
        List<S> ranked = byExcess.stream()
                .filter(segment -> segment.equals(byExcess.get(0))
                        || Math.abs(Shift.deviation(shift.of(List.of(segment)), all)) >= SURE)
                .limit(MOST_SEGMENTS)
                .toList();
        List<Suspects<S>> accounts = new ArrayList<>();
        for (int count = 1; count <= ranked.size(); count++) {
            Shift.Part part = shift.of(ranked.subList(0, count));
            double carried = part.change() / whole;
            if (part.weight() <= MOST_WEIGHT
                    && 1 - carried <= MOST_OF_THE_REST * (1 - part.weight())
                    && carried <= MOST_SHARE) {
                accounts.add(new Suspects<>(
                        shift,
                        ranked.subList(0, count).stream()
                                .sorted(Comparator.comparingDouble(share).reversed())
                                .toList(),
                        1 - Math.abs(1 - carried) - part.weight() - COST_OF_A_SEGMENT * Math.sqrt(count)));
            }
        }
        return accounts.stream().max(Comparator.comparingDouble(Suspects::fit));
    }

    /** The share of an even move that would have fallen to the suspects. */
    double weight() {
        return shift.of(segments).weight();
    }

    double shareOf(S segment) {
        return shift.of(List.of(segment)).change() / shift.whole().change();
    }

    /**
     * Whether chance is ruled out. Real rows come in clumps, so chance is measured, in two ways, of which the larger
     * counts: by how unevenly the other segments have moved today, and by how the suspects have moved on other days.
     *
     * @param otherDays the moves from the same reference to ordinary days
     */
    boolean standOut(List<Shift<S>> otherDays) {
        Set<S> others = Sets.difference(shift.segments(), Set.copyOf(segments));
        Shift.Part rest = shift.of(others);
        double[] ofOthers = others.stream()
                .filter(segment -> others.size() > 2)
                .mapToDouble(segment -> Shift.deviation(shift.of(List.of(segment)), rest))
                .toArray();
        double[] onOtherDays = otherDays.stream()
                .mapToDouble(day -> Shift.deviation(day.of(segments), day.whole()))
                .filter(Double::isFinite)
                .toArray();
        // All the other days are held against one reference, whose own luck moves them alike and so counts for nothing.
        double usual = onOtherDays.length < 2 ? 0 : Stats.meanOf(onOtherDays);
        double overDays = onOtherDays.length < 2
                ? meanSquare(onOtherDays)
                : 2 * Stats.of(onOtherDays).sampleVariance();
        int evidence = Math.max(0, ofOthers.length - 1) + Math.max(0, onOtherDays.length - 1);
        int borrowed = ofOthers.length == 0 ? 0 : BORROWED_DAYS;
        double own = (onOtherDays.length * overDays + borrowed * meanSquare(ofOthers))
                / Math.max(1, onOtherDays.length + borrowed);
        double dispersion = Math.max(LEAST_DISPERSION, Math.max(meanSquare(ofOthers), own));
        double chance =
                evidence < 2 ? Math.max(1, Math.sqrt(dispersion)) : Math.sqrt(dispersion) * (1 + 2.0 / evidence);
        double today = Shift.deviation(shift.of(segments), shift.whole());
        // Chance seldom leaves all other rows just as they were, so that counts as evidence too.
        boolean restIsUnmoved = Math.abs(rest.change())
                <= UNMOVED * rest.weight() * Math.abs(shift.whole().change());
        return Math.min(Math.abs(today), Math.abs(today - usual))
                >= bestOfChance() * chance * (restIsUnmoved ? 0.75 : 1);
    }

    /** In standard errors, about the most that chance gives to any choice of so many of the segments. */
    private double bestOfChance() {
        double choices = BigIntegerMath.binomial(shift.segments().size(), segments.size())
                .doubleValue();
        return Math.sqrt(2 * Math.log(TRIES * choices));
    }

    private static double meanSquare(double[] deviations) {
        return Arrays.stream(deviations)
                .map(deviation -> deviation * deviation)
                .average()
                .orElse(0);
    }
}
