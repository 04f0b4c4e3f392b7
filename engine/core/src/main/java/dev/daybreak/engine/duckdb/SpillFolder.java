package dev.daybreak.engine.duckdb;

import dev.daybreak.engine.Disk;
import dev.daybreak.engine.Privacy;
import java.nio.file.Path;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The folder to which one DuckDB writes the data that outgrows its memory. DuckDB creates the folder when it first
 * spills, and removes it on closing. The folder's name identifies its process, so a folder that a killed process left
 * behind can be told from one in use.
 */
final class SpillFolder {
    private static final Pattern NAME = Pattern.compile("duckdb-(\\d{1,18})-.*");

    private SpillFolder() {}

    /** A new name under a parent that only this machine uses. Deletes what dead processes left there. */
    static Path claim(Path parent) {
        Privacy.createFolder(parent);
        deleteAbandoned(parent);
        return parent.resolve("duckdb-" + ProcessHandle.current().pid() + "-" + UUID.randomUUID())
                .toAbsolutePath();
    }

    static void deleteAbandoned(Path parent) {
        Disk.list(parent).stream().filter(SpillFolder::isAbandoned).forEach(Disk::delete);
    }

    private static boolean isAbandoned(Path folder) {
        Matcher name = NAME.matcher(folder.getFileName().toString());
        return name.matches() && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty();
    }
}
