package dev.daybreak.engine.warehouse;

import dev.daybreak.engine.ColumnRange;
import dev.daybreak.sql.table.Partition;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One Parquet file of a table. A partition without rows has a file without rows, since Iceberg knows partitions only
 * through their files. The file's name says where its rows came from, so that this fact moves with the file through
 * every version of the table.
 *
 * @param path relative to the warehouse's root
 * @param ranges by column id
 */
public record StoredFile(String path, Partition partition, long rows, long bytes, Map<Integer, ColumnRange> ranges) {
    private static final Pattern NAME = Pattern.compile(
            "/(?:for-(?<bizdate>\\d{8})-)?(?<making>merged-|rewritten-)?(?<change>[0-9a-f-]{36})-\\d+\\.parquet$");

    /**
     * The largest average row, in compressed bytes, that is safe to read in Daybreak's own process. DuckDB takes 2,048
     * rows at a time, and does not count them towards its memory limit.
     */
    private static final long LARGEST_SAFE_ROW = 64 << 10;

    /** How a file came by its rows. */
    public enum Making {
        /** The change in its name computed them. */
        COMPUTED(""),
        /** They were copied from several files, and a hidden column tells which change computed each. */
        MERGED("merged-"),
        /** They were derived from the partition's earlier rows, as by UPDATE, so nobody can tell who added which. */
        REWRITTEN("rewritten-");

        private final String prefix;

        Making(String prefix) {
            this.prefix = prefix;
        }
    }

    static String name(Optional<LocalDate> bizdate, Making making, UUID change, int number) {
        String date = bizdate.map(day -> "for-" + day.format(DateTimeFormatter.BASIC_ISO_DATE) + "-")
                .orElse("");
        return date + making.prefix + change + "-" + number + ".parquet";
    }

    /** The bizdate of the task that wrote the file. */
    public Optional<LocalDate> bizdate() {
        return part("bizdate").map(date -> LocalDate.parse(date, DateTimeFormatter.BASIC_ISO_DATE));
    }

    /**
     * Whether a statement run by hand wrote the file. A merged file has no date in its name either, but tasks computed
     * its rows.
     */
    public boolean isByHand() {
        return bizdate().isEmpty() && making() != Making.MERGED;
    }

    /** False for the empty file that is left where somebody has cleared a partition by hand. */
    public boolean showsAWrite() {
        return rows > 0 || bizdate().isPresent();
    }

    public boolean hasHugeRows() {
        return rows > 0 && bytes / rows > LARGEST_SAFE_ROW;
    }

    public Making making() {
        String prefix = part("making").orElse("");
        return Stream.of(Making.values())
                .filter(making -> making.prefix.equals(prefix))
                .findFirst()
                .orElseThrow();
    }

    /** The id of the change set that wrote the file; empty while it is only staged. */
    public Optional<UUID> change() {
        return part("change").map(UUID::fromString);
    }

    StoredFile at(String newPath) {
        return new StoredFile(newPath, partition, rows, bytes, ranges);
    }

    private Optional<String> part(String group) {
        Matcher name = NAME.matcher(path);
        return name.find() ? Optional.ofNullable(name.group(group)) : Optional.empty();
    }
}
