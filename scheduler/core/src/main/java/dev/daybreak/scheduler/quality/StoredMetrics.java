package dev.daybreak.scheduler.quality;

import static dev.daybreak.migrations.jooq.Tables.CHECK_METRIC;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybreak.dqc.drift.ShapedDay;
import dev.daybreak.dqc.judge.Cycle;
import dev.daybreak.dqc.judge.History;
import dev.daybreak.dqc.measure.MetricArchive;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.DSLContext;

/** One task's published metrics of one table, read from the state database. */
record StoredMetrics(DSLContext dsl, String task, String table) implements MetricArchive {

    /** A series' key holds its SQL, which can be too long for an index. */
    static UUID seriesId(String series) {
        return UUID.nameUUIDFromBytes(series.getBytes(UTF_8));
    }

    @Override
    public Set<Cycle> cycles(String series) {
        return dsl.select(CHECK_METRIC.BIZDATE, CHECK_METRIC.SLOT)
                .from(CHECK_METRIC)
                .where(published(series))
                .fetchSet(row -> new Cycle(row.value1(), row.value2()));
    }

    @Override
    public History values(String series, Set<Cycle> cycles) {
        NavigableMap<Cycle, Map<String, BigDecimal>> values = new TreeMap<>();
        dsl.select(CHECK_METRIC.BIZDATE, CHECK_METRIC.SLOT, CHECK_METRIC.BY_GROUP)
                .from(CHECK_METRIC)
                .where(
                        published(series),
                        CHECK_METRIC.BIZDATE.in(
                                cycles.stream().map(Cycle::bizdate).distinct().toList()),
                        CHECK_METRIC.SLOT.in(
                                cycles.stream().map(Cycle::slot).distinct().toList()))
                .forEach(row -> values.put(new Cycle(row.value1(), row.value2()), CheckRows.groupValues(row.value3())));
        values.keySet().retainAll(cycles);
        return new History(values);
    }

    @Override
    public List<ShapedDay> shapesBefore(Cycle today) {
        return StoredShapes.before(dsl, task, table, today);
    }

    private Condition published(String series) {
        return CHECK_METRIC
                .TASK
                .eq(task)
                .and(CHECK_METRIC.TABLE_NAME.eq(table))
                .and(CHECK_METRIC.SERIES.eq(seriesId(series)))
                .and(CHECK_METRIC.PUBLISHED.isTrue());
    }
}
