package dev.daybreak.scheduler.submission;

import static dev.daybreak.scheduler.Site.ADA;
import static dev.daybreak.scheduler.Site.DAY;
import static dev.daybreak.scheduler.Site.key;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.engine.warehouse.TestClock;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.ManualServer;
import dev.daybreak.scheduler.Site;
import dev.daybreak.scheduler.attempt.Attempt;
import dev.daybreak.scheduler.request.InstanceName;
import dev.daybreak.scheduler.request.Request;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A running total to which each instance adds 1, and of which some instances are then asked to add 10. */
class ReplaysTest {
    private static final Request TENS = Request.run(DAY).narrowedTo(List.of(), Map.of("n", "10"));

    private Site site;
    private ManualServer server;

    @BeforeEach
    void open(@TempDir Path directory) {
        TestClock clock = Site.clockAt("23:00");
        clock.advance(Duration.ofDays(4));
        site = new Site(directory, clock);
        site.configure("params: {n: '1'}");
    }

    @AfterEach
    void close() {
        site.close();
    }

    @Test
    void theLaterHoursOfTheSameDayAreReplayedWithoutTheRequestsValues() throws InterruptedException {
        total("--@schedule=cron 0 0 1,2 * * ?", 1);

        run(Request.run(new InstanceName(new InstanceKey("total", DAY, LocalTime.of(1, 0)), true))
                .computingAs(TENS));

        assertThat(site.sql("SELECT n FROM total")).containsExactly("11");
    }

    @Test
    void anInstanceAfterAGapIsBuiltAgainOnTheReplayOfTheGap() throws InterruptedException {
        total("", 3);

        run(TENS.limitedTo(List.of(key("total", 0), key("total", 2))));

        assertThat(site.sql("SELECT n FROM total")).containsExactly("21");
    }

    @Test
    void anotherTaskOfTheSameDateIsReplayedWithoutTheRequestsValuesAlsoAfterAResume() throws InterruptedException {
        site.files.task(
                "bonus",
                "--@extra_input=first",
                "INSERT OVERWRITE TABLE total SELECT 100 * ${n} + coalesce(sum(n), 0) FROM total;");
        total("--@extra_output=first", 1);
        Request asked = Request.run(DAY, "total").computingAs(TENS);
        long stopped = server.submit(asked);
        runOpenWork(stopped);
        assertThat(submissions().replayLater(site.files.load(), asked, stopped, RequestListener.SILENT))
                .isTrue();
        server.queue.requests().cancel(stopped, "stopped");

        runOpenWork(server.resume(stopped));

        assertThat(site.sql("SELECT n FROM total")).containsExactly("110");
    }

    @Test
    void theServersReplayWhatTheyTakeUpAlsoWhileTheRestIsStillHeldUp() throws InterruptedException {
        site.gate("feed", "");
        site.gate("other", "");
        site.gate("other_child", "", "other");
        total("--@extra_input=feed", 2);
        long id = server.submit(TENS);
        server.fail(server.claim(id).orElseThrow());
        server.fail(server.claim(id).orElseThrow());
        server.queue.requests().finish(id);

        server.queue.byHand(site.warehouse).markSuccess(key("feed", 0), Optional.empty(), ADA);
        runOpenWork(id);
        Request resume = Request.run(DAY, "total").with(Request.Flag.RESUME);
        assertThat(submissions()
                        .preview(site.files.load(), resume, site.warehouse)
                        .replays())
                .isOne();
        submissions().retireSpent(site.files.load());
        runOpenWork(id);

        assertThat(site.sql("SELECT n FROM total")).containsExactly("11");
    }

    private void total(String annotation, int days) throws InterruptedException {
        site.files.task(
                "total",
                annotation,
                "CREATE TABLE IF NOT EXISTS total (n BIGINT);",
                "INSERT OVERWRITE TABLE total SELECT ${n} + coalesce(sum(n), 0) FROM total;");
        server = new ManualServer(site);
        run(Request.backfill(DAY, DAY.plusDays(days - 1L)));
    }

    private void run(Request request) throws InterruptedException {
        long id = server.submit(request);
        do {
            runOpenWork(id);
        } while (submissions().replayLater(site.files.load(), request, id, RequestListener.SILENT));
        server.queue.requests().finish(id);
    }

    private void runOpenWork(long id) throws InterruptedException {
        for (Optional<Attempt> next = server.claim(id); next.isPresent(); next = server.claim(id)) {
            server.finish(next.get(), site.runner().run(next.get()));
        }
    }

    private Submissions submissions() {
        return new Submissions(server.queue);
    }
}
