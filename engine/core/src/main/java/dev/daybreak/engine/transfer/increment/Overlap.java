package dev.daybreak.engine.transfer.increment;

import java.util.Optional;

/**
 * Counts how the rows that an incremental load has fetched again compare with those in the table, and decides from the
 * counts what to load. A row that equals one in the table is never loaded twice. The hard case is a <i>rival</i>: a
 * fetched row whose value in the {@code INCREMENTAL BY} column belongs, in the table, to a different row. Without a
 * key, it may be a new row or an old one that has changed.
 *
 * @param matched the fetched rows that the table has
 * @param unmatched those that it lacks
 * @param rivals those of the unmatched for whose value the table has a row that the source no longer gives
 * @param grown those of the rivals whose value the source has more often than the table
 * @param oldShape those of the rivals that lie where rows were loaded by another query, or into other columns
 * @param repeats whether two fetched rows share a value, which shows that the column is no id
 */
public record Overlap(long matched, long unmatched, long rivals, long grown, long oldShape, boolean repeats) {
    /** What is known of the table and the run. */
    public record Facts(boolean timed, boolean rewritten, Optional<Seen> window) {}

    /**
     * The window that the run carries on from.
     *
     * @param then how many rows the source had in it
     * @param matched how many of the source's rows in it the table has
     * @param unmatched how many it lacks
     * @param stored how many rows the table has in it
     */
    public record Seen(long then, long matched, long unmatched, long stored) {}

    public enum Verdict {
        /** The unmatched rows came late, or are new versions. */
        LOAD,
        /** The rivals are the table's own rows in their new shape. */
        LEAVE_OUT_RIVALS,
        /** The table has lost rows that were loaded, so they cannot be told from late ones. */
        ROWS_ARE_GONE,
        /** The rivals may be rows that the table has, with some value changed. */
        ROWS_DIFFER
    }

    public Verdict verdict(Facts facts) {
        Optional<Seen> window = facts.window();
        boolean allAccountedFor = oldShape == 0
                && window.filter(seen -> seen.matched() >= seen.then()).isPresent();
        if (unmatched == 0 || allAccountedFor) {
            return Verdict.LOAD;
        }
        if (window.filter(seen -> seen.unmatched() > 0 && seen.stored() < seen.then())
                .isPresent()) {
            return Verdict.ROWS_ARE_GONE;
        }
        if (rivals == 0) {
            return Verdict.LOAD;
        }
        if (oldShape > 0) {
            return oldShape == rivals && grown == 0 ? Verdict.LEAVE_OUT_RIVALS : Verdict.ROWS_DIFFER;
        }
        // In a busy table, one row is changed again and another is committed with the time that the first one had.
        boolean isChangeLog = window.isPresent() && matched > 0 && !facts.rewritten() && (facts.timed() || repeats);
        return isChangeLog ? Verdict.LOAD : Verdict.ROWS_DIFFER;
    }
}
