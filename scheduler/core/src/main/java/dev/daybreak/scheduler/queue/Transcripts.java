package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.ATTEMPT;

import com.google.common.collect.Lists;
import dev.daybreak.scheduler.attempt.Attempt;
import dev.daybreak.scheduler.instance.StatementRun;
import dev.daybreak.scheduler.instance.Transcript;
import dev.daybreak.scheduler.state.StoredJson;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/** Stores an attempt's script, log and statements. */
final class Transcripts {

    private Transcripts() {}

    /** Also for an attempt that somebody else has ended, whose log says how far it got. */
    static void save(QueueChange change, Attempt attempt) {
        write(change.db(), attempt, ATTEMPT.ID.eq(attempt.lease().attemptId()));
    }

    /** Passes over an attempt that is ending, so it neither waits for that transaction nor undoes what that saves. */
    static void saveWhileRunning(DSLContext db, Attempt attempt) {
        write(
                db,
                attempt,
                ATTEMPT.ID.in(DSL.select(ATTEMPT.ID)
                        .from(ATTEMPT)
                        .where(ATTEMPT.ID.eq(attempt.lease().attemptId()), ATTEMPT.ENDING.isNull())
                        .forNoKeyUpdate()
                        .skipLocked()));
    }

    private static void write(DSLContext db, Attempt attempt, Condition row) {
        Transcript transcript = attempt.log().transcribe();
        db.update(ATTEMPT)
                .set(ATTEMPT.SCRIPT, Transitions.storable(transcript.script()))
                .set(ATTEMPT.LOG, Transitions.storable(transcript.log()))
                .set(
                        ATTEMPT.STATEMENTS,
                        StoredJson.jsonb(Lists.transform(transcript.statements(), Transcripts::storable)))
                .where(row)
                .execute();
    }

    private static StatementRun storable(StatementRun run) {
        return new StatementRun(
                run.line(),
                Transitions.storable(run.text()),
                run.rows(),
                run.millis(),
                Lists.transform(run.findings(), Transitions::storable));
    }
}
