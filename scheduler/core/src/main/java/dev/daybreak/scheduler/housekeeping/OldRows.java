package dev.daybreak.scheduler.housekeeping;

import dev.daybreak.scheduler.alert.outbox.Outbox;
import dev.daybreak.scheduler.audit.AuditTrail;
import dev.daybreak.scheduler.audit.QueryLog;
import dev.daybreak.scheduler.quality.QualityStore;
import dev.daybreak.scheduler.queue.HistorySteps;
import dev.daybreak.scheduler.queue.WorkQueue;
import dev.daybreak.scheduler.state.StateDatabase;
import java.time.Clock;
import java.time.Instant;
import java.util.function.IntSupplier;

/**
 * Removes logs and history that are past their retention from the state database. Only the package that owns a table
 * may write it, so each owner is asked to do the deleting. Rows go in batches, so that no publish waits long.
 */
record OldRows(StateDatabase state, Clock clock) {

    private static final int BATCH = 2_000;

    /** Returns the number of logs removed. */
    long removeLogs(Instant before) {
        inBatches(() -> QueryLog.of(state, clock).forget(before, BATCH));
        return inBatches(() -> history().forgetLogs(before, BATCH));
    }

    /** Returns the number of instances removed. */
    long removeHistory(Instant before) {
        long instances = inBatches(() -> history().forgetInstances(before, BATCH));
        history().forgetScripts();
        inBatches(() -> QualityStore.forgetOldMetrics(state.dsl(), BATCH));
        inBatches(() -> QualityStore.forgetOldShapes(state.dsl(), BATCH));
        inBatches(() -> new Outbox(state.dsl(), clock).forget(before, BATCH));
        inBatches(() -> history().forgetRequests(before, BATCH));
        inBatches(() -> AuditTrail.of(state, clock.instant()).forget(before, BATCH));
        return instances;
    }

    private HistorySteps history() {
        return WorkQueue.of(state, clock).history();
    }

    private static long inBatches(IntSupplier batch) {
        long total = 0;
        int rows;
        do {
            rows = batch.getAsInt();
            total += rows;
        } while (rows == BATCH);
        return total;
    }
}
