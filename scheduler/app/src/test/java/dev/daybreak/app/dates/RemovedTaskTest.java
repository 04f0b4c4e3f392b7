package dev.daybreak.app.dates;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
}
