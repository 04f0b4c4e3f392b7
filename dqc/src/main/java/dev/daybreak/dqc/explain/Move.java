package dev.daybreak.dqc.explain;

import dev.daybreak.dqc.explain.Surroundings.Source;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * The change of a metric between the reference days and today, in a table or in some of its rows. {@link OriginSearch}
 * compares the moves of a table and of its inputs, to tell which input caused the change.
 *
 * @param label what a sentence calls the metric
 * @param within the values that the rows have, by column; none for the whole table
 * @param shareOfTable the change as a share of the whole table's figure, whichever rows it is about
 */
record Move(
        Source source,
        Probe probe,
        String label,
        Map<String, @Nullable String> within,
        Figure now,
        Figure then,
        double shareOfTable) {

    /**
     * The {@link #unlikeness} of a cause in another metric. It is so high that a cause in the same metric always wins.
     */
    private static final double OTHER_METRIC = 100;

    /** A table's rows vary by this share anyway. */
    private static final double USUAL_VARIATION = 0.02;

    double value() {
        return now.value(probe.parts());
    }

    double reference() {
        return then.value(probe.parts());
    }

    double change() {
        return value() - reference();
    }

    Optional<String> column() {
        return probe.columns().size() == 1 ? probe.columns().values().stream().findAny() : Optional.empty();
    }

    String describe() {
        return "%s%s is %s, from %s"
                .formatted(
                        label,
                        within.isEmpty() ? "" : " where " + Sentences.name(within),
                        Sentences.number(value()),
                        Sentences.number(reference()));
    }

    /** Whether both figures are the same as another's, as when a task copies one part of its input. */
    boolean mirrors(Move other) {
        double leeway = USUAL_VARIATION * Math.abs(other.change());
        return Math.abs(value() - other.value()) <= leeway && Math.abs(reference() - other.reference()) <= leeway;
    }

    /**
     * How much this move differs from one that it may have caused: 0 for the same. A feed among several shows the same
     * change, and a table that is filtered or summed shows the same share. Infinite if it cannot be the cause.
     */
    double unlikeness(Move effect) {
        Parts parts = effect.probe.parts();
        if (!probe.parts().equals(parts) && (parts.isRatio() || parts.countsOffenders())) {
            return mayUpsetAJoin(effect) ? OTHER_METRIC : Double.POSITIVE_INFINITY;
        }
        double byChange = change() / effect.change();
        if (reference() == 0 || effect.reference() == 0) {
            // From nothing, any offenders upstream are as good as the same.
            return byChange > 0 && (reference() == 0 || byChange >= 0.5)
                    ? distance(byChange)
                    : Double.POSITIVE_INFINITY;
        }
        double byShare = share() / effect.share();
        double byShareOfTable = within.isEmpty() ? share() / effect.shareOfTable : byShare;
        return DoubleStream.of(byChange <= 2 ? byChange : 0, byShare, byShareOfTable)
                .filter(ratio -> ratio >= 0.5)
                .map(Move::distance)
                .min()
                .orElse(Double.POSITIVE_INFINITY);
    }

    /**
     * Rows that a joined table lacks turn up as NULLs, those that it has twice as duplicates, and both pull a mean
     * about.
     */
    private boolean mayUpsetAJoin(Move effect) {
        double size = effect.probe.parts().countsOffenders()
                ? Math.abs(effect.now.sum() - effect.then.sum()) / effect.now.rows()
                : Math.abs(effect.share());
        return Math.abs(share()) >= Math.max(USUAL_VARIATION, Math.min(size, 1) / 4);
    }

    private double share() {
        return change() / Math.abs(reference());
    }

    private static double distance(double ratio) {
        return Math.min(OTHER_METRIC - 1, Math.abs(Math.log(ratio)));
    }
}
