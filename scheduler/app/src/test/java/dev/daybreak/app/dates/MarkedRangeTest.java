package dev.daybreak.app.dates;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MarkedRangeTest {
    private Ledger ledger;

    @BeforeEach
    void createProject(@TempDir Path directory) {
        ledger = Ledger.in(directory);
    }

    @Test
    void marksFailedAndMissingTimesAndPassesOverSuccesses() {
        ledger.cli().write("tasks/clicks.sh", "#@schedule=cron 0 5 1,13 * * ?\ntest $cyctime != 20221002130500");
        ledger.type("run --bizdate 20221001").exited(1);

        assertThat(ledger.overAll("mark-success clicks --at 01:05").succeeded().out())
                .contains("Marked 2 instances of clicks", "Passed over 1");
        assertThat(ledger.status("clicks", "state")).containsExactly("SUCCEEDED", "FAILED", "SUCCEEDED", "SUCCEEDED");
        assertThat(ledger.overAll("mark-success clicks").succeeded().out()).contains("Marked 3 instances");
        assertThat(ledger.overAll("backfill --resume --early").succeeded().out())
                .contains("6 already done");
        assertThat(ledger.status("clicks", "reason").get(0)).isEmpty();
    }

    @Test
    void marksNothingIfADateIsBlockedOrHasNotCome() {
        ledger.task("sale", "--@check=not_null(n)", "OVERWRITE", "sale", "SELECT CAST(NULL AS BIGINT)");
        ledger.type("run").exited(1);

        assertThat(ledger.overAll("mark-success sale").exited(1).err()).contains("sale 20221003 is BLOCKED");
        assertThat(ledger.type("mark-success sale --bizdate 20221104").exited(2).err())
                .contains("has not come");
        assertThat(ledger.status("sale", "state")).containsExactly("BLOCKED");
    }
}
