package dev.daybreak.app.dates;

import static dev.daybreak.scheduler.Site.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import dev.daybreak.project.config.ConfigLoader;
import dev.daybreak.scheduler.Site;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.scheduler.queue.WorkQueue;
import dev.daybreak.scheduler.request.RequestView;
import dev.daybreak.scheduler.state.StateDatabase;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutdatedTest {
    private Ledger ledger;

    @BeforeEach
    void createProject(@TempDir Path directory) {
        ledger = Ledger.in(directory);
    }

    @Test
    void statusPrintsTheCommandThatRerunsWhatIsStale() {
        ledger.task("price", "", "OVERWRITE", "price", "SELECT 1")
                .task("total", "", "OVERWRITE", "total", "SELECT n FROM price WHERE ds = '${bizdate}'");
        ledger.overAll("backfill").succeeded();
        ledger.task("price", "", "OVERWRITE", "price", "SELECT 2");
        ledger.type("run price --bizdate 20221002").succeeded();

        ledger.typePrinted(ledger.overAll("status").out(), "1 stale").succeeded();

        assertThat(ledger.cli().rows("SELECT n FROM total ORDER BY ds")).containsExactly("1", "2", "1");
        assertThat(ledger.overAll("status").out()).doesNotContain("stale");
    }

    @Test
    void resumeNamesWhatAnEditOutdatedAndThePrintedCommandRerunsItWithItsReaders() {
        ledger.task("price", "", "OVERWRITE", "price", "SELECT 1")
                .task("total", "", "OVERWRITE", "total", "SELECT n FROM price WHERE ds = '${bizdate}'")
                .cli()
                .write("tasks/other.sql", "");
        ledger.overAll("backfill").succeeded();
        ledger.task("price", "--@retries=2\n-- Only a remark.", "OVERWRITE", "price", "select  1");
        assertThat(ledger.status("*", "outdated")).containsOnly("false");

        ledger.task("price", "", "OVERWRITE", "price", "SELECT 2");
        ledger.type("mark-success price --bizdate 20221001").succeeded();

        assertThat(ledger.status("price", "outdated")).containsExactly("false", "true", "true");
        assertThat(ledger.overAll("status").out())
                .contains("SUCCEEDED (outdated)", "2 outdated; to rerun: daybreak backfill price --from 20221002");
        Cli.Result plan = ledger.overAll("backfill --resume --dry-run").succeeded();
        assertThat(plan.out() + plan.err()).contains("it keeps 2 outdated instances");
        String kept = ledger.overAll("backfill --resume").succeeded().out();
        assertThat(kept).contains("9 already done", "2 instances already done are outdated");
        assertThat(ledger.typePrinted(kept, "Rerun what is outdated")
                        .succeeded()
                        .out())
                .contains("4 succeeded, 5 already done")
                .doesNotContain("outdated");
        assertThat(ledger.cli().rows("SELECT n FROM total ORDER BY ds")).containsExactly("1", "2", "2");
    }

    @Test
    void aParamOutdatesAnInstanceExceptForRequestsThatGiveItToo() {
        ledger.cli().configure("params: {rate: '1'}").write("tasks/fee.sh", "echo $rate");
        ledger.type("run --param rate=2").succeeded();

        assertThat(ledger.status("fee", "outdated")).containsExactly("true");
        assertThat(ledger.type("run --param rate=2 --resume --outdated").out())
                .contains("1 already done")
                .doesNotContain("outdated");
    }

    @Test
    void resumeRerunsWhatAStoppedBackfillHadNotReached() {
        Cli cli = ledger.cli()
                .write("tasks/fetch.sh", "echo $bizdate >> ran; test ! -e hang || { echo hanging; sleep 300; }");
        ledger.overAll("backfill").succeeded();
        cli.write("hang", "").write("ran", "");
        CompletableFuture<Cli.Result> rerun =
                CompletableFuture.supplyAsync(() -> ledger.overAll("backfill --parallel 1"));
        eventually().until(() -> !cli.read("ran").isEmpty());
        try (StateDatabase state = StateDatabase.open(
                cli.directory(), ConfigLoader.load(cli.directory()).state())) {
            RequestView running =
                    StateQueries.of(state, cli.clock()).requests().recent(1).get(0);
            WorkQueue.of(state, cli.clock()).requests().cancel(running.id(), Site.ADA);
        }
        String stopped = rerun.join().exited(1).out();
        assertThat(cli.directory().resolve("hang").toFile().delete()).isTrue();

        assertThat(ledger.status("fetch", "state")).containsExactly("FAILED", "SUCCEEDED", "SUCCEEDED");
        assertThat(ledger.status("fetch", "stale")).containsOnly("false");
        assertThat(ledger.typePrinted(stopped, "Then go on").succeeded().out()).contains("3 succeeded");
        assertThat(ledger.overAll("backfill --resume").out()).contains("3 already done");
    }
}
