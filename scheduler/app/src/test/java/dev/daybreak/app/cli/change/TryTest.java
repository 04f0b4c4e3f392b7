package dev.daybreak.app.cli.change;

import static dev.daybreak.app.cli.change.Shop.TODAY;
import static dev.daybreak.app.cli.change.Shop.diffs;
import static dev.daybreak.app.cli.change.Shop.states;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.app.web.Served;
import dev.daybreak.engine.Disk;
import dev.daybreak.engine.Slow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Slow
class TryTest {
    private static final String DOUBLED = "id, item, amount * 2 FROM";

    @TempDir
    Path directory;

    private Shop shop;

    @BeforeEach
    void writeTheShop() {
        shop = Shop.in(directory.resolve("live"));
    }

    @Test
    void anEditRunsWithTheReadersOfItsColumnAndPublishesNothing() {
        shop.backfilled();
        assertThat(shop.type("try").succeeded().out()).startsWith("No task has changed");
        shop.edit("orders", "id, item, amount FROM", DOUBLED);

        JsonNode trial = shop.json("try", 0);

        assertThat(states(trial)).containsExactly("orders SUCCEEDED", "items UNAFFECTED", "total SUCCEEDED");
        assertThat(diffs(trial)).containsExactly("orders +0 -0 ~3", "total +1 -1 ~0");
        assertThat(trial.at("/tables/0/bizdate").asText()).isEqualTo("20221003");
        assertThat(trial.at("/tables/0/samples/0/after/amount").asInt()).isEqualTo(6);
        String query = "SELECT n FROM total ORDER BY ds";
        assertThat(shop.cli().rows(query, "--trial", trial.get("id").asText())).containsExactly("31", "32", "66");
        assertThat(shop.cli().rows(query)).containsExactly("31", "32", "33");
        assertThat(shop.cli()
                        .run("sql", "--trial", trial.get("id").asText(), "DROP TABLE total")
                        .exited(1)
                        .err())
                .contains("a trial can only be read");
        shop.type("try --fail-on-diff").exited(1);
        assertThat(shop.type("try --key total=m").exited(2).err()).contains("total has no such column");
    }

    @Test
    void aBranchIsTriedOnLiveDataWhileItsServerRuns() throws Exception {
        Shop branch =
                shop.backfilled().branch(directory.resolve("branch")).edit("orders", "id, item, amount FROM", DOUBLED);
        Files.move(directory.resolve("branch/tasks/total.sql"), directory.resolve("branch/tasks/renamed.sql"));
        try (Served served = new Served(shop.cli())) {
            JsonNode trial = branch.json("try --on ../live --from 20221002 --to 20221003", 0);

            assertThat(diffs(trial))
                    .containsExactly("orders +0 -0 ~3", "total +1 -1 ~0", "orders +0 -0 ~3", "total +1 -1 ~0");
            assertThat(states(trial)).contains("renamed SUCCEEDED");
            assertThat(branch.cli()
                            .rows(
                                    "SELECT sum(n) FROM total",
                                    "--trial",
                                    trial.get("id").asText()))
                    .containsExactly("161");
            served.get("/healthz").is(200);
        }
    }

    @Test
    void aTaskThatIsNotDueIsTriedOnEmptySourcesAndOtherwiseListed() {
        shop.cli()
                .write("tasks/weekly.sql", "--@schedule=weekly wed 03:05\nSELECT nosuch;")
                .write("tasks/by_hand.sql", "--@schedule=manual\nSELECT nosuch;");

        for (String tasks : List.of("--all ", "", "week* by* ")) {
            assertThat(states(shop.json("try " + tasks + "--empty-sources", 1)))
                    .contains("weekly FAILED", "by_hand FAILED");
            assertThat(states(shop.json("try " + tasks + "--bizdate 20221003", 0)))
                    .contains("weekly NOT_RUN", "by_hand NOT_RUN");
        }
        assertThat(shop.type("try weekly").succeeded().out())
                .contains("it is not due, as it runs weekly wed 03:05; try it with --bizdate 20220927");
    }

    @Test
    void aCallerIsLentTheFunctionsOfTasksThatHaveNeverRun() {
        shop.cli()
                .write("tasks/inner.sql", "CREATE SQL FUNCTION one(@n BIGINT) AS @n + 1;")
                .write("tasks/outer.sql", "CREATE SQL FUNCTION two(@n BIGINT) AS one(one(@n));")
                .write("ddl/three.sql", "CREATE SQL FUNCTION three(@n BIGINT) AS two(@n) + 1;");
        shop.task("caller", "", "n BIGINT", "three(4)");

        JsonNode trial = shop.json("try caller --from 20221002 --to 20221003", 0);

        assertThat(states(trial)).containsExactly("caller SUCCEEDED", "caller SUCCEEDED");
        assertThat(trial.at("/tasks/0/reason").asText()).contains("with function two as outer would define it");
        assertThat(trial.at("/tables/0/samples/0/after/n").asInt()).isEqualTo(7);
        assertThat(states(shop.json("try caller --empty-sources", 0))).containsExactly("caller SUCCEEDED");
    }

