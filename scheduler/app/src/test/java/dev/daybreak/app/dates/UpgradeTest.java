package dev.daybreak.app.dates;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.app.Cli;
import dev.daybreak.engine.warehouse.TestClock;
import dev.daybreak.scheduler.state.TestDatabases;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The backup was taken by 0.1.0 after a backfill of 20221001 to 20221003, in which the 2nd of {@code src} was blocked,
 * and a run of 20221005. So it has a failure and a gap, and shared partitions of which it kept no record.
 */
class UpgradeTest {
    private static final Path STORED = Path.of("src/test/resources/upgrades/shared-partitions");

    private Days days;

    @BeforeEach
    void restore(@TempDir Path directory) throws IOException {
        var clock = new TestClock(Instant.parse("2027-01-01T12:00:00Z"));
        days = new Days(
                new Cli(directory, clock)
                        .withState(TestDatabases.unmigratedAddress())
                        .configure("timezone: UTC"),
                clock);
        Cli.copy(STORED.resolve("tasks"), directory.resolve("tasks"));
        try (FileSystem zip = FileSystems.newFileSystem(STORED.resolve("0.1.0.zip"))) {
            Cli.copy(zip.getPath("/"), directory.resolve("backup"));
        }
        days.type("restore-backup backup").succeeded();
    }

    @Test
    void theNextDayRunsAndRerunsOfTheOldOnesDoNoHarm() {
        days.run("", 6).succeeded();
        assertThat(List.of(days.numbers("week"), days.numbers("total"))).containsExactly("1 4 9 15", "17");
        JsonNode all =
                days.type("status --from 20221001 --to 20221006 --format json").json();
        assertThat(all.findValuesAsText("stale")).containsOnly("false");
        assertThat(all.findValuesAsText("outdated")).containsOnly("false");

        assertThat(days.run("log", 5).exited(1).out()).contains("--append-again");
        days.run("total", 5).succeeded();
        days.run("today", 1).succeeded();

        assertThat(List.of(
                        days.numbers("log"),
                        days.numbers("total"),
                        days.numbers("today"),
                        days.cli().read("today.csv")))
                .containsExactly("1 2 3 5 6", "17", "6", "n\n6\n");
    }

    @Test
    void aFileThatALaterDateDeliveredBeforeTheUpgradeStands() {
        days.cli().write("today.csv", "n\n5\n");

        days.run("today", 1).succeeded();

        assertThat(List.of(days.numbers("today"), days.cli().read("today.csv"))).containsExactly("5", "n\n5\n");
    }
}
