package dev.daybreak.app.dates;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import dev.daybreak.app.web.Served;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One server sees all the edits in one reload, since each reload takes seconds. */
class ServedIdentityTest {
    private static final String TODAY = "20221003";

    @Test
    void aServerFollowsRenamesKeepsReadersWaitingAndShowsWhatIsOutdated(@TempDir Path directory) throws IOException {
        Ledger ledger = Ledger.in(directory)
                .task("sale", "--@check=not_null(n)", "OVERWRITE", "sale", "SELECT nullif(${bizdate}, 20221003)")
                .task("total", "", "OVERWRITE", "total", "SELECT count(*) FROM sale WHERE ds = '${bizdate}'");
        Cli cli = ledger.cli()
                .configure("slots: 4")
                .write("tasks/first.sh", "#@extra_output=visits\necho $bizdate >> visits")
                .write(
                        "tasks/slow.sh",
                        "#@extra_output=slow\necho $DAYBREAK_TASK >> slow; test $DAYBREAK_TASK != slow || sleep 300");
        ledger.type("run sale --bizdate 20221002").succeeded();
        ledger.type("run first").succeeded();
        ledger.move("first.sh", "second.sh");

        try (var served = new Served(cli)) {
            served.awaitState("sale", TODAY, "BLOCKED");
            Served.until(() -> Files.exists(directory.resolve("slow")));
            // The server takes none of the edits while this file is there.
            cli.write("tasks/broken.sql", "SELEC");
            ledger.remove("sale.sql");
            ledger.remove("second.sh");
            ledger.move("slow.sh", "quick.sh");
            cli.write("tasks/third.sh", "#@extra_output=visits\necho visit $bizdate >> visits");
            assertThat(ledger.type("run third --resume --skip-invalid")
                            .exited(1)
                            .err())
                    .contains("a server still has the project as it was");
            ledger.remove("broken.sql");

            Served.until(() -> served.get("/tasks/quick").status() == 200);
            served.awaitState("quick", TODAY, "SUCCEEDED");

            assertThat(cli.read("slow").lines()).containsExactly("slow", "quick");
            assertThat(cli.read("visits").lines()).containsExactly(TODAY);
            assertThat(served.get("/api/v1/instances?task=third").json().findValuesAsText("outdated"))
                    .containsExactly("true");
            assertThat(served.page("/tasks/third/" + TODAY).select("#reason").text())
                    .isEqualTo(ledger.status("third", "reason").get(0));
            String form = served.page("/tasks/third").select("#outdated a").attr("href");
            assertThat(served.page(form).select("#outline").text()).contains("--resume --outdated");
            assertThat(served.act("/backfills", "{\"days\": 2, \"dry_run\": true}")
                            .is(200)
                            .body())
                    .contains("20221002");
            assertThat(served.page("/tasks/third/" + TODAY + "/rerun?at=00:00")
                            .select("#outline")
                            .text())
                    .contains("Would run 1 instance", "run third --bizdate " + TODAY);

            String reason = ledger.status("total", "reason").get(0);
            assertThat(reason).contains("waiting for sale 20221003, which is blocked", "sale was removed");
            assertThat(served.page("/tasks/total/" + TODAY)
                            .select("#reason .reason")
                            .text())
                    .isEqualTo(reason);
            assertThat(ledger.type("alerts").out()).contains("sale 20221003");
            ledger.typePrinted(reason, "go on with").succeeded();
            served.awaitState("total", TODAY, "SUCCEEDED");
        }
    }
}
