package dev.daybreak.app.web;

import static dev.daybreak.app.web.Troubles.remedy;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.app.web.page.Links;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each kind of trouble is met as the person on call meets it, and is ended with the page's own buttons. */
class InstancePageTest {
    @TempDir
    static Path directory;

    static Troubles troubles;
    static Served served;

    @BeforeAll
    static void serve() {
        troubles = Troubles.in(directory);
        served = troubles.served();
    }

    @AfterAll
    static void stop() {
        troubles.close();
    }

    @Test
    void aHoleIsListedItsAlertIsSnoozedAndItIsFilled() {
        troubles.run("week", 3);
        try (Browser browser = Browser.shared(served)) {
            browser.driver().get(served.url() + Troubles.address("week", 3));
            browser.sees("#holes", "订单/ds=20221002 " + Troubles.FEED + " 20221002 Never ran");

            browser.follow("Acknowledge…");
            browser.click("option[value='2h']");
            browser.find("[name=by]").clear();
            browser.type("[name=by]", "小李");
            browser.click("#confirm");
            browser.sees("#alerts", "Taken by 小李 (web) at 12:00, until 14:00");

            browser.click("#remedies .primary");
            browser.sees("#outline", "Would run 4 instances of 2 tasks");
            browser.click("#confirm");
            served.awaitState("week", "20221003", "SUCCEEDED");
            assertThat(browser.complaints()).isEmpty();
        }
        assertThat(troubles.numbers("week")).containsExactly("3", "6");
        assertThat(troubles.page("week", 3).select("#holes, #remedies, #alerts .button"))
                .isEmpty();
    }

    @Test
    void aBrokenRuleIsExplainedAndAnOutdatedInstanceShowsWhatChanged() {
        troubles.run("sales", 2, "\"upstream\": true");
        try (Browser browser = Browser.shared(served)) {
            browser.driver().get(served.url() + Troubles.address("sales", 2));
            browser.sees(".segments", "地区 = <b>东 20 200 100%");
            browser.sees("#remedies .command", "daybreak run raw --bizdate 20221002 --downstream");
            assertThat(served.page(browser.find("#held a").getDomAttribute("href"))
                            .select("main")
                            .text())
                    .contains("sales", "Published, and held");
            browser.follow("Go to the task raw");
            browser.sees("h1", "raw 20221002");

            browser.driver().get(served.url() + Troubles.address("old", 1));
            browser.sees("#changes", "The view one has changed.");
            browser.sees("#changes tr:last-child ins", "SELECT 10 * n * ${rate} FROM one");
            assertThat(browser.complaints()).isEmpty();
        }
        assertThat(served.get("/api/v1/causes").json().findValuesAsText("post"))
                .contains("/api/v1/tasks/raw/20221002/rerun?downstream=true");
        Document outdated = troubles.page("old", 1);
        assertThat(outdated.select("#changes del").text()).contains("It was").doesNotContain(Troubles.SECRET);
        assertThat(diagnosis("old", 1).toString()).contains("10 * n").doesNotContain(Troubles.SECRET);

        troubles.press(outdated, "Compute it with the present", "run old --bizdate 20221001");
        assertThat(troubles.page("old", 1).select("#changes, #remedies")).isEmpty();
        assertThat(troubles.run("old", 1, "\"param\": \"rate=31337\"")
                        .select("#changes li")
                        .eachText())
                .containsExactly(
                        "The script is the same.", "The variable rate has changed.", "It was run with --param rate.");
    }

    @Test
    void noPageShowsASecretThatAScriptHolds() {
        Document instance = troubles.run("careless", 1);

        assertThat(instance.select("#statements").text()).contains("***");
        assertThat(instance.text()).doesNotContain(Troubles.SECRET);
        assertThat(served.page("/tasks/careless").select("#script").text())
                .contains("***")
                .doesNotContain(Troubles.SECRET);
    }