    @Test
    void aFailureOrABlockStopsTheDescendantsAndExitsWithOne() {
        shop.backfilled().edit("orders", "id, item, amount FROM", "id, item, -amount FROM");
        JsonNode blocked = shop.json("try", 1);
        shop.edit("orders", "-amount", "amonut");
        JsonNode failed = shop.json("try", 1);

        assertThat(states(blocked)).containsExactly("orders BLOCKED", "items NOT_RUN", "total NOT_RUN");
        assertThat(diffs(blocked)).containsExactly("orders +0 -0 ~3");
        assertThat(failed.at("/tasks/0/reason").asText()).contains("tasks/orders.sql:4:", "did you mean amount?");
        assertThat(failed.at("/tasks/1/reason").asText()).isEqualTo("orders 20221003 has failed");
        assertThat(shop.json("alerts", 0).get("alerts")).isEmpty();
    }

    @Test
    void aNewCheckIsTriedAndLaterDatesAreJudgedByTheTrialsOwn() {
        shop.task("total", "--@check=sum(n) change vs 1d block 50%", "n BIGINT", "sum(amount) FROM orders " + TODAY)
                .backfilled();
        shop.edit("items", "CREATE", "--@check=max(n) < 2\nCREATE");
        assertThat(states(shop.json("try", 1))).containsExactly("items BLOCKED");

        shop.edit("total", "sum(amount)", "sum(amount) * 10");
        assertThat(states(shop.json("try total", 1))).containsExactly("total BLOCKED");
        assertThat(states(shop.json("try total --from 20221001 --to 20221003", 0)))
                .containsOnly("total SUCCEEDED");
    }

    @Test
    void whereThePublishedRowsAreStaleOrMissingOnlyTheEditShows() {
        shop.type("backfill --from 20221001 --to 20221002").succeeded();
        shop.type("run raw --bizdate 20221003").succeeded();
        shop.cli()
                .run("sql", "UPDATE raw SET amount = 500 WHERE ds = '20221002' AND id = 2")
                .succeeded();
        shop.edit("orders", "id, item, amount FROM", "id, item, IF(id = 3, 21, amount) FROM");

        for (String date : List.of("20221002", "20221003")) {
            JsonNode trial = shop.json("try --bizdate " + date, 0);
            assertThat(diffs(trial)).contains("orders +0 -0 ~1", "total +1 -1 ~0");
            JsonNode total = trial.get("tables").get(trial.get("tables").size() - 1);
            assertThat(total.at("/samples/0/after/n").asInt()
                            - total.at("/samples/1/before/n").asInt())
                    .isEqualTo(1);
        }
    }

    @Test
    void anUnchangedLoadIsNotRepeatedAndAnEditedOneIs() throws IOException {
        shop.backfilled();
        Files.delete(directory.resolve("live/in/20221003.csv"));
        assertThat(shop.json("try --all --fail-on-diff", 0)
                        .at("/tasks/0/reason")
                        .asText())
                .contains("not repeated");

        Shop branch = shop.branch(directory.resolve("branch")).edit("raw", "in/${bizdate}", "in/20221001");
        assertThat(diffs(branch.json("try --on ../live", 0)))
                .containsExactly("raw +1 -1 ~0", "orders +0 -0 ~1", "total +1 -1 ~0");
    }

    @Test
    void aLoadIntoAScratchTableRunsWithBothScripts() {
        shop.cli().write("tasks/staged.sql", """
                CREATE TABLE scratch (id BIGINT); LOAD INTO TABLE scratch FROM LOCATION 'in/${bizdate}.csv';
                CREATE TABLE IF NOT EXISTS staged (id BIGINT) PARTITIONED BY (ds STRING);
                INSERT OVERWRITE TABLE staged PARTITION (ds = '${bizdate}') SELECT id FROM scratch WHERE id > 0; DROP TABLE scratch;""");
        shop.backfilled().edit("staged", "id > 0", "id > 1").cli().write("in/20221003.csv", "id\n1\n7\n8\n9\n");

        assertThat(diffs(shop.json("try", 0))).containsExactly("staged +0 -1 ~0");
    }

    @Test
    void noProcessRunsAndNothingIsUnloaded() throws IOException {
        shop.cli()
                .write("tasks/mail.sh", "#@extra_input=total\n#@extra_output=mailed\ntouch ran")
                .write("tasks/export.sql", "UNLOAD FROM (SELECT * FROM total " + TODAY + ") INTO LOCATION 'out.csv'");
        shop.task("after_mail", "--@extra_input=mailed", "n BIGINT", "1")
                .backfilled()
                .edit("total", "sum(amount)", "max(amount)");
        Files.delete(directory.resolve("live/ran"));
        Files.delete(directory.resolve("live/out.csv"));

        assertThat(states(shop.json("try", 0)))
                .containsExactly("total SUCCEEDED", "export SUCCEEDED", "mail NOT_RUN", "after_mail NOT_RUN");
        assertThat(directory.resolve("live/ran")).doesNotExist();
        assertThat(directory.resolve("live/out.csv")).doesNotExist();
    }

