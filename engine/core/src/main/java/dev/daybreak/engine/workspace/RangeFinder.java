package dev.daybreak.engine.workspace;

import dev.daybreak.engine.mark.Marks;
import dev.daybreak.engine.mark.Range;
import dev.daybreak.engine.mark.Step;
import dev.daybreak.engine.mark.Trail;
import dev.daybreak.engine.transfer.increment.Cursor;
import dev.daybreak.engine.warehouse.WorkingTable;
import dev.daybreak.engine.workspace.Turn.Risk;
import dev.daybreak.sql.plan.Increment;
import dev.daybreak.sql.plan.Target;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;

/** Finds the range that a run of an incremental load reads, or refuses the run before it has fetched anything. */
record RangeFinder(Target target, Increment increment, WorkingTable table, Turn turn) {

    /**
     * The marks from which this run carries on. If somebody has emptied the table since, carrying on would leave it
     * without its old rows for good, so the run is refused, or starts afresh if that is permitted.
     */
    Marks marksToFollow(Marks stored, String load) {
        if (increment.dated() || hasRows(PartitionFilter.ALL)) {
            return stored;
        }
        Trail own = stored.of(load);
        if (own.hasLeftRowsApartFrom(turn.slot())) {
            turn.refuse(
                    Risk.RELOADING,
                    name() + " has been emptied since its last incremental load. Dropping it starts the load afresh");
            own = Trail.NONE;
        }
        // Once this script has put rows there, the table's other loads can no longer see that theirs are gone.
        boolean isFirstToFill = table.stagedFiles().stream().allMatch(file -> file.rows() == 0);
        return (isFirstToFill ? stored.doubted() : stored).with(load, own);
    }

    Range range(Trail trail, LocalDateTime time, LocalDateTime now) {
        var run = new Range.Run(
                time,
                now,
                turn.hasPublished() || overwritesRowsLoadedByHand(trail, time),
                increment.dated(),
                increment.dated()
                        ? turn.missedTime().flatMap(new Cursor(increment.column())::lastOf)
                        : Optional.empty(),
                increment.lookback());
        Range range = Range.of(trail, run);
        if (increment.dated() && range.repeated().isEmpty() && !wasFilledByAnotherQuery()) {
            Range.later(trail, run).ifPresent(later -> {
                throw turn.overtaken(
                        "an incremental load only goes forward, and the rows of this date are in %s/%s or after it; mark this instance as a success, or drop the table and backfill from its first date"
                                .formatted(name(), later.partition()));
            });
        }
        if (turn.missedTime().isPresent() && range.upper().isEmpty()) {
            turn.note("the run is late, and loads what the source has today");
        }
        return turn.ranAhead() ? range.withoutEnd() : range;
    }

    /** The date has no step in the trail, but its rows have not gone to a later one. */
    private boolean wasFilledByAnotherQuery() {
        return turn.hasPublished() && hasRows(PartitionFilter.of(target.partition()));
    }

    /**
     * Whether the load would overwrite rows that a statement run by hand has loaded.
     *
     * @throws DaybreakException if it would overwrite those of another instance
     */
    private boolean overwritesRowsLoadedByHand(Trail trail, LocalDateTime time) {
        List<Step> replaced = trail.steps().stream()
                .filter(step -> target.overwrite()
                        && step.partition().equals(target.partition().toString())
                        && !step.time().equals(time))
                .toList();
        if (!replaced.stream().allMatch(Step::byHand)) {
            throw new DaybreakException(
                    ErrorCode.INVALID_STATEMENT,
                    "LOAD OVERWRITE would replace what another run has loaded into %s/%s; write LOAD INTO"
                            .formatted(name(), target.partition()));
        }
        return !replaced.isEmpty();
    }

    private boolean hasRows(PartitionFilter partitions) {
        return table.storedFiles(partitions).anyMatch(file -> file.rows() > 0);
    }

    private TableName name() {
        return table.schema().name();
    }
}
