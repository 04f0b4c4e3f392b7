package dev.daybreak.app.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import dev.daybreak.engine.Costly;
import dev.daybreak.engine.Slow;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** What an on-call person does, in a real browser. */
@Slow
@Costly
class BrowserTest {
    @TempDir
    static Path directory;

    @AutoClose
    Browser browser;

    static Cli cli;
    static Served served;

    @BeforeAll
    static void serve() {
        cli = Shop.in(directory).write("tasks/订单汇总.sh", "#@schedule=manual\necho 没有订单\nexit 1\n");
        served = new Served(cli);
    }

    @BeforeEach
    void signIn() {
        browser = Browser.shared(served);
    }

    @AfterAll
    static void stop() {
        served.close();
    }

    @Test
    void goesFromTheHomePageToABlockedCheckAndApprovesIt() {
        assertThat(browser.driver().getCurrentUrl()).isEqualTo(served.url() + "/");
        browser.sees("h1", "Today’s data is not ready: ods_order is blocked by a check and holds up 2 instances.");

        browser.follow("ods_order " + Shop.TODAY);
        browser.sees("#checks", "every(price > 0)");
        browser.sees("#checks .data", Shop.MARKUP);
        browser.sees("#held-up", "ads_report");

        browser.follow("Approve…");
        browser.type("[name=by]", "Ada");
        browser.type("[name=reason]", "a refund");
        assertThat(served.state("ods_order", Shop.TODAY)).isEqualTo("BLOCKED");
        browser.click("#confirm");
        browser.sees("#reason", "approved by Ada (web): a refund");

        browser.follow("Overview");
        browser.sees("h1", "Today’s data is ready");
        browser.find(".grid a.succeeded[href='/tasks/ads_report/" + Shop.TODAY + "']");
        assertThat(cli.rows("select revenue from dws_sales where ds = '" + Shop.TODAY + "'"))
                .containsExactly("-1");
        assertThat(browser.complaints()).isEmpty();
    }

    @Test
    void startsABackfillAfterShowingItsPlan() {
        browser.follow("Backfills");
        browser.follow("New backfill…");
        browser.type("[name=task]", "ods_order");
        browser.driver().executeScript("choices.from.value = '2022-10-01'; choices.to.value = '2022-10-02'");
        browser.click("#plan");
        browser.sees("#outline", "Would run 2 instances of 1 task");

        browser.click("[name=downstream]");
        browser.sees("#outline", "Would run 6 instances of 3 tasks");
        assertThat(served.state("ods_order", "20221001")).isEmpty();

        browser.click("#confirm");
        browser.sees("h1", "Backfill of 20221001 to 20221002");
        browser.sees("#standing .counts", "6 succeeded");
        assertThat(served.state("ads_report", "20221002")).isEqualTo("SUCCEEDED");
        assertThat(browser.complaints()).isEmpty();
    }

    @Test
    void theGridIsSearchedAndWalkedByKeyboardWhileThePageUpdates() {
        browser.type("body", "/");
        browser.driver().switchTo().activeElement().sendKeys("report");
        browser.eventually(
                () -> assertThat(browser.find(".grid tbody").getText()).isEqualTo("ads_report"));
        assertThat(browser.driver().getCurrentUrl()).endsWith("/?q=report");

        served.act("/tasks/ads_report/pause", "").is(200);
        browser.driver().executeScript("schedule(0)");
        browser.sees("#attention", "1 task paused");
        served.act("/tasks/ads_report/resume", "").is(200);
        assertThat(browser.driver().switchTo().activeElement().getDomProperty("value"))
                .isEqualTo("report");

        browser.type(".grid tbody th a", Keys.ARROW_RIGHT);
        browser.driver().switchTo().activeElement().sendKeys(Keys.ENTER);
        browser.sees("h1", "ads_report 2022");
    }

    @Test
    void saysSoWhenItCanNoLongerUpdate() {
        browser.driver().executeCdpCommand("Network.enable", Map.of());
        browser.driver().executeCdpCommand("Network.setBlockedURLs", Map.of("urls", List.of("*")));
        try {
            browser.driver().executeScript("schedule(0)");
            browser.sees("#offline", "The server does not answer");
        } finally {
            browser.driver().executeCdpCommand("Network.setBlockedURLs", Map.of("urls", List.of()));
        }
        browser.driver().executeScript("schedule(0)");
        browser.eventually(
                () -> assertThat(browser.find("#offline").isDisplayed()).isFalse());
    }

    @Test
    void anAlertsLinkLeadsThroughSignInToItsTargetAlsoAfterAWrongToken() {
        served.act("/tasks/订单汇总/20220901/rerun", "").is(202);
        String alert = "a[href^='/tasks/%E8%AE%A2%E5%8D%95']";
        Served.until(() -> !served.page("/alerts").select(alert).isEmpty());
        String link = served.url() + served.page("/alerts").select(alert).attr("href") + "?at=00:00&attempt=1#log";
        browser.forgetCookies();

        browser.driver().get(link);
        browser.type("[name=token]", "wrong" + Keys.ENTER);
        browser.sees(".note", "not one of this project's tokens");
        browser.type("[name=token]", served.readerToken() + Keys.ENTER);

        browser.sees("#log:target", "没有订单");
        assertThat(browser.driver().getCurrentUrl()).isEqualTo(link);
    }

    @Test
    void aReaderSignsInByALinkAndCanGoOnToActAndSignOut() {
        String readersLink = served.url() + "/login?token=" + served.readerToken();
        browser.forgetCookies();
        browser.resize(360, 740);
        browser.driver().get(readersLink);
        assertThat(browser.driver().getCurrentUrl()).isEqualTo(served.url() + "/");
        assertThat(browser.overflow()).isZero();
        browser.click("#session button");
        browser.sees("h1", "Sign in");

        browser.driver().get(readersLink);
        browser.follow("Backfills");
        browser.follow("Sign in to act");
        browser.type("[name=token]", served.token() + Keys.ENTER);
        browser.sees(".heading", "New backfill…");

        browser.driver().get(served.url() + "/login?next=/backfills&token=" + served.readerToken());
        browser.sees(".heading", "New backfill…");

        browser.click("#session button");
        browser.sees("h1", "Sign in");
        assertThat(browser.driver().manage().getCookies()).isEmpty();
    }

    @Test
    void saysSoWhenItsSessionEndsAndLeadsBackAfterSigningIn() {
        String address = served.url() + "/?q=report#grid";
        browser.driver().get(address);
        browser.forgetCookies();

        browser.driver().executeScript("schedule(0)");
        browser.sees("#offline", "Your session has ended. This is how things stood at");
        browser.follow("Sign in again");
        browser.type("[name=token]", served.token() + Keys.ENTER);

        browser.sees(".grid tbody", "ads_report");
        assertThat(browser.driver().getCurrentUrl()).isEqualTo(address);
    }

    @Test
    void everyPageFitsAPhone() {
        browser.resize(360, 740);
        for (String path : List.of(
                "/",
                "/tasks/ods_order",
                "/tasks/ods_order/" + Shop.TODAY,
                "/tasks/ods_order/" + Shop.TODAY + "/rerun",
                "/graph",
                "/timeline",
                "/tables",
                "/tables/ods_order",
                "/backfills",
                "/alerts",
                "/audit")) {
            browser.driver().get(served.url() + path);
            assertThat(browser.overflow()).as("how far %s is too wide", path).isZero();
        }
        assertThat(browser.complaints()).isEmpty();
    }
}
