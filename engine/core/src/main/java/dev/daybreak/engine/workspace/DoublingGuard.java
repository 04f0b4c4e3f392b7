package dev.daybreak.engine.workspace;

import dev.daybreak.engine.mark.Range;
import dev.daybreak.engine.mark.Window;
import dev.daybreak.engine.transfer.increment.Cursor;
import dev.daybreak.engine.transfer.increment.FetchedRows.Comparison;
import dev.daybreak.engine.transfer.increment.Overlap;
import dev.daybreak.engine.workspace.Turn.Risk;
import dev.daybreak.sql.plan.Increment;
import dev.daybreak.sql.table.TableSchema;

/**
 * Keeps an incremental load from loading a row twice. The load adds the fetched rows that the table lacks, which goes
 * wrong if a row was loaded before and has since been deleted, expired or changed. Where that may have happened, the
 * run is refused unless somebody has permitted the risk.
 */
record DoublingGuard(TableSchema table, Increment increment, Turn turn) {

    /** Called when all of the source has been read again, to find rows that came too late for the lookback. */
    void refuseIfOldRowsAreGone(Range range, Comparison comparison) {
        Window window = range.before().orElseThrow();
        if (comparison.knownBelow(window.from()) < window.below()) {
            turn.refuse(
                    Risk.DOUBLING,
                    "rows have appeared in the source with %s before %s, where %s no longer has all that it loaded. A LOOKBACK that reaches them loads them without all that is older"
                            .formatted(increment.column().name(), cursor().text(window.from()), table.name()));
        }
    }

    boolean datesExpire() {
        return increment.dated() && table.lifecycleDays().isPresent();
    }

    /**
     * Refuses a run that reads the whole source, as after an edit of its query, if that would bring back as this date's
     * rows those that LIFECYCLE has removed.
     */
    void refuseIfExpiredRowsWouldReturn(Range range, Comparison comparison) {
        if (datesExpire() && range.lower().isEmpty() && range.repeated().isEmpty() && comparison.reachesFurtherBack()) {
            turn.refuse(
                    Risk.DOUBLING,
                    "the query gives rows that are older than any in %s, and LIFECYCLE may have removed them after they were loaded. A lower bound on %s in its WHERE leaves them out"
                            .formatted(table.name(), increment.column().name()));
        }
    }

    /**
     * Whether to load the rivals: fetched rows that the table lacks, while it has a row with the same value in the
     * incremental column that the source no longer gives. Refuses the run if they may be changed copies of rows that
     * were loaded before.
     */
    boolean keepsRivals(Range range, Comparison comparison, boolean rewritten) {
        if (!table.primaryKey().isEmpty() || !comparison.hasDoubts()) {
            return true;
        }
        var facts =
                new Overlap.Facts(cursor().isTime(), rewritten, range.before().map(comparison::seen));
        Overlap.Verdict verdict = comparison.overlap().verdict(facts);
        if (verdict == Overlap.Verdict.ROWS_ARE_GONE) {
            turn.refuse(
                    Risk.DOUBLING,
                    table.name()
                            + " no longer has the last rows that it loaded, so they cannot be told from rows that came late");
        } else if (verdict == Overlap.Verdict.ROWS_DIFFER) {
            turn.refuse(
                    Risk.DOUBLING,
                    "the source's row with %s = %s differs from the one in %s, and may be the same row. A table whose rows change needs a PRIMARY KEY, and the query must not select the time or the bizdate"
                            .formatted(
                                    increment.column().name(), cursor().text(comparison.firstRival()), table.name()));
        }
        return verdict != Overlap.Verdict.LEAVE_OUT_RIVALS;
    }

    private Cursor cursor() {
        return new Cursor(increment.column());
    }
}
