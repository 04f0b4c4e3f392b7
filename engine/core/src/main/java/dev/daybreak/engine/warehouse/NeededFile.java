package dev.daybreak.engine.warehouse;

import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.TableName;
import java.util.Optional;

/**
 * A file that the state refers to.
 *
 * @param path relative to the warehouse's root
 * @param table empty for the rows of an UNLOAD
 * @param data empty for Iceberg's metadata, and for the rows of an UNLOAD
 * @param holder the change set that has it, if it is {@link Use#HELD}
 */
public record NeededFile(
        String path, Use use, Optional<TableName> table, Optional<StoredFile> data, Optional<ChangeSet> holder) {
    /** Who needs the file. If several do, it is the first of these. */
    public enum Use {
        /** A table as it is now. */
        PRESENT,
        /** An instance whose data a check holds back, or whose UNLOAD is yet to be delivered. */
        HELD,
        /** Only versions that are kept for {@code restore}, and for reruns of old dates. */
        REPLACED
    }

    static NeededFile metadata(String location, Use use, TableName table) {
        return new NeededFile(
                WarehouseFolder.relative(location), use, Optional.of(table), Optional.empty(), Optional.empty());
    }

    static NeededFile data(StoredFile file, Use use, TableName table) {
        return new NeededFile(file.path(), use, Optional.of(table), Optional.of(file), Optional.empty());
    }

    public boolean isMetadata() {
        return table.isPresent() && data.isEmpty();
    }

    /** Empty also for a table that has no partitions. */
    public Optional<Partition> partition() {
        return data.map(StoredFile::partition).filter(partition -> !partition.equals(Partition.WHOLE_TABLE));
    }

    /** Whose file it is: {@code the partition ds=20221001 of orders}. */
    public String owner() {
        String whose = table.map(name -> partition()
                        .map(partition -> "the partition " + partition + " of " + name)
                        .orElse("the table " + name))
                .orElse("an undelivered UNLOAD");
        return switch (use) {
            case PRESENT -> whose;
            case HELD -> table.isPresent() ? "the held data for " + whose : whose;
            case REPLACED -> "a replaced version of " + whose;
        };
    }
}