    @Test
    void datesThatHaveNoInstanceAreMarkedAsARange() {
        Document page = troubles.run("waived", 5);
        assertThat(page.select("#remedies b").eachText())
                .containsExactly("Fill the hole and go on", "Publish without it", "Declare that there is no data");
        assertThat(served.page(remedy(page, "Declare").select("a").attr("href"))
                        .select("form")
                        .text())
                .contains("3 instances of gappy", "gappy 20221002: Never ran");

        troubles.press(page, "Declare", "mark-success gappy --from 20221002 --to 20221004");

        served.awaitState("waived", "20221005", "SUCCEEDED");
        assertThat(served.page("/audit").text()).contains("gappy 20221003");
        served.act("/tasks/gappy/mark-success?from=20221001&to=20221230", "").is(400);
        served.act("/tasks/gapy/mark-success?from=20221001&to=20221001", "").is(404);
    }

    @Test
    void aMissingParentIsRunAndAReaderOnlySeesTheCommand() {
        Document page = troubles.run("child", 2);
        Document readOnly = served.get(Troubles.address("child", 2)).html();
        assertThat(readOnly.select("#remedies .command")).hasSize(3);
        assertThat(readOnly.select("#remedies .button, #alerts .button")).isEmpty();

        troubles.press(page, "Run what it needs", "run child --bizdate 20221002 --upstream --resume");
        assertThat(troubles.numbers("child")).containsExactly("2");
    }

    @Test
    void forceKeepsTheHourEvenAtMidnightAndTheVariablesButNotTheDescendants() {
        troubles.run("twice", 6, "\"downstream\": true, \"param\": [\"word=甲 &=+%\", \"rate=2\"]");

        troubles.press(
                served.page(Troubles.address("twice", 6) + "?at=00:00"),
                "Publish without it",
                "run twice --bizdate 20221006 --at 00:00 --param rate=2 --param 'word=甲 &=+%' --force");

        assertThat(served.state("twice", "20221006")).isEqualTo("SUCCEEDED WAITING");
        assertThat(troubles.numbers("twice")).containsExactly("6");
    }

    @Test
    void anExpiredPartitionIsComputedAgain() {
        Document page = troubles.run("late", 1);
        assertThat(page.select("#holes td").eachText())
                .containsExactly("brief/ds=20221001", "brief 20221001", "Expired");

        troubles.press(page, "Compute it again", "backfill brief --from 20221001 --to 20221001 --upstream");
        troubles.press(troubles.page("late", 1), "Then run this again", "run late --bizdate 20221001");
        assertThat(troubles.page("late", 1).select("#refused, #holes")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "log, 1, Add them again, run log --bizdate 20221001 --append-again",
        "users, 1, Replace it, run users --bizdate 20221001 --reload",
        "edited, 1, Compute it without, run edited --bizdate 20221001 --drop-edits",
        "latest, 1, Take the newest, run latest --bizdate 20221001 --max-pt latest",
        "viewer, 1, Compute that version, run viewer --bizdate 20221001 --upstream",
        "total, 2, Compute it again from there, backfill total --from 20221001 --to 20221002"
    })
    void aRefusalEndsWithItsOneOverride(String task, int day, String purpose, String command) {
        Document refused = troubles.run(task, day);
        int attempts = refused.select("#attempts li").size();

        troubles.press(refused, purpose, command);

        Document after = troubles.page(task, day);
        assertThat(after.select("#attempts li")).hasSize(attempts + 1);
        assertThat(after.select("#attempts li").first().text()).contains("Succeeded");
        assertThat(after.select("#refused")).isEmpty();
    }

    @Test
    void anEmptyOutputOffersTheRerunTheApprovalAndTheAnnotation() {
        Document page = troubles.run("emptied", 1, "\"param\": \"rate=0\"");
        assertThat(page.select("#remedies .command").eachText())
                .contains("daybreak run emptied --bizdate 20221001 --param rate=0", "--@check=allow_empty");

        troubles.press(page, "Publish it without rows", "approve emptied --bizdate 20221001");
        assertThat(troubles.numbers("emptied")).isEmpty();
    }

    @Test
    void anApprovalOfOvertakenDataOffersTheRerun() {
        troubles.run("held", 1);
        troubles.cli().run("sql", "UPDATE stock SET n = 1").succeeded();
        String approve = Troubles.address("held", 1) + "/approve";
        assertThat(served.act(approve, "")
                        .is(409)
                        .json()
                        .at("/error/remedies/0/post")
                        .asText())
                .isEqualTo("/api/v1/tasks/held/20221001/rerun");

        troubles.press(troubles.confirm(approve).is(409).html(), "Run it again", "run held --bizdate 20221001");
        assertThat(served.state("held", "20221001")).isEqualTo("SUCCEEDED");
    }

