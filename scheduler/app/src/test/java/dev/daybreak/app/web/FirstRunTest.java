package dev.daybreak.app.web;

import static dev.daybreak.scheduler.Site.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import dev.daybreak.engine.Costly;
import dev.daybreak.engine.Slow;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;

/** What a newcomer sees who follows the README. */
@Slow
@Costly
class FirstRunTest {
    /** In the example's time zone this is 00:01. A newcomer may start at any time of day. */
    private static final Instant START = Instant.parse("2027-03-09T16:01:00Z");

    @TempDir
    Path directory;

    @Test
    void endsOnAHealthyTodayAndOneCommandMakesABadOneThatExplainsItself() {
        Clock clock = Clock.offset(Clock.systemUTC(), Duration.between(Instant.now(), START));
        Cli cli = new Cli(directory, clock).withExample("marketplace").withSharedState();
        cli.run("backfill", "--days", "2").succeeded();

        try (var served = new Served(cli);
                var browser = Browser.shared(served)) {
            browser.sees("h1", "Today’s data is ready.");
            assertThat(browser.driver().findElements(By.id("attention"))).isEmpty();

            assertThat(cli.run("run", "--param", "fault=half_feed").exited(1).out())
                    .containsPattern("Rerun from where it went wrong: .* run sim_listing --bizdate \\d+ --downstream");
            Path mails = cli.directory().resolve(".daybreak/mail");
            eventually()
                    .untilAsserted(() -> assertThat(mails)
                            .isDirectoryContaining(
                                    mail -> cli.read(mail.toString()).contains("Rerun from where it went wrong")));
            browser.driver().navigate().refresh();
            browser.sees("h1", "Today’s data is not ready: ods_product_th is blocked");
            browser.sees("#leading-cause", "the limit is 35%");
            browser.sees("#attention", "it first appears in sim_listing");
            assertThat(browser.find("#attention").getText()).doesNotContain("stale");

            browser.follow("Rerun from sim_listing…");
            browser.click("#confirm");
            browser.sees("h1", "sim_listing");
            browser.driver().get(served.url() + "/");
            browser.sees("h1", "Today’s data is ready.");
            assertThat(browser.complaints()).isEmpty();
        }
    }
}
