package dev.daybreak.engine.warehouse;

import com.google.common.collect.Lists;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The record of commits, from which conflicts are found and tables restored. */
record CommitLog(Jdbc jdbc) {
    /**
     * The commit number under which a version is logged that was set aside and never became the present one. It is
     * negative, so snapshots, the search for conflicts and {@code history} all pass over it, while cleaning and backups
     * treat it like any replaced version.
     */
    static long aside(long commit) {
        return -commit;
    }

    /** Whether a version of a table is the present one, or its files are still kept. */
    boolean keeps(TableName name, String location) {
        return jdbc.number("""
                        SELECT count(*) FROM (
                            SELECT namespace, name, entry FROM warehouse_entry
                            UNION ALL SELECT namespace, name, previous FROM warehouse_log WHERE restorable) versions
                        WHERE namespace = ? AND name = ? AND entry = ?""", Catalog.namespace(name), name.name(), location) > 0;
    }

    void add(LogEntry entry) {
        jdbc.update(
                "INSERT INTO warehouse_log VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                entry.commit(),
                Catalog.namespace(entry.name()),
                entry.name().name(),
                entry.kind().name(),
                entry.previous().orElse(null),
                entry.restorable(),
                entry.change(),
                entry.committedAt(),
                entry.author(),
                entry.bizdate().orElse(null),
                entry.expiry(),
                WarehouseJson.write(entry.written()),
                entry.summary());
    }

    /** The commits after one, oldest first. */
    List<LogEntry> since(long commit, TableName name) {
        return jdbc.query(
                "SELECT * FROM warehouse_log WHERE namespace = ? AND name = ? AND commit_no > ? ORDER BY commit_no",
                CommitLog::entry,
                Catalog.namespace(name),
                name.name(),
                commit);
    }

    /**
     * The commit of each write, and what other authors have done to its table since, apart from LIFECYCLE. Oldest
     * first.
     */
    List<LogEntry> from(List<LaterChanges.Write> writes) {
        List<TableName> tables = Lists.transform(writes, LaterChanges.Write::table);
        return jdbc.query(
                """
                SELECT DISTINCT log.*
                FROM unnest(?::text[], ?::text[], ?::bigint[], ?::text[]) asked(namespace, name, commit_no, author)
                JOIN warehouse_log log USING (namespace, name)
                WHERE log.commit_no >= asked.commit_no AND kind = 'TABLE' AND NOT expiry
                      AND (log.commit_no = asked.commit_no OR log.author <> asked.author)
                ORDER BY log.commit_no""",
                CommitLog::entry,
                Catalog.namespaces(tables),
                Catalog.names(tables),
                writes.stream().mapToLong(LaterChanges.Write::commit).toArray(),
                writes.stream().map(LaterChanges.Write::author).toArray(String[]::new));
    }

    /** Whether every version that a commit's snapshot shows is still kept. */
    boolean keepsSnapshotOf(long commit) {
        return jdbc.number("SELECT count(*) FROM warehouse_log WHERE commit_no > ? AND NOT restorable", commit) == 0;
    }

    boolean has(ChangeSet changes) {
        return jdbc.number(
                        "SELECT count(*) FROM warehouse_log WHERE commit_no > ? AND change_id = ?",
                        changes.snapshot(),
                        changes.id())
                > 0;
    }

    void delete(Instant before, long lastCommit) {
        jdbc.update("DELETE FROM warehouse_log WHERE committed_at < ? AND commit_no <= ?", before, lastCommit);
    }

    /** Gives up the versions that were replaced before a time, except those that some reader still sees. */
    void giveUpVersions(Instant before, long oldestReader) {
        jdbc.update(
                "UPDATE warehouse_log SET restorable = false WHERE restorable AND committed_at < ? AND commit_no <= ?",
                before,
                oldestReader);
    }

    /**
     * Every table version that is present or can be restored, read in one statement so that none slips between the two.
     */
    List<Inventory.Version> keptVersions() {
        return jdbc.query(
                """
                SELECT table_namespace AS namespace, table_name AS name, metadata_location AS location, true AS present
                FROM iceberg_tables WHERE iceberg_type = 'TABLE'
                UNION SELECT namespace, name, previous, false FROM warehouse_log
                WHERE kind = 'TABLE' AND restorable AND previous IS NOT NULL
                ORDER BY namespace, name""",
                row -> new Inventory.Version(
                        Catalog.name(row),
                        row.getString("location"),
                        row.getBoolean("present") ? NeededFile.Use.PRESENT : NeededFile.Use.REPLACED));
    }

    private static LogEntry entry(ResultSet row) throws SQLException {
        return new LogEntry(
                row.getLong("commit_no"),
                Catalog.name(row),
                ObjectKind.valueOf(row.getString("kind")),
                Optional.ofNullable(row.getString("previous")),
                row.getBoolean("restorable"),
                row.getObject("change_id", UUID.class),
                row.getObject("committed_at", OffsetDateTime.class).toInstant(),
                row.getString("author"),
                Optional.ofNullable(row.getObject("bizdate", LocalDate.class)),
                row.getBoolean("expiry"),
                WarehouseJson.read(row.getString("written"), PartitionFilter.class),
                row.getString("summary"));
    }
}
