package dev.daybreak.app.harm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import dev.daybreak.engine.warehouse.TestClock;
import dev.daybreak.scheduler.state.TestDatabases;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files of 0.1.0 have no checksums. */
class OldFilesTest {
    /** The first page's header begins after Parquet's four magic bytes. */
    private static final int FIRST_PAGE = 4;

    private static final String FIRST_DAY = "for-20221002-.*";

    private Cli cli;

    @BeforeEach
    void unpackABackup(@TempDir Path directory) throws IOException {
        cli = new Cli(directory, new TestClock(Instant.parse("2022-10-05T08:00:00Z")))
                .configure("timezone: Asia/Shanghai")
                .withState(TestDatabases.unmigratedAddress());
        try (FileSystem zip = FileSystems.newFileSystem(Path.of("src/test/resources/stored-projects/0.1.0.zip"))) {
            Cli.copy(zip.getPath("/"), directory.resolve("backup"));
        }
    }

    @Test
    void theyAreCheckedAsFarAsTheirFormatAllowsAndThenGetAChecksum() throws IOException {
        Path saved = Shelf.fileIn(cli.directory().resolve("backup/warehouse/default/sale"), FIRST_DAY);
        Shelf.spoil(saved, FIRST_PAGE);
        assertThat(cli.run("restore-backup", "backup").exited(2).err()).contains("ds=20221002 of sale is damaged");
        Shelf.spoil(saved, FIRST_PAGE);
        cli.run("restore-backup", "backup").succeeded();
        Path file = new Shelf(cli).file("sale", FIRST_DAY);

        Shelf.spoil(file, FIRST_PAGE);
        assertThat(cli.run("sql", "SELECT sum(amount) FROM sale").exited(1).err())
                .contains("the partition ds=20221002 of sale is damaged", "cannot be read");
        assertThat(cli.run("verify").exited(1).out())
                .contains(
                        "Recompute it: daybreak run sale --bizdate 20221002",
                        "1 damaged",
                        "got one after a full reading");
        assertThat(cli.run("verify", "--restore-from", "backup").succeeded().out())
                .contains("Restored");

        // No reader looks at the writer's name, near the end of the file, so only a checksum shows this.
        Shelf.spoil(file, -30);
        assertThat(cli.run("verify").exited(1).out()).contains("has changed since it was written");
    }

    @Test
    void oneThatLooksWholeButDiffersFromTheBackupIsNotTakenForGood() throws IOException {
        cli.run("restore-backup", "backup").succeeded();
        Path file = new Shelf(cli).file("sale", FIRST_DAY);
        Shelf.spoil(file, -30);

        assertThat(cli.run("verify", "--restore-from", "backup").exited(2).err())
                .contains("no checksum says which is right", file.toString());

        Files.delete(file);
        assertThat(cli.run("verify", "--restore-from", "backup").succeeded().out())
                .contains("Restored");
    }
}
