package dev.daybreak.engine.warehouse;

import com.google.common.collect.ImmutableMap;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.TableName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** When each partition was last written, and which ones LIFECYCLE has removed. */
record PartitionAges(Jdbc jdbc) {
    private static final String OF_TABLE = " FROM warehouse_partition WHERE namespace = ? AND name = ?";
    private static final String PRESENT_OF_ASKED =
            "FROM warehouse_partition WHERE namespace = asked.namespace AND name = asked.name AND NOT expired";

    void written(TableName table, Collection<Partition> partitions, Instant now) {
        if (!partitions.isEmpty()) {
            jdbc.update("""
                    INSERT INTO warehouse_partition SELECT ?, ?, unnest(?::text[]), ?, false
                    ON CONFLICT (namespace, name, keys) DO UPDATE SET written_at = excluded.written_at, expired = false, excused = false""", Catalog.namespace(table), table.name(), keys(partitions), now);
        }
    }

    void markExpired(TableName table, Collection<Partition> partitions) {
        jdbc.update(
                "UPDATE warehouse_partition SET expired = true WHERE namespace = ? AND name = ? AND keys = ANY (?::text[])",
                Catalog.namespace(table),
                table.name(),
                keys(partitions));
    }

    void forget(TableName table, Collection<Partition> partitions) {
        if (!partitions.isEmpty()) {
            jdbc.update(
                    "DELETE" + OF_TABLE + " AND keys = ANY (?::text[])",
                    Catalog.namespace(table),
                    table.name(),
                    keys(partitions));
        }
    }

    void forget(TableName table) {
        jdbc.update("DELETE" + OF_TABLE, Catalog.namespace(table), table.name());
    }

    List<Partition> writtenBefore(TableName table, Instant time) {
        return jdbc.query(
                "SELECT keys" + OF_TABLE + " AND NOT expired AND written_at < ? ORDER BY keys",
                PartitionAges::partition,
                Catalog.namespace(table),
                table.name(),
                time);
    }

    Optional<Instant> writtenAt(TableName table, Partition partition) {
        return jdbc
                .query(
                        "SELECT written_at" + OF_TABLE + " AND keys = ?",
                        row -> row.getObject(1, OffsetDateTime.class).toInstant(),
                        Catalog.namespace(table),
                        table.name(),
                        WarehouseJson.write(partition))
                .stream()
                .findFirst();
    }

    /**
     * For each table and the partition at the same position, when that was last written; empty if it no longer exists.
     * {@link Partition#WHOLE_TABLE} asks for the latest of all the table's partitions.
     */
    List<Optional<Instant>> presentSince(List<TableName> tables, List<Partition> partitions) {
        return jdbc.query(
                """
                SELECT CASE WHEN asked.keys = ? THEN (SELECT max(written_at) %1$s)
                            ELSE (SELECT written_at %1$s AND keys = asked.keys) END
                FROM unnest(?::text[], ?::text[], ?::text[]) WITH ORDINALITY asked(namespace, name, keys, place)
                ORDER BY place""".formatted(PRESENT_OF_ASKED),
                row -> Optional.ofNullable(row.getObject(1, OffsetDateTime.class))
                        .map(OffsetDateTime::toInstant),
                WarehouseJson.write(Partition.WHOLE_TABLE),
                Catalog.namespaces(tables),
                Catalog.names(tables),
                keys(partitions));
    }

    Map<TableName, LaterChanges.Written> lastWritten(List<TableName> tables) {
        return ImmutableMap.copyOf(jdbc.query(
                """
                SELECT keys, written_at, namespace, name FROM unnest(?::text[], ?::text[]) asked(namespace, name),
                LATERAL (SELECT keys, written_at %s ORDER BY written_at DESC, keys DESC LIMIT 1) latest""".formatted(PRESENT_OF_ASKED),
                row -> Map.entry(
                        Catalog.name(row),
                        new LaterChanges.Written(
                                partition(row),
                                row.getObject(2, OffsetDateTime.class).toInstant())),
                Catalog.namespaces(tables),
                Catalog.names(tables)));
    }

    List<ExpiredPartition> expired(TableName table) {
        return jdbc.query(
                "SELECT keys, excused" + OF_TABLE + " AND expired ORDER BY keys",
                row -> new ExpiredPartition(partition(row), row.getBoolean(2)),
                Catalog.namespace(table),
                table.name());
    }

    private static String[] keys(Collection<Partition> partitions) {
        return partitions.stream().map(WarehouseJson::write).toArray(String[]::new);
    }

    private static Partition partition(ResultSet row) throws SQLException {
        return WarehouseJson.read(row.getString(1), Partition.class);
    }
}
