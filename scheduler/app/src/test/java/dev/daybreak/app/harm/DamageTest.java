package dev.daybreak.app.harm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DamageTest {
    private static final String FIRST_DAY = "for-20221001-.*";
    private static final String SUMS = "SELECT ds, sum(n) FROM sale GROUP BY ds ORDER BY ds";

    private Shelf shelf;
    private Cli cli;

    @BeforeEach
    void fillAWarehouse(@TempDir Path directory) {
        shelf = Shelf.in(directory);
        cli = shelf.cli();
    }

    @Test
    void oneChangedBitStopsItsReadersAndNothingElseUntilThePrintedCommandMendsIt() throws IOException {
        assertThat(cli.run("verify").succeeded().out())
                .contains("all are whole")
                .doesNotContain("no checksum");
        Shelf.spoil(shelf.file("sale", FIRST_DAY), 30);

        assertThat(cli.run("sql", SUMS).exited(1).err())
                .contains(
                        "DAMAGED_FILE: the partition ds=20221001 of sale is damaged",
                        "has changed since it was written");
        assertThat(cli.rows("SELECT sum(n) FROM sale WHERE ds = '20221002'")).containsExactly("6");
        Cli.Result day =
                cli.run("run", "total", "other", "--bizdate", "20221001").exited(1);
        assertThat(day.out()).contains("1 succeeded", "the partition ds=20221001 of sale is damaged");
        assertThat(cli.run("backup", "backup").exited(1).err()).contains("no backup was taken", "ds=20221001 of sale");
        assertThat(cli.directory().resolve("backup")).doesNotExist();
        assertThat(cli.run("verify").exited(1).out()).contains("Recompute it: daybreak run sale --bizdate 20221001");

        shelf.followTheRemedies();

        assertThat(cli.run("verify").succeeded().out()).contains("Written off: a replaced version of");
        cli.run("backup", "backup").succeeded();
        assertThat(cli.rows(SUMS)).containsExactly("20221001 6", "20221002 6");
    }

    @Test
    void housekeepingAlertsAndABackupPutsEveryKindOfFileBack() throws IOException {
        cli.run("backup", "backup").succeeded();
        Files.delete(shelf.file("sale", FIRST_DAY));
        Shelf.spoil(shelf.file("sale", "00002-.*json"), 200);
        Files.write(shelf.file("other", FIRST_DAY), new byte[0]);

        assertThat(cli.run("clean").exited(1).err())
                .contains("the table sale is damaged", "ds=20221001 of other is damaged", "has 0 bytes");
        assertThat(cli.run("alerts", "--format", "json").json().findValuesAsText("kind"))
                .contains("DAMAGED");

        assertThat(cli.run("verify", "--restore-from", "backup")
                        .succeeded()
                        .out()
                        .lines())
                .filteredOn(line -> line.startsWith("Restored"))
                .hasSize(3);
        assertThat(cli.rows(SUMS)).containsExactly("20221001 6", "20221002 6");
        assertThat(cli.run("alerts", "--format", "json").json().findValuesAsText("kind"))
                .contains("RECOVERED");
        cli.run("clean").succeeded();
    }

    @Test
    void damagedMetadataStopsOnlyItsTableWhichGoesBackToItsLastWholeVersion() throws IOException {
        Shelf.spoil(shelf.file("sale", "00002-.*json"), 200);

        assertThat(cli.run("sql", SUMS).exited(1).err()).contains("the table sale is damaged: its metadata file");
        assertThat(cli.run("run", "--bizdate", "20221003").exited(1).out())
                .contains("1 succeeded", "the table sale is damaged");

        shelf.followTheRemedies();

        cli.run("verify").succeeded();
        cli.run("clean").succeeded();
        assertThat(cli.rows(SUMS)).containsExactly("20221001 6", "20221002 6");
    }

    @Test
    void aRemedyRepeatsTheRunsVariablesAndNamesWhatItCannotBringBack() throws IOException {
        cli.run("run", "sale", "--bizdate", "20221003", "--param", "most=40").succeeded();
        cli.run("run", "sale", "--bizdate", "20221003", "--param", "most=500").exited(1);
        cli.run("sql", "INSERT INTO other PARTITION (ds = 'x') VALUES (1)").succeeded();
        Files.delete(shelf.file("other", "00003-.*json"));
        for (Path file : shelf.files("sale", "for-20221003-.*")) {
            Shelf.spoil(file, 30);
        }

        assertThat(cli.run("verify").exited(1).out())
                .containsPattern("the partition ds=20221003 of sale.*\\n.*20221003 --param most=500\\n")
                .containsPattern("The partition ds=20221003 of sale.*\\n.*20221003 --param most=40\\n")
                .contains("which undoes 1 change; no run repeats commit");
    }

    @Test
    void whatNoRunWroteCanBeGivenUp() throws IOException {
        cli.run("sql", """
                CREATE TABLE `order` (n BIGINT) PARTITIONED BY (shop STRING);
                INSERT INTO `order` PARTITION (shop = 'it\\'s') VALUES (1);
                CREATE TABLE lone AS SELECT 1 AS n""").succeeded();

        Shelf.spoil(shelf.file("order", ".*parquet"), 30);
        shelf.followTheRemedies();
        Files.delete(shelf.file("lone", ".*json"));
        shelf.followTheRemedies();

        cli.run("verify").succeeded();
        assertThat(cli.rows("SELECT count(*) FROM `order`")).containsExactly("0");
        assertThat(cli.rows("SHOW TABLES")).doesNotContain("lone");
    }

    @Test
    void heldAndReplacedDataAreVerifiedToo() throws IOException {
        Path replaced = shelf.file("other", FIRST_DAY);
        cli.run("run", "other", "--bizdate", "20221001").succeeded();
        cli.run("run", "sale", "--bizdate", "20221003", "--param", "most=500").exited(1);
        Shelf.spoil(replaced, 30);
        Shelf.spoil(shelf.file("sale", "for-20221003-.*"), 30);

        assertThat(cli.run("verify", "--format", "json").exited(1).json().findValuesAsText("use"))
                .containsExactly("HELD", "REPLACED");
        assertThat(cli.run("approve", "sale", "--bizdate", "20221003", "--reason", "fine")
                        .exited(2)
                        .err())
                .contains("the held data for the partition ds=20221003 of sale is damaged");

        assertThat(cli.run("verify").exited(1).out()).contains("daybreak run sale --bizdate 20221003 --param most=500");
        cli.run("run", "sale", "--bizdate", "20221003", "--param", "most=500").exited(1);
        shelf.followTheRemedies();
        cli.run("verify").succeeded();
    }

    @Test
    void aBackupWithAChangedOrMissingFileIsRefusedBeforeAnythingIsRestored(@TempDir Path elsewhere) throws IOException {
        Path backup = cli.directory().resolve("backup");
        cli.run("backup", "backup").succeeded();
        Cli fresh = new Cli(elsewhere).withSharedState().configure("timezone: UTC");
        Path sale = backup.resolve("warehouse/default/sale");

        for (Path file : List.of(
                Shelf.fileIn(sale, FIRST_DAY),
                Shelf.fileIn(sale, "00002-.*json"),
                backup.resolve("state/attempt.tsv.gz"))) {
            Shelf.spoil(file, 30);
            assertThat(fresh.run("restore-backup", backup.toString()).exited(2).err())
                    .contains(file.getFileName() + " has changed since it was saved");
            Shelf.spoil(file, 30);
        }
        Path away = Files.move(backup.resolve("checksums.txt"), elsewhere.resolve("away"));
        assertThat(fresh.run("restore-backup", backup.toString()).exited(2).err())
                .contains("checksums.txt");
        Files.move(away, backup.resolve("checksums.txt"));

        fresh.run("restore-backup", backup.toString()).succeeded();
        assertThat(fresh.run("verify").succeeded().out()).doesNotContain("no checksum");
    }
}
