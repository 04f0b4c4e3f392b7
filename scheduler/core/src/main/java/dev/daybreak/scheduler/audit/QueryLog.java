package dev.daybreak.scheduler.audit;

import static dev.daybreak.migrations.jooq.Tables.QUERY_ENTRY;

import com.google.common.base.Ascii;
import dev.daybreak.scheduler.state.StateDatabase;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/**
 * Records what readers ask. A day's entries have a limit on their size. Past it new queries are refused and no entry is
 * dropped, so a reader can neither fill the disk nor push a query out of the record.
 */
public record QueryLog(DSLContext db, Clock clock, long bytesADay) {
    public static final long BYTES_A_DAY = 20L << 20;

    private static final int LONGEST_DETAIL = 200;

    /** What an entry is taken to need beside its SQL. */
    private static final int ENTRY_BYTES = 500;

    public static QueryLog of(StateDatabase state, Clock clock) {
        return new QueryLog(state.dsl(), clock, BYTES_A_DAY);
    }

    /** Enters a query before it runs, and returns its id. Empty if the last 24 hours have used up their room. */
    public Optional<Long> begin(QueryEntry.Asked asked) {
        Instant now = clock.instant();
        BigDecimal used = db.select(
                        DSL.sum(DSL.octetLength(QUERY_ENTRY.STATEMENT).plus(ENTRY_BYTES)))
                .from(QUERY_ENTRY)
                .where(QUERY_ENTRY.STARTED_AT.gt(now.minus(Duration.ofDays(1))))
                .fetchSingle()
                .value1();
        if (used != null && used.longValue() >= bytesADay) {
            return Optional.empty();
        }
        return db.insertInto(QUERY_ENTRY)
                .set(QUERY_ENTRY.STARTED_AT, now)
                .set(QUERY_ENTRY.ACTOR, asked.actor())
                .set(QUERY_ENTRY.ADDRESS, asked.address())
                .set(QUERY_ENTRY.FORMAT, asked.format())
                .set(QUERY_ENTRY.BIZDATE, asked.bizdate().orElse(null))
                .set(QUERY_ENTRY.STATEMENT, asked.sql())
                .returningResult(QUERY_ENTRY.ID)
                .fetchOptional(QUERY_ENTRY.ID);
    }

    public void end(long id, QueryEntry.Ending ending) {
        // A message may quote a value, and PostgreSQL's text cannot hold a zero character.
        String detail = Ascii.truncate(ending.detail(), LONGEST_DETAIL, "…").replace('\0', ' ');
        db.update(QUERY_ENTRY)
                .set(QUERY_ENTRY.OUTCOME, ending.outcome().name())
                .set(QUERY_ENTRY.DETAIL, detail)
                .set(QUERY_ENTRY.ROW_COUNT, ending.rows().orElse(null))
                .set(QUERY_ENTRY.MILLIS, ending.elapsed().toMillis())
                .where(QUERY_ENTRY.ID.eq(id))
                .execute();
    }

    /** The newest entries with an id below {@code before}, newest first. */
    public List<QueryEntry> recent(long before, int most) {
        return db.selectFrom(QUERY_ENTRY)
                .where(QUERY_ENTRY.ID.lt(before))
                .orderBy(QUERY_ENTRY.ID.desc())
                .limit(most)
                .fetch(row -> new QueryEntry(
                        row.getId(),
                        row.getStartedAt(),
                        new QueryEntry.Asked(
                                row.getActor(),
                                row.getAddress(),
                                row.getFormat(),
                                Optional.ofNullable(row.getBizdate()),
                                row.getStatement()),
                        Optional.ofNullable(row.getOutcome())
                                .map(outcome -> new QueryEntry.Ending(
                                        QueryEntry.Outcome.valueOf(outcome),
                                        row.getDetail(),
                                        Optional.ofNullable(row.getRowCount()),
                                        Duration.ofMillis(row.getMillis())))));
    }

    /** Removes at most so many old entries, and returns how many. */
    public int forget(Instant before, int most) {
        return db.deleteFrom(QUERY_ENTRY)
                .where(QUERY_ENTRY.STARTED_AT.lt(before))
                .limit(most)
                .execute();
    }
}
