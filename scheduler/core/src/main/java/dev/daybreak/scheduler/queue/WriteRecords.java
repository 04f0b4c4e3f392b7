package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.TABLE_WRITE;

import com.google.common.collect.Range;
import dev.daybreak.scheduler.instance.Derivation;
import dev.daybreak.scheduler.instance.TableWrite;
import dev.daybreak.scheduler.instance.Writer;
import dev.daybreak.scheduler.query.WriteQueries;
import dev.daybreak.scheduler.state.StoredJson;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jooq.Field;
import org.jooq.impl.DSL;

/**
 * Stores which partitions a publish wrote, with each table's version before and after. Reruns and late runs use these
 * records to find the version that belongs to their date. It also stores the instance's clock, which a rerun uses
 * again, and the task's first date, before which the task owes no data.
 */
final class WriteRecords {
    // The task's first date is stored once: the first that the request of its first success covers.
    private static final String RECORD = """
            with pinned as (update task_instance set clock_at = {4}::timestamptz, ran_ahead = {5} where id = {0}),
            spanned as (
                insert into task_span (task, first_date)
                select {1}, (select least(min(bizdate), {2}::date) from task_instance where task = {1}
                             and exists (select from work where instance_id = task_instance.id and request_id = {3}))
                where not {5} and not exists (select from task_span where task = {1}))
            insert into table_write select * from json_populate_recordset(null::table_write, {6}::json)
            """;

    private WriteRecords() {}

    static void store(QueueChange change, Writer writer, Derivation derivation, List<TableWrite> writes, long commit) {
        if (!writer.isFirst()) {
            change.db()
                    .deleteFrom(TABLE_WRITE)
                    .where(
                            TABLE_WRITE.INSTANCE_ID.eq(writer.instanceId()),
                            TABLE_WRITE.NAME.notIn(derivation.passedOver()))
                    .execute();
        }
        change.db()
                .execute(
                        RECORD,
                        DSL.val(writer.instanceId()),
                        DSL.val(writer.key().task()),
                        DSL.val(writer.key().bizdate().toString()),
                        DSL.val(writer.requestId()),
                        DSL.val(derivation.clock().orElse(change.now()).toString()),
                        DSL.val(derivation.ahead()),
                        DSL.val(StoredJson.write(writes.stream()
                                .map(write -> row(writer, write.committedAs(commit)))
                                .toList())));
    }

    private static Map<String, Object> row(Writer writer, TableWrite write) {
        Map<String, Object> row = new HashMap<>();
        BiConsumer<Field<?>, Object> put = (column, value) -> row.put(column.getName(), value);
        Optional<Range<String>> bounds = WriteQueries.bounds(write.partitions());
        put.accept(TABLE_WRITE.INSTANCE_ID, writer.instanceId());
        put.accept(TABLE_WRITE.NAME, write.table().toString());
        put.accept(TABLE_WRITE.KIND, write.kind());
        put.accept(TABLE_WRITE.BIZDATE, writer.key().bizdate());
        put.accept(TABLE_WRITE.PARTITIONS, stored(write.partitions()));
        put.accept(TABLE_WRITE.ASIDE, stored(write.aside()));
        put.accept(TABLE_WRITE.DROPPED, stored(write.dropped()));
        put.accept(TABLE_WRITE.EXISTED, stored(write.start().existed()));
        put.accept(TABLE_WRITE.LOW, bounds.map(Range::lowerEndpoint));
        put.accept(TABLE_WRITE.HIGH, bounds.map(Range::upperEndpoint));
        put.accept(TABLE_WRITE.HAS_ROWS, write.hasRows());
        put.accept(TABLE_WRITE.CHANGE_ID, write.change());
        put.accept(TABLE_WRITE.COMMIT_NO, write.commit());
        put.accept(TABLE_WRITE.FIRST_COMMIT, write.start().commit());
        put.accept(TABLE_WRITE.VERSION_BEFORE, write.start().version());
        put.accept(TABLE_WRITE.VERSION_AFTER, write.after());
        return row;
    }

    private static String stored(Set<Partition> partitions) {
        return StoredJson.write(PartitionFilter.of(partitions));
    }
}