    @Test
    void anAddedColumnReachesOnlyAStarAndAnEditedViewItsReaders() {
        shop.cli()
                .write("ddl/views.sql", "CREATE VIEW cheap AS SELECT id, ds FROM orders WHERE amount < 15")
                .write(
                        "tasks/copy.sql",
                        "DROP TABLE IF EXISTS copy; CREATE TABLE copy AS SELECT * EXCEPT (item) FROM orders " + TODAY);
        shop.task("bargains", "", "n BIGINT", "count(*) FROM cheap " + TODAY).backfilled();
        shop.edit("orders", "amount BIGINT)", "amount BIGINT, tax BIGINT)")
                .edit("orders", "amount FROM", "amount, 1 FROM");

        JsonNode trial = shop.json("try", 0);
        assertThat(states(trial))
                .containsExactly(
                        "orders SUCCEEDED",
                        "bargains UNAFFECTED",
                        "copy SUCCEEDED",
                        "items UNAFFECTED",
                        "total UNAFFECTED");
        assertThat(trial.get("tables").findValuesAsText("change")).containsExactly("added", "added");

        shop.replace("ddl/views.sql", "15", "5");
        assertThat(diffs(shop.json("try", 0))).contains("bargains +1 -1 ~0");
    }

    @Test
    void anOldDateOfAnUndatedTableIsComparedWithItsOwnVersion() {
        shop.cli()
                .write(
                        "tasks/latest.sql",
                        "CREATE TABLE IF NOT EXISTS latest (id BIGINT, n BIGINT); INSERT OVERWRITE TABLE latest SELECT id, amount FROM orders "
                                + TODAY);
        shop.backfilled().edit("latest", "id, amount", "id, IF(id = 3, 0, amount)");

        assertThat(diffs(shop.json("try --bizdate 20221001 --key latest=id", 0)))
                .containsExactly("latest +0 -0 ~1");
    }

    @Test
    void withEmptySourcesEveryScriptIsTriedThoughNothingHasRun() {
        shop.task("newest", "", "n BIGINT", "count(*) FROM orders WHERE ds = MAX_PT('orders')")
                .edit("raw", "in/", "nowhere/")
                .edit("items", "count(*)", "cuont(*)");

        assertThat(states(shop.json("try --all --empty-sources", 1)))
                .containsExactly(
                        "raw SUCCEEDED", "orders SUCCEEDED", "items FAILED", "newest SUCCEEDED", "total SUCCEEDED");
        assertThat(shop.cli().rows("SHOW TABLES")).isEmpty();
    }

    @Test
    void valuesStayTextInMarkdown() {
        shop.backfilled().edit("orders", "id, item, amount FROM", "id, '@all | ``` <b>\\n# x', amount FROM");

        assertThat(shop.type("try --format markdown").succeeded().out())
                .contains("| `orders 20221003` | 3 | 3 | 0 | 0 | 3 | `item` |")
                .contains("````diff\n", "'@all | ``` <b>\\n# x'")
                .doesNotContain("\n# x");
    }

    @Test
    void aTrialThatDoesNotFitSaysSoAndHousekeepingRemovesADayOldOne() throws IOException {
        String id = shop.backfilled().json("try orders", 0).get("id").asText();
        Path staging = directory.resolve("live/.daybreak/warehouse/.staging");
        shop.type("clean").succeeded();
        assertThat(shop.cli().rows("SELECT count(*) FROM orders", "--trial", id))
                .containsExactly("9");

        for (Path file : Disk.list(staging)) {
            Files.setLastModifiedTime(
                    file,
                    FileTime.from(Files.getLastModifiedTime(file).toInstant().minus(Duration.ofHours(25))));
        }
        shop.type("clean").succeeded();
        shop.cli().configure("min_free_disk: 900000GB");

        assertThat(shop.type("try orders").exited(1).err()).contains("the trial does not fit", "min_free_disk");
        assertThat(staging).isEmptyDirectory();
        assertThat(shop.cli().run("sql", "--trial", id, "SELECT 1").exited(2).err())
                .contains("there is no trial");
    }

    @Test
    void aRemedyNamesTheProjectWhoseDataIsMissing() throws IOException {
        Shop branch = shop.backfilled().branch(directory.resolve("branch"));

        JsonNode trial = branch.json("try total --on ../live --bizdate 20221004", 1);

        assertThat(trial.at("/tasks/0/reason").asText()).contains("daybreak -C " + directory.resolve("live"));
    }
}