    @Test
    void anUndeliveredUnloadIsDeliveredThroughTheApi() throws IOException {
        Path unmounted = directory.resolve("share");
        Files.createSymbolicLink(directory.resolve("out"), unmounted);
        troubles.run("sent", 1);
        Files.createDirectory(unmounted);

        String post = diagnosis("sent", 1).at("/remedies/0/post").asText();
        assertThat(post).endsWith("/rerun?resume=true");
        troubles.confirm(post).is(202);
        served.awaitState("sent", "20221001", "SUCCEEDED");
        assertThat(directory.resolve("out/sent.csv")).exists();
    }

    @Test
    void whatMustBeTypedIsShownToCopyAndHasNoButton() throws IOException {
        assertThat(remedy(troubles.run("hidden", 1), "Declare the view")
                        .select(".command, a")
                        .eachText())
                .containsExactly("--@extra_input=zeta");

        try (Stream<Path> files = Files.walk(directory.resolve(".daybreak"))) {
            Files.writeString(
                    files.filter(file -> file.toString().matches(".*/frail\\b.*\\.parquet"))
                            .findFirst()
                            .orElseThrow(),
                    "torn");
        }
        assertThat(remedy(troubles.run("hurt", 1), "List the damage")
                        .select(".command, a")
                        .eachText())
                .containsExactly("daybreak verify");

        Document drifted = troubles.run("shaped", 2);
        Element alter = remedy(drifted, "To make it match");
        assertThat(alter.select("a")).isEmpty();
        String quoted = alter.select(".command").text().substring("daybreak sql ".length());
        troubles.cli()
                .run("sql", quoted.replaceAll("\\\\(')|'([^']*)'", "$1$2"))
                .succeeded();
        troubles.press(drifted, "Then run this again", "run shaped --bizdate 20221002");
        assertThat(served.state("shaped", "20221002")).isEqualTo("SUCCEEDED");
    }

    @Test
    void aScriptsOwnMessageNeverBecomesARemedy() {
        Document page = troubles.run("liar", 1);
        assertThat(page.select("#reason").text()).contains("daybreak sql 'drop table log;'");
        assertThat(page.select("#remedies")).isEmpty();
    }

    @Test
    void theFormsOfferTheRemediesOfWhatTheyRefuseOrForesee() {
        Document tooEarly = served.ask(
                        "GET", Troubles.address("zeta", 25) + "/rerun", "Authorization", "Bearer " + served.token())
                .is(400)
                .html();
        troubles.press(tooEarly, "To run it all the same", "run zeta --bizdate 20221025 --early");
        assertThat(served.state("zeta", "20221025")).isEqualTo("SUCCEEDED");

        assertThat(served.page(Troubles.address("child", 9) + "/rerun")
                        .select(".remedies .button")
                        .eachAttr("href"))
                .contains(
                        "/tasks/child/20221009/rerun?upstream=true&resume=true",
                        "/tasks/child/20221009/rerun?force=true");
    }

    @Test
    void aBackfillsSummaryIsTakenFromTheListAndLeadsOnlyToThisServer() {
        served.act("/backfills", "{\"task\": \"liar\", \"from\": 20221003, \"to\": 20221004}")
                .is(202);
        Served.until(() -> troubles.page("liar", 4).select("#alerts").text().contains("Summary"));
        String item = "#" + troubles.page("liar", 4).selectFirst("#alerts li").id();

        String form = served.page("/alerts").select(item + " .button").attr("href");
        assertThat(troubles.confirm(Links.with(form, "next", "//example.com"))
                        .is(303)
                        .header("Location"))
                .isEqualTo("/alerts");
        assertThat(troubles.page("liar", 3).select(item).text()).contains("Taken by web", "Take over…");
    }

    private static JsonNode diagnosis(String task, int day) {
        return served.get("/api/v1" + Troubles.address(task, day) + "/diagnosis")
                .is(200)
                .json();
    }
}
