package dev.daybreak.engine.workspace;

import static dev.daybreak.sql.function.Dialect.DUCKDB;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.daybreak.engine.FileColumn;
import dev.daybreak.engine.StageTarget;
import dev.daybreak.engine.StagedFile;
import dev.daybreak.engine.TableFiles;
import dev.daybreak.engine.mark.Marks;
import dev.daybreak.engine.mark.Range;
import dev.daybreak.engine.mark.Shape;
import dev.daybreak.engine.mark.Step;
import dev.daybreak.engine.mark.Trail;
import dev.daybreak.engine.mark.Window;
import dev.daybreak.engine.transfer.Transfers;
import dev.daybreak.engine.transfer.database.QueryLoad;
import dev.daybreak.engine.transfer.increment.Cursor;
import dev.daybreak.engine.transfer.increment.FetchedRows;
import dev.daybreak.engine.transfer.increment.FetchedRows.Comparison;
import dev.daybreak.engine.transfer.increment.SourceQuery;
import dev.daybreak.engine.warehouse.WorkingTable;
import dev.daybreak.engine.workspace.Turn.Risk;
import dev.daybreak.sql.plan.Increment;
import dev.daybreak.sql.plan.Plan;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.table.Column;
import java.time.LocalDateTime;
import java.time.ZonedDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One run of an incremental load: it reads its range of the source, and stages the rows that the table lacks. */
record IncrementalRun(
        Plan.LoadQuery load,
        Increment increment,
        WorkingTable table,
        Turn turn,
        Transfers transfers,
        Supplier<StageTarget> targets,
        Supplier<Known> known) {

    /**
     * The table's rows, among which fetched ones are sought.
     *
     * @param rewritten whether some may have been changed since they were loaded
     */
    record Known(TableFiles files, boolean rewritten) {}

    record Outcome(List<StagedFile> rows, Range range, Marks marks) {}

    /** @param unread how many rows the source has below the range */
    private record Fetch(Range range, List<StagedFile> files, FetchedRows rows, long unread) {}

    Outcome from(Marks stored, SourceQuery query, ZonedDateTime now) {
        var finder = new RangeFinder(load.target(), increment, table, turn);
        var guard = new DoublingGuard(table.schema(), increment, turn);
        Marks marks = finder.marksToFollow(stored, query.name());
        Trail trail = marks.of(query.name())
                .inShape(query.shape(), Lists.transform(table.schema().columns(), Column::name));
        LocalDateTime time = turn.slot().orElseGet(trail::timeForRunByHand);
        boolean besideOthers = marks.runsBesideOthers(query.name(), time);
        Fetch fetch = fetch(finder.range(trail, time, now.toLocalDateTime()));
        Comparison comparison = compare(fetch, trail, besideOthers);
        if (hasMissedRows(fetch, comparison, guard.datesExpire())) {
            turn.note("rows have appeared in the source before the lookback, so all of it is read");
            fetch = fetch(fetch.range().fromTheStart());
            comparison = compare(fetch, trail, besideOthers);
            if (!isMirror()) {
                guard.refuseIfOldRowsAreGone(fetch.range(), comparison);
            }
        }
        guard.refuseIfExpiredRowsWouldReturn(fetch.range(), comparison);
        boolean withRivals = findsAsManyAsBefore(fetch, comparison)
                || guard.keepsRivals(fetch.range(), comparison, known.get().rewritten());
        List<StagedFile> rows = stage(fetch, comparison.newRows(withRivals));
        Step step = stepOf(fetch, StagedFile.rowsIn(rows), trail, time, now);
        turn.note(describe(fetch.range(), step));
        Trail next = trail.with(step).inDoubt(staysInDoubt(fetch.range(), trail, time));
        return new Outcome(rows, fetch.range(), marks.with(query.name(), next));
    }

    private Fetch fetch(Range range) {
        StageTarget target = targets.get();
        QueryLoad.Result read = transfers.load(load, target, cursor().bounds(range));
        List<Column> supplied = Stream.concat(table.schema().columns().stream(), load.target().dynamicKeys().stream())
                .toList();
        var files = new TableFiles(
                target.columns(), read.files().stream().map(StagedFile::path).toList(), true);
        var rows = new FetchedRows(transfers.duckDb(), cursor(), files, supplied, range);
        if (read.part().nulls() > 0 || rows.hasNulls()) {
            throw new DaybreakException(
                    ErrorCode.BAD_VALUE,
                    "%1$s is NULL in some rows, so no range holds them; give it a value in the query, as with coalesce(%1$s, …) AS %1$s"
                            .formatted(increment.column().name()));
        }
        return new Fetch(range, read.files(), rows, read.part().below());
    }

    private Comparison compare(Fetch fetch, Trail trail, boolean besideOthers) {
        Optional<Window> before = fetch.range().before();
        var history = new FetchedRows.History(
                before.flatMap(unused -> trail.high()),
                besideOthers,
                before.filter(window -> !trail.doubted() && fetch.rows().areUnchangedIn(window)),
                isMirror() ? Shape.NONE : trail.shape());
        return fetch.rows().against(known.get().files(), fetch.range(), history);
    }

    /** Whether the source has more rows below the last window than it had, and than a longer lookback has found. */
    private boolean hasMissedRows(Fetch fetch, Comparison comparison, boolean datesExpire) {
        Range range = fetch.range();
        if (range.before().isEmpty() || range.repeated().isPresent()) {
            return false;
        }
        Window window = range.before().get();
        long reread = fetch.rows().countBelow(window.from());
        long found = reread == 0 ? 0 : comparison.unmatchedBelow(window.from());
        // Each row that has been changed since, and so has left that region, could hide one that has come.
        // That is only a suspicion, which a table cannot settle once its old dates have expired.
        long moved = isKeyed() && !datesExpire
                ? fetch.rows()
                        .movedFromBelow(
                                window.from(),
                                known.get().files(),
                                table.schema().primaryKey())
                : 0;
        return fetch.unread() + reread - found > window.below() - moved;
    }

    /**
     * Whether a rerun finds exactly as many new rows as its first run loaded. They are then the rows that the rerun has
     * taken back, and can be loaded even if another shard of the source uses the same ids.
     */
    private boolean findsAsManyAsBefore(Fetch fetch, Comparison comparison) {
        return fetch.range()
                .repeated()
                .filter(first -> first.loaded() == fetch.rows().count(comparison.newRows(true)))
                .isPresent();
    }

    /** The fetched files serve as they are if all their rows are new, as in a first load. */
    private List<StagedFile> stage(Fetch fetch, String newRows) {
        if (fetch.rows().count(newRows) == StagedFile.rowsIn(fetch.files())) {
            return fetch.files();
        }
        StageTarget target = targets.get();
        Map<String, String> fixed = load.target().partition().values();
        String columns = target.columns().stream()
                .map(FileColumn::name)
                .map(name -> fixed.containsKey(name) ? DUCKDB.string(fixed.get(name)) : DUCKDB.quote(name))
                .collect(joining(", "));
        return transfers.duckDb().stage("SELECT " + columns + " FROM (" + newRows + ")", target, false);
    }

    private Step stepOf(Fetch fetch, long loaded, Trail trail, LocalDateTime time, ZonedDateTime now) {
        Range range = fetch.range();
        range.repeated()
                .filter(first -> !isKeyed() && loaded < first.loaded())
                .ifPresent(first -> turn.refuse(
                        Risk.RELOADING,
                        "the source has changed or deleted %s of the %s rows that this instance loaded, so a rerun would lose them"
                                .formatted(first.loaded() - loaded, first.loaded())));
        // The runs that follow have relied on the window as it was.
        Optional<Window> after = range.repeated()
                .flatMap(Step::after)
                .filter(first -> !turn.ranAhead() || !trail.after(time).isEmpty())
                .or(() -> windowOf(fetch, now));
        String partition = load.target().partition().toString();
        return new Step(time, turn.slot().isEmpty(), partition, range.lower(), range.before(), after, loaded);
    }

    /** A value in the future, such as a mistyped year, must not move the window past the rows that are yet to come. */
    private Optional<Window> windowOf(Fetch fetch, ZonedDateTime now) {
        return Stream.concat(fetch.rows().high().stream(), fetch.range().before().map(Window::high).stream())
                .max(Comparator.naturalOrder())
                .map(high -> {
                    long end = Math.min(high, cursor().at(now.toLocalDateTime()).orElse(high));
                    long from = cursor().lookBack(end, increment.lookback(), now.getZone());
                    return fetch.rows()
                            .window(Math.max(from, fetch.range().lower().orElse(from)), high, fetch.unread());
                });
    }

    /** A rerun that upserts starts from an older version of the table, without what has been loaded by hand since. */
    private boolean staysInDoubt(Range range, Trail trail, LocalDateTime time) {
        boolean isLast = trail.after(time).isEmpty() && range.repeated().isEmpty();
        return !isLast
                && (trail.doubted() || (isKeyed() && trail.after(time).stream().anyMatch(Step::byHand)));
    }

    private String describe(Range range, Step step) {
        return "%s %s from %s to %s"
                .formatted(
                        range.repeated().isPresent() ? "read the same range as before:" : "read",
                        increment.column().name(),
                        range.lower().map(cursor()::text).orElse("the start"),
                        step.high().map(cursor()::text).orElse("the end"));
    }

    private Cursor cursor() {
        return new Cursor(increment.column());
    }

    private boolean isKeyed() {
        return !table.schema().primaryKey().isEmpty();
    }

    /** Whether a row that is loaded again only replaces itself. */
    private boolean isMirror() {
        return isKeyed() && !increment.dated();
    }
}
