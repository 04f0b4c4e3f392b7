package dev.daybreak.scheduler.backup;

import static com.google.common.base.Preconditions.checkArgument;

import dev.daybreak.engine.Disk;
import dev.daybreak.engine.Privacy;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Properties;

/**
 * A backup's properties file: when the backup was taken, the project's time zone, and the version of the state's
 * schema. It is written last, so a folder that has it holds a complete backup.
 */
record Description(Instant takenAt, ZoneId timeZone, StateTables.Schema schema) {
    private static final String FILE = "daybreak-backup.properties";
    private static final String TAKEN_AT = "taken-at";
    private static final String TIME_ZONE = "timezone";
    private static final String SCHEMA_VERSION = "schema.version";
    private static final String SCHEMA_CHECKSUM = "schema.checksum";

    static Description read(Path folder) {
        Path file = folder.resolve(FILE);
        if (!Files.isRegularFile(file)) {
            throw new DaybreakException(
                    ErrorCode.USAGE, folder + " is no backup, or an unfinished one: it has no " + FILE);
        }
        try (Reader in = Files.newBufferedReader(file)) {
            Properties values = new Properties();
            values.load(in);
            return new Description(
                    Instant.parse(required(values, TAKEN_AT)),
                    ZoneId.of(required(values, TIME_ZONE)),
                    new StateTables.Schema(
                            Integer.parseInt(required(values, SCHEMA_VERSION)),
                            Long.parseLong(required(values, SCHEMA_CHECKSUM))));
        } catch (IOException | IllegalArgumentException | DateTimeException e) {
            throw new DaybreakException(ErrorCode.BAD_FILE, file + " is damaged: " + e.getMessage(), e);
        }
    }

    void write(Path folder) throws IOException {
        Properties values = new Properties();
        values.setProperty(TAKEN_AT, takenAt.toString());
        values.setProperty(TIME_ZONE, timeZone.getId());
        values.setProperty(SCHEMA_VERSION, Integer.toString(schema.version()));
        values.setProperty(SCHEMA_CHECKSUM, Long.toString(schema.checksum()));
        try (Writer out = Files.newBufferedWriter(folder.resolve(FILE))) {
            values.store(out, null);
        }
        Privacy.inherit(folder.resolve(FILE));
        Disk.sync(folder.resolve(FILE));
        Disk.sync(folder);
    }

    private static String required(Properties values, String key) {
        String value = values.getProperty(key, "");
        checkArgument(!value.isEmpty(), "it lacks %s", key);
        return value;
    }
}
