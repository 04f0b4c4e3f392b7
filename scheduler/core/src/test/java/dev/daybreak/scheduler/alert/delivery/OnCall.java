package dev.daybreak.scheduler.alert.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import dev.daybreak.dqc.judge.Band;
import dev.daybreak.dqc.judge.CheckResult;
import dev.daybreak.dqc.judge.Finding;
import dev.daybreak.dqc.judge.Verdict;
import dev.daybreak.dqc.measure.QualityReport;
import dev.daybreak.engine.warehouse.TestClock;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.scheduler.ManualServer;
import dev.daybreak.scheduler.Site;
import dev.daybreak.scheduler.alert.StoredAlert;
import dev.daybreak.scheduler.alert.channel.Receiver;
import dev.daybreak.scheduler.alert.outbox.Acknowledger;
import dev.daybreak.scheduler.attempt.Attempt;
import dev.daybreak.scheduler.instance.Derivation;
import dev.daybreak.scheduler.instance.Outcome;
import dev.daybreak.scheduler.queue.WorkSource;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.sql.table.TableName;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalTime;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A scheduled task named clicks, and a webhook that hears of it. The clock starts at 00:10. Each round of delivery has
 * new objects, so nothing but the database carries over, as after a restart.
 */
final class OnCall implements AutoCloseable {
    static final Outcome SUCCESS = Outcome.Completed.withoutTables(Derivation.NONE);

    final TestClock clock = Site.clockAt("00:10");
    final Receiver receiver = new Receiver();
    final Site site;
    final ManualServer server;

    /** @param settings of {@code alerts}, in YAML's flow style */
    OnCall(Path directory, String schedule, String settings) {
        site = new Site(directory, clock);
        configure(settings);
        site.gate("clicks", "--@schedule=" + schedule + "\n--@owner=ann@example.com");
        server = new ManualServer(site);
    }

    void configure(String settings) {
        site.configure("start: 20221001", "alerts: {webhooks: [{url: '" + receiver.url() + "'}], " + settings + "}");
    }

    static Outcome failure(String message) {
        return Outcome.Failed.retryable(message);
    }

    static Outcome checked(Verdict verdict, String rule, int value) {
        var finding = new Finding(verdict, BigDecimal.valueOf(value), null, Band.OPEN, Band.OPEN, "it is " + value);
        var result = new CheckResult(TableName.of("clicks"), rule, "", 1, finding, verdict == Verdict.BLOCK);
        return new Outcome.Completed(
                Optional.empty(), QualityReport.EMPTY.withResults(List.of(result)), Derivation.NONE);
    }

    /** Ends the instance that is due in this way. */
    void scheduled(Outcome outcome) {
        server.reconcile();
        server.finish(server.claimScheduled().orElseThrow(), outcome);
    }

    /** The same, followed by a round of delivery and an hour. Returns the round's headlines. */
    List<String> hour(Outcome outcome) {
        scheduled(outcome);
        List<String> heard = after("0s");
        clock.advance(Duration.ofHours(1));
        return heard;
    }

    /** Runs all instances of the day that have come again, and ends each as the function says. */
    void rerun(Function<InstanceKey, Outcome> outcome) {
        long id = server.submit(Request.run(Site.DAY, "clicks"));
        WorkSource source = WorkSource.request(id);
        for (Optional<Attempt> next = server.claim(source); next.isPresent(); next = server.claim(source)) {
            server.finish(next.get(), outcome.apply(next.get().key()));
        }
        server.queue.requests().finish(id);
    }

    void mend(String time) {
        site.markSuccess(new InstanceKey("clicks", Site.DAY, LocalTime.parse(time)));
    }

    StoredAlert acknowledge(long id, @Nullable String snooze) {
        return new Acknowledger(site.state, clock)
                .acknowledge(id, Site.ADA, Optional.ofNullable(snooze).map(time -> Duration.parse("PT" + time)))
                .orElseThrow();
    }

    /** Returns the headlines that the webhook gets in one round, some time later. */
    List<String> after(String time) {
        clock.advance(Duration.parse("PT" + time));
        int before = receiver.calls().size();
        ProjectConfig config = config();
        try (var delivery = new AlertDelivery(site.state, () -> config, clock)) {
            delivery.chase();
            assertThat(delivery.drain()).isEmpty();
        }
        return receiver.calls().stream()
                .skip(before)
                .map(call -> call.json().path("subject").asText().replaceAll("^\\[.*?] | - .*| clicks 20221001", ""))
                .toList();
    }

    ProjectConfig config() {
        return site.files.load().config();
    }

    JsonNode last() {
        return Iterables.getLast(receiver.calls()).json();
    }

    String lastText() {
        return last().path("text").asText();
    }

    List<StoredAlert> listed() {
        return site.all().alerts().recent(Long.MAX_VALUE, 100);
    }

    @Override
    public void close() {
        receiver.close();
        site.close();
    }
}
