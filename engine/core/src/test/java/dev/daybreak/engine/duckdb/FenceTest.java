package dev.daybreak.engine.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybreak.engine.EngineConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The layer behind the rules: whatever SQL reached a reader's DuckDB, it would find only the files chosen for it. */
class FenceTest {
    @Test
    void onlyTheScannedFilesCanBeOpened(@TempDir Path warehouse, @TempDir Path own) throws IOException, SQLException {
        Path published = Files.writeString(warehouse.resolve("published"), "a");
        Path held = Files.writeString(warehouse.resolve("held"), "b");
        var fence = new Fence(Setup.spellings(List.of(published)), 1, 1 << 20);
        Setup setup = Setup.of(new EngineConfig(List.of(own), own, ZoneOffset.UTC), 64 << 20, fence);

        try (Connection database = setup.start(Setup.NO_FUNCTIONS)) {
            var runner = new ConnectionRunner(database, () -> {});

            assertThat(runner.run("SELECT content FROM read_text('" + published + "')")
                            .rows())
                    .containsExactly(List.of("a"));
            assertThatThrownBy(() -> runner.run("FROM read_text('" + held + "')"))
                    .hasMessageContaining("Permission");
            assertThatThrownBy(() -> runner.run("COPY (SELECT 1) TO '" + warehouse.resolve("new") + "'"))
                    .hasMessageContaining("Permission");
            assertThatThrownBy(() -> runner.run("SET memory_limit = '1TB'")).hasMessageContaining("locked");
        }
    }
}
