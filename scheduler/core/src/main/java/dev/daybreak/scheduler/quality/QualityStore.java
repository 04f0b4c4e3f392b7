package dev.daybreak.scheduler.quality;

import static dev.daybreak.migrations.jooq.Tables.CHECK_METRIC;
import static dev.daybreak.migrations.jooq.Tables.CHECK_OUTCOME;
import static dev.daybreak.migrations.jooq.Tables.CHECK_SHAPE;
import static org.jooq.impl.DSL.max;
import static org.jooq.impl.DSL.name;
import static org.jooq.impl.DSL.noCondition;
import static org.jooq.impl.DSL.select;

import dev.daybreak.dqc.judge.Cycle;
import dev.daybreak.dqc.measure.MetricValues;
import dev.daybreak.dqc.measure.QualityReport;
import dev.daybreak.dqc.rule.Reference;
import dev.daybreak.migrations.jooq.tables.CheckMetric;
import dev.daybreak.migrations.jooq.tables.records.CheckMetricRecord;
import dev.daybreak.migrations.jooq.tables.records.CheckOutcomeRecord;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.state.StoredJson;
import java.util.List;
import java.util.stream.IntStream;
import org.jooq.Condition;
import org.jooq.DSLContext;

/** Writes check results and metrics. Each method joins the transaction that publishes or holds the data. */
public final class QualityStore {

    /** PostgreSQL takes at most 65,535 values in one statement. */
    private static final int ROWS_PER_INSERT = 1000;

    private QualityStore() {}

    /**
     * Replaces an instance's results. Its metrics become references only if its data is published; until then those
     * of its last published attempt serve, as that attempt's data does.
     */
    public static void record(DSLContext tx, InstanceKey key, QualityReport report, boolean published) {
        // One statement for all three tables, since every task pays for each.
        tx.with(name("outcomes")
                        .as(tx.deleteFrom(CHECK_OUTCOME).where(outcomesOf(key)).returning(CHECK_OUTCOME.ORDINAL)))
                .with(name("shapes")
                        .as(tx.deleteFrom(CHECK_SHAPE)
                                .where(
                                        StoredShapes.of(key),
                                        published ? noCondition() : CHECK_SHAPE.PUBLISHED.isFalse())
                                .returning(CHECK_SHAPE.FORMAT)))
                .delete(CHECK_METRIC)
                .where(metricsOf(key), published ? noCondition() : CHECK_METRIC.PUBLISHED.isFalse())
                .execute();
        List<CheckOutcomeRecord> outcomes = IntStream.range(0, report.results().size())
                .mapToObj(i ->
                        CheckRows.toRow(new RecordedCheck(key, report.results().get(i), published), i))
                .toList();
        for (List<CheckOutcomeRecord> rows : batches(outcomes)) {
            tx.insertInto(CHECK_OUTCOME).set(rows).execute();
        }
        List<CheckMetricRecord> metrics = report.metrics().stream()
                .map(values -> toRow(key, values, published))
                .toList();
        for (List<CheckMetricRecord> rows : batches(metrics)) {
            // Another attempt may have measured the same earlier partitions meanwhile.
            tx.insertInto(CHECK_METRIC).set(rows).onConflictDoNothing().execute();
        }
        StoredShapes.insert(tx, key, report.shapes(), published);
    }

    /** Makes the metrics of held data the references of their date, when that data is approved. */
    public static void publishHeld(DSLContext tx, InstanceKey key) {
        tx.deleteFrom(CHECK_METRIC)
                .where(metricsOf(key), CHECK_METRIC.PUBLISHED.isTrue())
                .execute();
        tx.update(CHECK_METRIC)
                .set(CHECK_METRIC.PUBLISHED, true)
                .where(metricsOf(key))
                .execute();
        StoredShapes.approve(tx, key);
        tx.update(CHECK_OUTCOME)
                .set(CHECK_OUTCOME.PUBLISHED, true)
                .where(outcomesOf(key))
                .execute();
    }

    /**
     * Forgets the results of instances that are being removed. Their metrics stay, since later runs compare with them.
     */
    public static void forgetResults(DSLContext tx, List<InstanceKey> keys) {
        tx.batch(keys.stream()
                        .map(key -> tx.deleteFrom(CHECK_OUTCOME).where(outcomesOf(key)))
                        .toList())
                .execute();
    }

    /**
     * Removes some of the metrics that lie too far before their task's latest for any rule to name.
     *
     * @return how many, at most {@code limit}
     */
    public static int forgetOldMetrics(DSLContext tx, int limit) {
        CheckMetric latest = CHECK_METRIC.as("latest");
        return tx.deleteFrom(CHECK_METRIC)
                .where(CHECK_METRIC.BIZDATE.lt(select(max(latest.BIZDATE).minus(2 * Reference.MOST_DAYS))
                        .from(latest)
                        .where(latest.TASK.eq(CHECK_METRIC.TASK))))
                .limit(limit)
                .execute();
    }

    /** The same for shapes. */
    public static int forgetOldShapes(DSLContext tx, int limit) {
        return StoredShapes.forgetOld(tx, limit);
    }

    static Condition outcomesOf(InstanceKey key) {
        return CHECK_OUTCOME
                .TASK
                .eq(key.task())
                .and(CHECK_OUTCOME.BIZDATE.eq(key.bizdate()))
                .and(CHECK_OUTCOME.SLOT.eq(key.slot()));
    }

    private static Condition metricsOf(InstanceKey key) {
        return CHECK_METRIC
                .TASK
                .eq(key.task())
                .and(CHECK_METRIC.BIZDATE.eq(key.bizdate()))
                .and(CHECK_METRIC.SLOT.eq(key.slot()));
    }

    private static CheckMetricRecord toRow(InstanceKey key, MetricValues values, boolean published) {
        Cycle cycle = values.cycle();
        boolean fromStoredPartitions = !cycle.equals(new Cycle(key.bizdate(), key.slot()));
        return new CheckMetricRecord(
                key.task(),
                values.table(),
                StoredMetrics.seriesId(values.series()),
                cycle.bizdate(),
                cycle.slot(),
                published || fromStoredPartitions,
                StoredJson.jsonb(values.byGroup()));
    }

    private static <T> List<List<T>> batches(List<T> rows) {
        return IntStream.iterate(0, from -> from < rows.size(), from -> from + ROWS_PER_INSERT)
                .mapToObj(from -> rows.subList(from, Math.min(rows.size(), from + ROWS_PER_INSERT)))
                .toList();
    }
}
