package dev.daybreak.engine.transfer.increment;

import static dev.daybreak.sql.function.Dialect.DUCKDB;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.daybreak.engine.TableFiles;
import dev.daybreak.engine.duckdb.DuckDbSession;
import dev.daybreak.engine.duckdb.DuckDbSql;
import dev.daybreak.engine.mark.Range;
import dev.daybreak.engine.mark.Shape;
import dev.daybreak.engine.mark.Window;
import dev.daybreak.sql.table.Column;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The rows that one run of an incremental load has fetched from its source. It compares them with the table's rows in
 * DuckDB, to find those that are new.
 */
public final class FetchedRows {
    private final DuckDbSession duckDb;
    private final Cursor cursor;
    private final List<Column> supplied;
    private final String compared;
    private final String all;
    private final String rows;

    /** @param supplied the columns that the query fills */
    public FetchedRows(DuckDbSession duckDb, Cursor cursor, TableFiles files, List<Column> supplied, Range range) {
        this.duckDb = duckDb;
        this.cursor = cursor;
        this.supplied = supplied;
        compared = DuckDbSql.names(supplied);
        all = DuckDbSql.scan(files);
        rows = "(SELECT %s FROM %s WHERE %s AND %s)"
                .formatted(compared, all, cursor.atLeast(range.lower()), cursor.atMost(range.upper()));
    }

    public boolean hasNulls() {
        return count(all, cursor.name() + " IS NULL") > 0;
    }

    public Optional<Long> high() {
        return Optional.ofNullable(row("SELECT max(%s) FROM %s".formatted(cursor.number(), rows))
                        .get(0))
                .map(Long::valueOf);
    }

    public long countBelow(long value) {
        return count(rows, "NOT " + cursor.atLeast(Optional.of(value)));
    }

    public long count(String query) {
        return count("(" + query + ")", "TRUE");
    }

    /** How many keys have their last row in the table below a value, and in the source no longer. */
    public long movedFromBelow(long value, TableFiles table, List<Column> key) {
        return count(
                """
                SELECT 1 FROM %1$s stored SEMI JOIN (SELECT * FROM %2$s WHERE %3$s) fetched USING (%4$s)
                GROUP BY %4$s HAVING NOT bool_or(%3$s)""".formatted(DuckDbSql.scan(table), rows, cursor.atLeast(Optional.of(value)), DuckDbSql.names(key)));
    }

    /** @param unread how many rows the source has below the range */
    public Window window(long from, long high, long unread) {
        List<@Nullable String> found = row("SELECT count(*), coalesce(sum(hash(%s)), 0) FROM %s WHERE %s"
                .formatted(compared, rows, cursor.in(new Window(from, high, 0, "", 0))));
        return new Window(from, high, number(found.get(0)), requireNonNull(found.get(1)), unread + countBelow(from));
    }

    /** Whether the source has the very rows in a window that it had then. */
    public boolean areUnchangedIn(Window earlier) {
        Window now = window(earlier.from(), earlier.high(), 0);
        return now.rows() == earlier.rows() && now.digest().equals(earlier.digest());
    }

    /**
     * What is known of the table's rows before they are looked at.
     *
     * @param loadedUpTo this load has put no row above it there; empty if that is not known
     * @param othersBeyond whether the rows above it are known to be from other sources
     * @param settled a window in which there is nothing new
     * @param shape says which rows were loaded without some of the columns
     */
    public record History(Optional<Long> loadedUpTo, boolean othersBeyond, Optional<Window> settled, Shape shape) {}

    public Comparison against(TableFiles table, Range range, History history) {
        String stored = "(SELECT %s FROM %s WHERE %s AND %s)"
                .formatted(
                        compared, DuckDbSql.scan(table), cursor.atLeast(range.lower()), cursor.atMost(range.upper()));
        if (table.files().isEmpty() && range.before().isEmpty()) {
            return new Comparison(where(rows, "FALSE"), stored, rows, history.shape());
        }
        String loaded = cursor.atMost(history.loadedUpTo());
        String doubtful = loaded
                + history.settled()
                        .map(window -> " AND NOT " + cursor.in(window))
                        .orElse("");
        String beyond = where(rows, "NOT " + loaded);
        if (!history.othersBeyond() && count(stored, "NOT " + loaded) > 0) {
            beyond = "(%s EXCEPT ALL %s)".formatted(beyond, where(stored, "NOT " + loaded));
        }
        return new Comparison(where(rows, doubtful), where(stored, doubtful), beyond, history.shape());
    }

