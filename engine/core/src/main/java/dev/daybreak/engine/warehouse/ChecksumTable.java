package dev.daybreak.engine.warehouse;

import static java.util.stream.Collectors.toMap;

import java.time.OffsetDateTime;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The checksums of the files that commits have given to tables, by their paths under the warehouse's root. */
record ChecksumTable(Jdbc jdbc) {
    private static final String SAVE = """
            INSERT INTO warehouse_file (path, checksum, bytes, changed, verified_at)
            SELECT * FROM unnest(?::text[], ?::bigint[], ?::bigint[], ?::bigint[], ?::timestamptz[]) ORDER BY 1
            ON CONFLICT (path) DO UPDATE
            SET checksum = excluded.checksum, bytes = excluded.bytes, changed = excluded.changed,
                verified_at = excluded.verified_at, written_off = false""";

    /** Leaves out the files that have none. */
    Map<String, Checksum> find(Collection<String> paths) {
        return query("path = ANY(?)", array(paths));
    }

    /** The checksums of the files in a folder, or of any hundred of them. */
    Map<String, Checksum> findSomeIn(String folder) {
        // '0' is the character after '/', so this range holds exactly the paths under the folder.
        return query("path > ? AND path < ? LIMIT 100", folder + "/", folder + "0");
    }

    void save(Map<String, Checksum> checksums) {
        if (!checksums.isEmpty()) {
            Collection<Checksum> all = checksums.values();
            jdbc.update(
                    SAVE,
                    array(checksums.keySet()),
                    all.stream().mapToLong(Checksum::crc).toArray(),
                    all.stream().mapToLong(Checksum::bytes).toArray(),
                    all.stream().mapToLong(Checksum::changed).toArray(),
                    array(all.stream().map(one -> one.verifiedAt().toString()).toList()));
        }
    }

    /** Records that people know these files to be damaged. That lasts until one is found whole again. */
    void writeOff(Collection<String> paths) {
        if (!paths.isEmpty()) {
            jdbc.update("""
                    INSERT INTO warehouse_file (path, written_off) SELECT unnest(?::text[]), true ORDER BY 1
                    ON CONFLICT (path) DO UPDATE SET written_off = true""", array(paths));
        }
    }

    Set<String> writtenOff() {
        return Set.copyOf(jdbc.query("SELECT path FROM warehouse_file WHERE written_off", row -> row.getString(1)));
    }

    /** Removes the rows of the files that meet a condition. */
    void forget(Predicate<String> gone) {
        List<String> paths = jdbc.query("SELECT path FROM warehouse_file", row -> row.getString(1));
        jdbc.update(
                "DELETE FROM warehouse_file WHERE path = ANY(?)",
                array(paths.stream().filter(gone).toList()));
    }

    private Map<String, Checksum> query(String condition, Object... arguments) {
        return jdbc
                .query(
                        "SELECT * FROM warehouse_file WHERE checksum IS NOT NULL AND " + condition,
                        row -> Map.entry(
                                row.getString("path"),
                                new Checksum(
                                        row.getLong("checksum"),
                                        row.getLong("bytes"),
                                        row.getLong("changed"),
                                        row.getObject("verified_at", OffsetDateTime.class)
                                                .toInstant())),
                        arguments)
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** Typed as Object, so that varargs take the array for one argument and not for the list of them. */
    private static Object array(Collection<String> texts) {
        return texts.toArray(String[]::new);
    }
}
