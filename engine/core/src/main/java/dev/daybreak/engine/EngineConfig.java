package dev.daybreak.engine;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What is fixed for the life of an engine.
 *
 * @param folders the only places that SQL may read or write: the warehouse, the project and any that it allows
 * @param spillFolder where work that outgrows memory goes
 * @param memoryBytes shared by all running statements; empty for half of the machine's memory
 * @param sparkRemote the Spark Connect address
 * @param copiesTables whether DuckDB may keep in memory the large tables that it reads again and again
 */
public record EngineConfig(
        List<Path> folders,
        Path spillFolder,
        ZoneId timeZone,
        OptionalLong memoryBytes,
        Optional<String> sparkRemote,
        boolean copiesTables) {
    public EngineConfig {
        folders = List.copyOf(folders);
    }

    public EngineConfig(
            List<Path> folders,
            Path spillFolder,
            ZoneId timeZone,
            OptionalLong memoryBytes,
            Optional<String> sparkRemote) {
        this(folders, spillFolder, timeZone, memoryBytes, sparkRemote, true);
    }

    public EngineConfig(List<Path> folders, Path spillFolder, ZoneId timeZone) {
        this(folders, spillFolder, timeZone, OptionalLong.empty(), Optional.empty());
    }

    /** For measuring queries that read their files every time. */
    public EngineConfig withoutCopies() {
        return new EngineConfig(folders, spillFolder, timeZone, memoryBytes, sparkRemote, false);
    }
}