    /** EXCEPT ALL, in which a column does not count for the rows that were loaded before it was added. */
    private String without(String some, String others, Shape shape) {
        if (shape.added().isEmpty()) {
            return "(%s EXCEPT ALL %s)".formatted(some, others);
        }
        String values = supplied.stream()
                .map(column -> shape.added().contains(column.name())
                        ? "CASE WHEN NOT %s THEN %s END"
                                .formatted(cursor.atMost(shape.changedAt()), DUCKDB.quote(column.name()))
                        : DUCKDB.quote(column.name()))
                .collect(joining(", "));
        return """
                (SELECT %1$s FROM (SELECT *, 1 AS "#sign" FROM %2$s UNION ALL SELECT *, -1 FROM %3$s)
                QUALIFY row_number() OVER (PARTITION BY %4$s ORDER BY "#sign" DESC) <= sum("#sign") OVER (PARTITION BY %4$s))""".formatted(compared, some, others, values);
    }

    /** The fetched rows in two parts: those that are certainly new, and the doubtful ones beside the table's. */
    public final class Comparison {
        private final String doubtful;
        private final String known;
        private final String certain;
        private final String unmatched;
        private final String orphans;
        private final Optional<Long> reshapedAt;

        private Comparison(String doubtful, String known, String certain, Shape shape) {
            this.doubtful = doubtful;
            this.known = known;
            this.certain = certain;
            unmatched = without(doubtful, known, shape);
            orphans = without(known, doubtful, shape);
            reshapedAt = shape.changedAt();
        }

        public boolean hasDoubts() {
            return count(doubtful, "TRUE") > 0;
        }

        public Overlap overlap() {
            String rival = isRival();
            String grown = "%1$s IN (SELECT %1$s FROM %2$s EXCEPT ALL SELECT %1$s FROM %3$s)"
                    .formatted(cursor.name(), doubtful, known);
            List<@Nullable String> found = row(
                    """
                    SELECT count(*), count(*) FILTER (rival), count(*) FILTER (rival AND grown), count(*) FILTER (rival AND old)
                    FROM (SELECT %s AS rival, %s AS grown, %s AS old FROM %s)""".formatted(rival, grown, reshapedAt.isEmpty() ? "FALSE" : cursor.atMost(reshapedAt), unmatched));
            List<@Nullable String> fetched =
                    row("SELECT count(*), count(DISTINCT %s) FROM %s".formatted(cursor.name(), doubtful));
            return new Overlap(
                    number(fetched.get(0)) - number(found.get(0)),
                    number(found.get(0)),
                    number(found.get(1)),
                    number(found.get(2)),
                    number(found.get(3)),
                    number(fetched.get(1)) < number(fetched.get(0)));
        }

        public Overlap.Seen seen(Window window) {
            long lacking = count(unmatched, cursor.in(window));
            return new Overlap.Seen(
                    window.rows(),
                    count(doubtful, cursor.in(window)) - lacking,
                    lacking,
                    count(known, cursor.in(window)));
        }

        public long knownBelow(long value) {
            return count(known, "NOT " + cursor.atLeast(Optional.of(value)));
        }

        public long unmatchedBelow(long value) {
            return count(unmatched, "NOT " + cursor.atLeast(Optional.of(value)));
        }

        /** Whether the source has rows from before the first that the table has. */
        public boolean reachesFurtherBack() {
            return count(doubtful, "%1$s < (SELECT min(%1$s) FROM %2$s)".formatted(cursor.name(), known)) > 0;
        }

        public long firstRival() {
            return number(row("SELECT min(%s) FROM %s WHERE %s".formatted(cursor.number(), unmatched, isRival()))
                    .get(0));
        }

        /** A query for the rows to load, in the columns that the source's query fills. */
        public String newRows(boolean withRivals) {
            return "SELECT * FROM %s UNION ALL SELECT * FROM %s WHERE %s"
                    .formatted(certain, unmatched, withRivals ? "TRUE" : "NOT " + isRival());
        }

        private String isRival() {
            return "%1$s IN (SELECT %1$s FROM %2$s)".formatted(cursor.name(), orphans);
        }
    }

    private static String where(String relation, String condition) {
        return "(SELECT * FROM %s WHERE %s)".formatted(relation, condition);
    }

    private long count(String from, String condition) {
        return number(row("SELECT count(*) FROM %s WHERE %s".formatted(from, condition))
                .get(0));
    }

    private List<@Nullable String> row(String sql) {
        return duckDb.texts(sql).get(0);
    }

    private static long number(@Nullable String text) {
        return Long.parseLong(requireNonNull(text));
    }
}
