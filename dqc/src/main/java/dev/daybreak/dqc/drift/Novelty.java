package dev.daybreak.dqc.drift;

import com.google.common.primitives.ImmutableIntArray;
import dev.daybreak.dqc.shape.ColumnShape;
import dev.daybreak.dqc.shape.Sketch;
import dev.daybreak.dqc.shape.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;

/**
 * Works out, for each day, what share of a column's distinct values no earlier day had. The share is an estimate, since
 * only a {@link Sketch} of each day's values is stored.
 */
final class Novelty {
    /** At first nearly every value is new, which says nothing of the column. */
    private static final int DAYS_TO_LEARN = 4;

    /** Hashes are remembered by their last bits. At worst one new value in forty is taken for a known one. */
    private static final int PLACES = 1 << 19;

    private final List<Reading> shares = new ArrayList<>();
    private final BitSet known = new BitSet(PLACES);
    private final int reach;

    /**
     * @param days oldest first; the last is today, and has a shape
     * @param stepsBefore for each day, over how many its new values have come together
     */
    Novelty(List<Optional<ColumnShape>> days, IntToDoubleFunction stepsBefore) {
        // A day with unusually many values must not shrink the sample of all others, so the median reach serves.
        int[] reaches = days.stream()
                .flatMap(Optional::stream)
                .mapToInt(shape -> shape.sketch().reach())
                .sorted()
                .toArray();
        reach = reaches[reaches.length / 2];
        int learned = 0;
        for (Optional<ColumnShape> day : days) {
            ImmutableIntArray hashes = day.map(shape -> shape.sketch().hashes()).orElse(ImmutableIntArray.of());
            Reading share = shareOfNew(hashes);
            double perStep = 1 - Math.pow(1 - share.value(), 1 / stepsBefore.applyAsDouble(shares.size()));
            shares.add(learned < DAYS_TO_LEARN ? Reading.ABSENT : new Reading(perStep, share.weight()));
            learned += share.isPresent() ? 1 : 0;
            if (shares.size() < days.size()) {
                hashes.forEach(hash -> known.set(hash & (PLACES - 1)));
            }
        }
    }

    Reading on(int day) {
        return shares.get(day);
    }

    /** Whether most of a day's values are usually new, as those of ids and times are. */
    boolean isTheRule() {
        List<Reading> past = shares.subList(0, shares.size() - 1);
        return past.stream().filter(share -> share.value() > 0.5).count()
                > past.stream().filter(Reading::isPresent).count() / 2;
    }

    boolean isNewToday(Value value) {
        int hash = Sketch.hashOf(value);
        return hash <= reach && isNew(hash);
    }

    private Reading shareOfNew(ImmutableIntArray hashes) {
        int values = 0;
        int fresh = 0;
        for (; values < hashes.length() && hashes.get(values) <= reach; values++) {
            fresh += isNew(hashes.get(values)) ? 1 : 0;
        }
        return Reading.share(fresh, values);
    }

    private boolean isNew(int hash) {
        return !known.get(hash & (PLACES - 1));
    }
}
