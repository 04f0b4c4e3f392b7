package dev.daybreak.scheduler.quality;

import static dev.daybreak.migrations.jooq.Tables.CHECK_SHAPE;

import com.google.common.collect.Lists;
import dev.daybreak.dqc.drift.Drift;
import dev.daybreak.dqc.drift.ShapedDay;
import dev.daybreak.dqc.judge.Cycle;
import dev.daybreak.dqc.measure.MeasuredShape;
import dev.daybreak.dqc.shape.ShapeBytes;
import dev.daybreak.migrations.jooq.tables.CheckShape;
import dev.daybreak.migrations.jooq.tables.records.CheckShapeRecord;
import dev.daybreak.project.calendar.InstanceKey;
import java.util.List;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/**
 * Reads and writes the stored shapes: the summaries of each run's columns, with which drift checks compare later runs.
 */
final class StoredShapes {
    /** Twice what a rule remembers, so that a rerun of an earlier week finds its past too. */
    private static final int RUNS_KEPT = 2 * Drift.MEMORY;

    private StoredShapes() {}

    static List<ShapedDay> before(DSLContext dsl, String task, String table, Cycle today) {
        return Lists.reverse(dsl.select(CHECK_SHAPE.BIZDATE, CHECK_SHAPE.SHAPE, CHECK_SHAPE.APPROVED)
                .from(CHECK_SHAPE)
                .where(
                        CHECK_SHAPE.TASK.eq(task),
                        CHECK_SHAPE.SLOT.eq(today.slot()),
                        CHECK_SHAPE.BIZDATE.lt(today.bizdate()),
                        CHECK_SHAPE.TABLE_NAME.eq(table),
                        CHECK_SHAPE.PUBLISHED.isTrue(),
                        CHECK_SHAPE.FORMAT.eq((short) ShapeBytes.FORMAT))
                .orderBy(CHECK_SHAPE.BIZDATE.desc())
                .limit(Drift.MEMORY)
                .fetch(row -> new ShapedDay(row.value1(), ShapeBytes.read(row.value2()), row.value3())));
    }

    /** Call it after the instance's own shapes have been deleted. */
    static void insert(DSLContext tx, InstanceKey key, List<MeasuredShape> shapes, boolean published) {
        if (shapes.isEmpty()) {
            return;
        }
        List<CheckShapeRecord> rows = shapes.stream()
                .map(shape -> new CheckShapeRecord(
                        key.task(),
                        shape.table(),
                        shape.cycle().slot(),
                        shape.cycle().bizdate(),
                        published || !shape.cycle().bizdate().equals(key.bizdate()),
                        false,
                        (short) ShapeBytes.FORMAT,
                        ShapeBytes.write(shape.shape())))
                .toList();
        // Another attempt may have measured the same earlier partitions meanwhile.
        tx.insertInto(CHECK_SHAPE).set(rows).onConflictDoNothing().execute();
    }

    static void approve(DSLContext tx, InstanceKey key) {
        tx.deleteFrom(CHECK_SHAPE)
                .where(of(key), CHECK_SHAPE.PUBLISHED.isTrue())
                .execute();
        tx.update(CHECK_SHAPE)
                .set(CHECK_SHAPE.PUBLISHED, true)
                .set(CHECK_SHAPE.APPROVED, true)
                .where(of(key))
                .execute();
    }

    /**
     * Deletes all but the latest shapes of each table. They are much larger than metrics, and an old one can be
     * measured again for as long as its partition is stored.
     */
    static int forgetOld(DSLContext tx, int limit) {
        CheckShape later = CHECK_SHAPE.as("later");
        return tx.deleteFrom(CHECK_SHAPE)
                .where(CHECK_SHAPE.PUBLISHED.isTrue())
                .andExists(DSL.selectOne()
                        .from(later)
                        .where(
                                later.TASK.eq(CHECK_SHAPE.TASK),
                                later.SLOT.eq(CHECK_SHAPE.SLOT),
                                later.BIZDATE.gt(CHECK_SHAPE.BIZDATE),
                                later.TABLE_NAME.eq(CHECK_SHAPE.TABLE_NAME))
                        .offset(RUNS_KEPT - 1))
                .limit(limit)
                .execute();
    }

    static Condition of(InstanceKey key) {
        return CHECK_SHAPE
                .TASK
                .eq(key.task())
                .and(CHECK_SHAPE.SLOT.eq(key.slot()))
                .and(CHECK_SHAPE.BIZDATE.eq(key.bizdate()));
    }
}
