package dev.daybreak.app.cli.change;

import static dev.daybreak.app.cli.change.Shop.TODAY;
import static dev.daybreak.app.cli.change.Shop.diffs;
import static dev.daybreak.app.cli.change.Shop.states;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Edits and inputs that a task's own statements do not show. */
class IndirectEditsTest {
    @TempDir
    Path directory;

    private Shop shop;

    @BeforeEach
    void writeTheShop() {
        shop = Shop.in(directory.resolve("live"));
    }

    @Test
    void aCheckWaitsForWhatItReadsThroughAViewAndFollowsItsEdits() throws IOException {
        shop.cli().write("ddl/dear.sql", "CREATE VIEW dear AS SELECT * FROM orders WHERE amount > ${least};");
        shop.cli().configure("params: {least: '15'}");
        shop.task(
                        "audit",
                        "--@param=most=1\n--@check=(SELECT count(*) FROM dear " + TODAY + ") = ${most}",
                        "n BIGINT",
                        "1")
                .backfilled();
        assertThat(shop.type("lineage orders.amount").succeeded().out()).contains("check:audit");

        assertThat(states(shop.replace("ddl/dear.sql", "${least}", "5").json("try", 1)))
                .containsExactly("audit BLOCKED");
        shop.replace("ddl/dear.sql", "> 5", "> 15").edit("audit", "most=1", "most=2");
        assertThat(states(shop.json("try", 1))).containsExactly("audit BLOCKED");
        shop.edit("audit", "most=2", "most=1").edit("orders", "amount FROM", "amount * 2 FROM");
        assertThat(states(shop.json("try", 1))).contains("audit BLOCKED");
    }

    @Test
    void aTableThatAViewMadeByHandHidesIsNeverReadWithoutItsDay() {
        shop.backfilled()
                .cli()
                .run("sql", "CREATE VIEW by_hand AS SELECT * FROM orders")
                .succeeded();
        shop.task("audit", "", "n BIGINT", "count(*) FROM by_hand " + TODAY);

        assertThat(shop.type("run audit --bizdate 20221003").exited(1).out())
                .contains("add to the script", "--@extra_input=orders");

        shop.edit("audit", "CREATE", "--@extra_input=orders\nCREATE")
                .type("run audit --bizdate 20221003")
                .succeeded();
        assertThat(shop.cli().rows("SELECT n FROM audit")).containsExactly("3");
    }

    @Test
    void anotherDefaultValueIsAnEditOfTheWriters() {
        shop.cli()
                .write("ddl/rate.sql", "CREATE TABLE rate (k BIGINT, x BIGINT DEFAULT 1) PARTITIONED BY (ds STRING);")
                .write("tasks/rate.sql", "INSERT INTO rate PARTITION (ds = '${bizdate}') (k) VALUES (1);");
        shop.backfilled().replace("ddl/rate.sql", "DEFAULT 1", "DEFAULT 7");

        assertThat(diffs(shop.json("try", 0))).containsExactly("rate +1 -1 ~0");
        shop.type("run --bizdate 20221003 --resume --outdated").succeeded();
        assertThat(shop.cli().rows("SELECT x FROM rate ORDER BY ds")).containsExactly("1", "1", "7");
    }

    @Test
    void theReadersOfATableThatIsNoLongerWrittenAreTriedOrNamed() throws IOException {
        String insert = "INSERT INTO extra PARTITION (ds = '${bizdate}') SELECT 1;";
        shop.cli()
                .write("ddl/extra.sql", "CREATE TABLE extra (n BIGINT) PARTITIONED BY (ds STRING);")
                .write("tasks/total.sql", shop.cli().read("tasks/total.sql") + insert);
        shop.task("counted", "", "n BIGINT", "count(*) FROM extra " + TODAY).backfilled();
        Shop branch = shop.branch(directory.resolve("branch")).edit("total", insert, "");
        Files.delete(directory.resolve("branch/tasks/items.sql"));

        JsonNode trial = branch.json("try --on ../live", 0);

        assertThat(states(trial)).containsExactly("total SUCCEEDED", "counted SUCCEEDED", "items NOT_RUN");
        assertThat(diffs(trial)).contains("extra +0 -1 ~0", "counted +1 -1 ~0");
        assertThat(trial.at("/tasks/0/reason").asText()).contains("no longer writes extra, which is read by counted");
        assertThat(trial.at("/tasks/2/reason").asText()).startsWith("removed");
    }

    @Test
    void aDataFileThatTheBranchChangesIsAnEdit() throws IOException {
        Shop branch = shop.backfilled().branch(directory.resolve("branch"));
        branch.cli().write("in/20221003.csv", shop.cli().read("in/20221003.csv"));
        assertThat(states(branch.json("try --on ../live", 0))).isEmpty();

        branch.replace("in/20221003.csv", "cocoa,20", "cocoa,25");

        assertThat(diffs(branch.json("try --on ../live", 0)))
                .containsExactly("raw +1 -1 ~0", "orders +0 -0 ~1", "total +1 -1 ~0");
    }

    @Test
    void theRowsOfAnUnloadAreCompared() {
        shop.cli().write("tasks/export.sql", "UNLOAD FROM (SELECT n FROM total " + TODAY + ") INTO LOCATION 'out.csv'");
        shop.backfilled().edit("export", "SELECT n", "SELECT n + 0 AS n");
        assertThat(diffs(shop.json("try --fail-on-diff", 0))).containsExactly("unload:out.csv +0 -0 ~0");

        shop.edit("export", "n + 0", "n * 100");

        assertThat(diffs(shop.json("try --fail-on-diff", 1))).containsExactly("unload:out.csv +1 -1 ~0");
    }

    @Test
    void whatLaterDatesAddedToALogIsNoPartOfTheEdit() {
        shop.cli()
                .write(
                        "tasks/log.sql",
                        "CREATE TABLE IF NOT EXISTS log (n BIGINT); INSERT INTO log SELECT n FROM total " + TODAY);
        shop.task("summed", "", "n BIGINT", "sum(n) FROM log").backfilled().edit("summed", "sum(n)", "sum(n) + 0");

        assertThat(diffs(shop.json("try --bizdate 20221001 --fail-on-diff", 0))).containsExactly("summed +0 -0 ~0");
    }

    @Test
    void aFileWithMoreDecimalPlacesThanTheColumnDiffers() {
        shop.cli()
                .run("sql", "CREATE TABLE price AS SELECT CAST(1.23 AS DECIMAL(10, 2)) AS p")
                .succeeded();
        shop.cli().write("same.csv", "p\n1.2300\n").write("finer.csv", "p\n1.2349\n");

        assertThat(shop.json("diff price --with same.csv", 0).get("columns")).isEmpty();
        assertThat(Shop.counts(shop.json("diff price --with finer.csv", 1))).isEqualTo("price +1 -1 ~0");
    }
}
