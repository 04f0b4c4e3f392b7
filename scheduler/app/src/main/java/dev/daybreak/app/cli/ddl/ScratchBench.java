package dev.daybreak.app.cli.ddl;

import dev.daybreak.engine.Disk;
import dev.daybreak.engine.EngineConfig;
import dev.daybreak.engine.EngineSession;
import dev.daybreak.engine.Engines;
import dev.daybreak.engine.duckdb.DuckDbSession;
import dev.daybreak.engine.transfer.stage.Workbench;
import dev.daybreak.project.config.ProjectConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Gives {@code ddl from} a DuckDB session and a temporary folder in which to inspect a source. Neither the state nor
 * the warehouse is opened, and the folder is deleted afterwards.
 */
final class ScratchBench {
    private ScratchBench() {}

    static <T> T onBench(ProjectConfig config, List<Path> folders, Function<Workbench, T> work) throws IOException {
        Path scratch = Files.createTempDirectory("daybreak-ddl");
        var counter = new AtomicInteger();
        var settings = new EngineConfig(
                Stream.concat(folders.stream(), Stream.of(scratch)).toList(),
                scratch.resolve("spill"),
                config.timezone(),
                config.limits().memoryBytes(),
                Optional.empty());
        try (var engines = new Engines(settings);
                EngineSession session = engines.get(Engines.DUCKDB).open()) {
            return work.apply(new Workbench(
                    () -> (DuckDbSession) session, () -> scratch.resolve(Integer.toString(counter.incrementAndGet()))));
        } finally {
            Disk.delete(scratch);
        }
    }
}
