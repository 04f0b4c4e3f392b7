package dev.daybreak.engine.transfer.tidy;

import dev.daybreak.engine.transfer.tidy.Sums.Figure;
import dev.daybreak.engine.transfer.tidy.Sums.Match;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps running sums of each column, to test whether a row is the total of its neighbours. A total may cover the rows
 * since the top or since any earlier total, so the sums at each of those places are remembered.
 */
final class RunningSums {
    /** The most subtotals that a total of a middle level is expected to cover. */
    private static final int MOST_GROUPS = 200;

    /** The rows without a label. */
    private final Sums plain;

    /** Those and the rows whose label turned out to be a name, since they add up to nothing. */
    private final Sums all;

    private final List<Start> starts = new ArrayList<>();

    private record Start(Sums plain, Sums all) {}

    RunningSums(int width) {
        plain = new Sums(width);
        all = new Sums(width);
        startGroup();
    }

    void add(Figure[] figures) {
        plain.add(figures);
        all.add(figures);
    }

    void addLabelled(Figure[] figures, boolean addsUp) {
        if (addsUp) {
            startGroup();
        } else {
            all.add(figures);
        }
    }

    /** Begins another export. */
    void restart() {
        starts.clear();
        startGroup();
    }

    /** The nearest run of rows that ends here and has these sums. */
    Match matchAbove(Figure[] figures) {
        for (int i = starts.size() - 1; i >= 0; i--) {
            Match match = all.since(starts.get(i).all(), figures);
            match = match.exists() ? match : plain.since(starts.get(i).plain(), figures);
            if (match.exists()) {
                return match;
            }
        }
        return Match.NONE;
    }

    /** The present place, for {@link #matchBelow}. */
    Sums mark() {
        return plain.snapshot();
    }

    /** Whether several rows have come since the mark, and have these sums. */
    Match matchBelow(Sums mark, Figure[] figures) {
        Match match = plain.since(mark, figures);
        return match.rows() > 1 ? match : Match.NONE;
    }

    private void startGroup() {
        if (starts.size() > MOST_GROUPS) {
            starts.remove(1);
        }
        starts.add(new Start(plain.snapshot(), all.snapshot()));
    }
}
