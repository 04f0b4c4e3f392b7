package dev.daybreak.app.dates;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RemovedTaskTest {
    private Ledger ledger;

    @BeforeEach
    void createProject(@TempDir Path directory) {
        ledger = Ledger.in(directory);
    }

    @Test
    void itsReaderWaitsOnTheBlockedDateUntilThePrintedCommandsAreRun() throws IOException {
        ledger.task("sale", "--@check=not_null(n)", "OVERWRITE", "sale", "SELECT nullif(${bizdate}, 20221002)");
        ledger.overAll("backfill").exited(1);
        ledger.remove("sale.sql");
        ledger.task("total", "", "OVERWRITE", "total", "SELECT count(*) FROM sale WHERE ds = '${bizdate}'");

        String held = ledger.overAll("backfill").exited(1).out();

        assertThat(held).contains("BLOCKED sale 20221002", "It holds up total 20221002.");
        assertThat(ledger.status("total", "state")).containsExactly("SUCCEEDED", "WAITING", "SUCCEEDED");
        String released = ledger.typePrinted(held, "It was removed").succeeded().err();
        assertThat(ledger.typePrinted(released, "to run them").succeeded().out())
                .contains("1 succeeded");
        assertThat(ledger.status("sale", "state")).containsOnly("SUCCEEDED");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        ds BETWEEN '${yyyymmdd-6}' AND '${bizdate}' | 1
        ds = '${yyyymmdd-1}'                        | 1
        ds <= '${bizdate}'                          | 1
        ds IN ('${yyyymmdd-2}', '${bizdate}')       | 0
        ds = MAX_PT('sale')                         | 0
        """)
    void aLaterDateWaitsIfItReadsTheBlockedOne(String filter, int exitCode) throws IOException {
        ledger.task("sale", "--@check=not_null(n)", "OVERWRITE", "sale", "SELECT nullif(${bizdate}, 20221002)");
        ledger.overAll("backfill").exited(1);
        ledger.remove("sale.sql");
        ledger.task("total", "", "OVERWRITE", "total", "SELECT count(*) FROM sale WHERE " + filter);

        String printed = ledger.type("run").exited(exitCode).out();

        if (exitCode != 0) {
            assertThat(printed).contains("sale is incomplete: sale 20221002 is blocked");
            assertThat(ledger.cli().rows("SHOW TABLES")).containsExactly("sale");
            ledger.typePrinted(printed, "Declare that there is no data").succeeded();
            ledger.type("run").succeeded();
        }
        assertThat(ledger.cli().rows("SELECT * FROM total")).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"OVERWRITE, 2, 0", "OVERWRITE, 3, 1", "INTO, 2, 1"})
    void anUndatedTableIsIncompleteUnlessALaterDateHasReplacedIt(String verb, int blocked, int exitCode)
            throws IOException {
        ledger.cli().write("tasks/sale.sql", """
                --@check=not_null(n)
                CREATE TABLE IF NOT EXISTS sale (n BIGINT);
                INSERT %s TABLE sale SELECT nullif(${bizdate}, 2022100%d);
                """.formatted(verb, blocked));
        ledger.overAll("backfill").exited(1);
        ledger.remove("sale.sql");
        ledger.task("total", "", "OVERWRITE", "total", "SELECT sum(n) FROM sale");

        ledger.type("run --bizdate 20221004 --early").exited(exitCode);

        assertThat(ledger.cli().rows("SHOW TABLES")).hasSize(exitCode == 0 ? 2 : 1);
    }

    @Test
    void whatWaitedThroughAnnotationsGoesOnWaitingUnlessForced() throws IOException {
        ledger.cli()
                .write("tasks/fetch.sh", "#@extra_output=raw\nexit 1")
                .write("tasks/tidy.sh", "#@extra_input=raw\n#@extra_output=tidy")
                .write("tasks/mail.sh", "#@extra_input=tidy");
        ledger.type("run").exited(1);
        ledger.remove("fetch.sh");
        ledger.remove("tidy.sh");
        ledger.cli().write("tasks/mail.sh", "");

        assertThat(ledger.type("run").exited(1).out()).contains("FAILED fetch 20221003");
        ledger.type("run --force").succeeded();
    }

    @Test
    void theCommandThatGivesUpItsMidnightLeavesItsOtherHoursAlone() throws IOException {
        ledger.cli().write("tasks/sale.sql", """
                --@schedule=cron 0 0 0,1 * * ?
                --@param=hh=$[hh24]
                CREATE TABLE IF NOT EXISTS sale (n BIGINT) PARTITIONED BY (ds STRING, hh STRING);
                INSERT OVERWRITE TABLE sale PARTITION (ds = '${bizdate}', hh = '${hh}') SELECT 1 WHERE assert_true('${hh}' <> '00');
                """);
        ledger.type("run").exited(1);
        ledger.remove("sale.sql");
        ledger.task("total", "", "OVERWRITE", "total", "SELECT count(*) FROM sale WHERE ds = '${bizdate}'");

        assertThat(ledger.type("run").exited(1).out().lines().filter(line -> line.contains("mark-success")))
                .isNotEmpty()
                .allSatisfy(line -> assertThat(line).contains("--at 00:00"));
    }
}
