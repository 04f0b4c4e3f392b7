package dev.daybreak.scheduler.dispatch;

import static dev.daybreak.scheduler.Site.eventually;
import static dev.daybreak.scheduler.Site.key;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.engine.warehouse.TestClock;
import dev.daybreak.scheduler.Scheduler;
import dev.daybreak.scheduler.Site;
import dev.daybreak.scheduler.instance.InstanceState;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InputWatchTest {

    private final TestClock clock = Site.clockAt("10:00");

    @Test
    void aRetryWaitsForAFileThatIsBeingWrittenAgain(@TempDir Path directory) {
        try (var site = new Site(directory, clock)) {
            site.files.file("in.csv", "half");
            site.files.file("tasks/a.sh", """
                    #@wait_for=file:in.csv
                    #@retries=1
                    grep -q whole in.csv
                    """);
            try (Scheduler ignored = site.serve()) {
                awaitReason(site, "to stay unchanged for 5 s");
                clock.advance(Duration.ofSeconds(5));
                awaitReason(site, "for retry 1 of 1");

                site.files.file("in.csv", "more than half");
                clock.advance(Duration.ofMinutes(1));
                awaitReason(site, "to stay unchanged for 5 s");

                site.files.file("in.csv", "the whole file");
                eventually().until(() -> {
                    clock.advance(Duration.ofMillis(500));
                    return site.instance(key("a", 0)).state() == InstanceState.SUCCEEDED;
                });
            }
            assertThat(site.alerts()).isEmpty();
        }
    }

    private static void awaitReason(Site site, String words) {
        eventually()
                .ignoreExceptions()
                .untilAsserted(
                        () -> assertThat(site.instance(key("a", 0)).reason()).contains(words));
    }
}
