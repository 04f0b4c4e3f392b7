package dev.daybreak.app.dates;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import dev.daybreak.engine.warehouse.TestClock;
import dev.daybreak.scheduler.state.TestDatabases;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RenamedTaskTest {
    private static final String BLOCKS_THE_THIRD = "--@check=row_count drop vs 1d block 50%";
    private static final String FEWER_ON_THE_THIRD = "SELECT explode(sequence(1, if(${bizdate} = 20221003, 1, 4)))";

    private Ledger ledger;

    @BeforeEach
    void createProject(@TempDir Path directory) {
        ledger = Ledger.in(directory);
    }

    @Test
    void keepsItsInstancesHeldDataChecksPauseAndAlerts() throws IOException {
        ledger.task("sale", BLOCKS_THE_THIRD, "INTO", "sale", FEWER_ON_THE_THIRD);
        ledger.overAll("backfill").exited(1);
        ledger.type("pause sale").succeeded();

        ledger.move("sale.sql", "shop/ods_sale.sql");

        // The check still has the 2nd to compare with.
        assertThat(ledger.overAll("backfill --resume").exited(1).out())
                .contains("1 blocked, 2 already done")
                .doesNotContain("outdated");
        ledger.move("shop/ods_sale.sql", "sales.sql");
        assertThat(ledger.status("sales", "attempts")).containsExactly("1", "1", "2");
        assertThat(ledger.overAll("checks sales --format json").json().findValuesAsText("verdict"))
                .contains("PASS", "BLOCK");
        assertThat(ledger.type("resume sales").out()).contains("Resumed sales.");
        ledger.type("approve sales --bizdate 20221003").succeeded();
        assertThat(ledger.type("alerts --format json").json().at("/alerts/0").toString())
                .contains("RECOVERED", "sales 20221003");
        assertThat(ledger.cli().rows("SELECT count(*) FROM sale")).containsExactly("9");
    }

    @Test
    void isRecognisedByItsOutputsOrElseByItsScriptAndStillMakesItsChildStale() throws IOException {
        ledger.cli()
                .write("tasks/east.sh", "#@extra_output=raw\necho east")
                .write("tasks/west.sh", "#@extra_output=raw\necho west")
                .write("tasks/mail.sh", "#@extra_input=raw\necho mail")
                .write("tasks/gate.sh", "#@extra_output=gate\necho 1");
        ledger.type("run").succeeded();
        ledger.move("east.sh", "a.sh");
        ledger.move("west.sh", "b.sh");
        ledger.move("mail.sh", "c.sh");
        ledger.remove("gate.sh");
        ledger.cli().write("tasks/d.sh", "#@extra_output=gate\necho 2").write("tasks/e.sh", "echo new");

        assertThat(ledger.type("run --resume --dry-run").succeeded().out()).contains("keep 4 that succeeded");
        assertThat(ledger.type("logs b").out()).contains("echo west");
        ledger.type("run a").succeeded();
        assertThat(ledger.status("c", "stale")).containsExactly("true");
        assertThat(ledger.status("d", "outdated")).containsExactly("true");
    }

    @Test
    void aCopyThatHasOnlyWaitedTakesOverOnceTheOriginalIsDeleted() throws IOException {
        String script = "--@extra_input=raw\n--@extra_output=tidy";
        ledger.cli()
                .write("tasks/fetch.sh", "#@extra_output=raw\ntest $bizdate != 20221003")
                .write("tasks/old.sql", script)
                .write("tasks/mail.sql", "--@extra_input=tidy");
        ledger.type("run --bizdate 20221002").succeeded();
        ledger.cli().write("tasks/young.sql", script);
        ledger.type("run").exited(1);

        ledger.remove("old.sql");

        assertThat(ledger.status("young", "state")).containsExactly("SUCCEEDED", "WAITING");
        assertThat(ledger.status("mail", "reason").get(1)).contains("waiting for young 20221003; root cause: fetch");
    }

    @Test
    void aTaskThatIsLeftOutIsNotRemoved() {
        ledger.cli().write("tasks/old.sql", "--@extra_output=raw");
        ledger.type("run").succeeded();
        ledger.cli()
                .write("tasks/old.sql", "--@extra_output=raw\nSELEC")
                .write("tasks/young.sql", "--@extra_output=raw");

        assertThat(ledger.type("run --resume --skip-invalid").succeeded().out()).contains("1 succeeded");
        assertThat(ledger.status("old", "state")).containsExactly("SUCCEEDED");
    }

    @Test
    void takesOverWhatTheFirstReleaseStored(@TempDir Path directory) throws IOException {
        Cli cli = new Cli(directory, new TestClock(Ledger.NOW))
                .configure("timezone: Asia/Shanghai")
                .withState(TestDatabases.unmigratedAddress());
        try (FileSystem zip = FileSystems.newFileSystem(Path.of("src/test/resources/stored-projects/0.1.0.zip"));
                Stream<Path> files = Files.walk(zip.getPath("/"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = directory.resolve("backup" + file);
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }
        }
        cli.run("restore-backup", "backup").succeeded();

        Ledger upgraded = new Ledger(cli)
                .task("ods_sale", "", "OVERWRITE", "sale", "SELECT 1")
                .task("ads_total", "", "OVERWRITE", "total", "SELECT sum(n) FROM sale WHERE ds = '${bizdate}'");

        assertThat(upgraded.status("ods_sale", "state")).containsExactly("SUCCEEDED", "SUCCEEDED", "BLOCKED");
        assertThat(upgraded.status("ads_total", "outdated")).containsExactly("false", "false", "false");
    }
}
