package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.REQUEST_INSTANCE;
import static dev.daybreak.scheduler.Site.ADA;
import static dev.daybreak.scheduler.Site.DAY;
import static dev.daybreak.scheduler.Site.key;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybreak.engine.warehouse.TestClock;
import dev.daybreak.project.order.RequestPlan;
import dev.daybreak.scheduler.ManualServer;
import dev.daybreak.scheduler.Site;
import dev.daybreak.scheduler.attempt.Attempt;
import dev.daybreak.scheduler.instance.QueuedWork;
import dev.daybreak.scheduler.instance.Refusal;
import dev.daybreak.scheduler.request.Continuation;
import dev.daybreak.scheduler.request.Coverage;
import dev.daybreak.scheduler.request.Progress;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.request.RequestState;
import dev.daybreak.scheduler.request.RequestView;
import dev.daybreak.scheduler.submission.RequestPreview;
import dev.daybreak.scheduler.submission.Submissions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What happens between the end of a request and its resumption. The tasks write nothing, so the tests are quick. */
class ResumeTest {
    private static final Request WEST =
            Request.backfill(DAY, DAY.plusDays(2)).narrowedTo(List.of("a*"), Map.of("region", "west"));

    private final TestClock clock = Site.clockAt("23:00");
    private Site site;
    private ManualServer server;

    @BeforeEach
    void runThreeDays(@TempDir Path directory) {
        clock.advance(Duration.ofDays(2));
        site = new Site(directory, clock);
        site.configure("params: {region: east}");
        site.files.task("a", "--@extra_output=a", "SELECT '${region}';");
        start();
        server.run(Request.backfill(DAY, DAY.plusDays(2)));
    }

    @AfterEach
    void close() {
        site.close();
    }

    @Test
    void itKeepsToItsOwnInstancesThroughRenamesAdditionsAndRemovals() throws IOException {
        site.gate("a_gone", "");
        start();
        long first = stopAfter(server.submit(WEST.withParallel(3)), 2);
        Path tasks = site.files.directory().resolve("tasks");
        Files.move(tasks.resolve("a.sql"), tasks.resolve("订单.sql"));
        Files.delete(tasks.resolve("a_gone.sql"));
        site.gate("a_new", "");
        start();

        assertThat(preview(first).cautions())
                .map(Refusal::inOneLine)
                .containsExactly("leaving out a_gone, which the project no longer has");
        long second = stopAfter(server.resume(first), 1);
        long third = server.resume(first);

        assertThatThrownBy(() -> server.resume(second))
                .hasMessage("backfill %d was resumed as backfill %d, which is still running", second, third);
        assertThat(runAll(third)).containsExactly("订单 20221003");
        assertThat(view(third).request()).isEqualTo(WEST.withParallel(3));
        assertThat(view(third).progress()).isEqualTo(new Progress(1, 0, 0, 0, 2, 0, 0));
        assertThatThrownBy(() -> server.resume(third)).hasMessageContaining("has finished");
    }

    @Test
    void whatOthersHaveRunSinceCountsOnlyWithTheSameValues() {
        long id = stopAfter(server.submit(WEST), 1);
        runAll(server.submit(Request.run(DAY, "a")));
        runAll(server.submit(Request.run(DAY.plusDays(1), "a")));
        runAll(server.submit(Request.run(DAY.plusDays(2), "a").computingAs(WEST)));

        assertThat(preview(id).cautions())
                .map(Refusal::inOneLine)
                .satisfiesExactly(
                        warning -> assertThat(warning).endsWith("other values: a 20221002"),
                        warning -> assertThat(warning).startsWith("it keeps 1 outdated instance"));
        assertThat(submissions()
                        .preview(site.files.load(), WEST.with(Request.Flag.RESUME), site.warehouse)
                        .kept())
                .containsExactlyInAnyOrder(key("a", 0), key("a", 2));
        assertThat(runAll(server.resume(id))).containsExactly("a 20221002");
    }

    @Test
    void itTakesOverWhatAFailureHeldUpAndRespectsAMark() {
        site.gate("a_child", "", "a");
        start();
        long id = server.submit(WEST);
        server.fail(server.claim(id).orElseThrow());
        server.fail(server.claim(id).orElseThrow());
        runAll(id);
        server.queue.byHand(site.warehouse).markSuccess(key("a", 0), Optional.empty(), ADA);
        assertThat(view(id).state()).isEqualTo(RequestState.HELD_UP);

        assertThat(runAll(server.resume(id))).containsExactly("a_child 20221001", "a 20221002", "a_child 20221002");
        assertThat(site.states()).allMatch(state -> state.endsWith("SUCCEEDED"));
        assertThat(site.all().coverage().of(view(id), 5).troubles()).hasSize(2).allMatch(Coverage.Trouble::mended);
    }

    @Test
    void whatItLeftBehindIsNotFinishedByARunWithOtherValues() throws InterruptedException {
        site.files.task("a_child", "--@extra_input=a", "SELECT '${region}';");
        start();
        LocalDate before = DAY.minusDays(1);
        server.run(Request.run(before, "a"), "a 20220930");
        long id = server.submit(Request.run(before, "a_child").computingAs(WEST));
        Attempt behindAHole = server.claim(id).orElseThrow();
        server.finish(behindAHole, site.runner().run(behindAHole));
        server.queue.requests().finish(id);
        server.run(Request.run(before));
        clock.advance(Duration.ofHours(1));

        submissions().retireSpent(site.files.load());

        assertThat(view(id).progress()).isEqualTo(new Progress(0, 0, 0, 0, 0, 0, 1));
        assertThat(runAll(server.resume(id))).containsExactly("a_child 20220930");
    }

    @Test
    void aRunOfMidnightNamesItsTimeOnlyWhereTheDayHasOthers() {
        site.files.task("twice", "--@schedule=cron 0 0 0,12 * * ?", "--@extra_output=twice");
        start();
        server.run(Request.run(DAY, "twice"));

        assertThat(site.all().requests().runOf(key("twice", 0)).arguments()).endsWith("--at", "00:00");
        assertThat(site.all().requests().runOf(key("a", 0))).isEqualTo(Request.run(DAY, "a"));
    }

    @Test
    void ofTwoPeopleWhoHavePlannedOnlyTheFirstStartsIt() {
        RequestView stopped = view(stopAfter(server.submit(WEST), 1));
        long quicker = stopAfter(server.resume(stopped.id()), 0);

        assertThatThrownBy(() -> server.queue
                        .requests()
                        .resume(site.files.load(), stopped, false, new RequestPlan(List.of()), "bo", server.node.id()))
                .hasMessage("somebody else has just resumed it, as backfill " + quicker);
    }

    @Test
    void appendingAgainIsPermittedOnceForEachInstance() {
        long id = server.resume(stopAfter(server.submit(WEST.with(Request.Flag.APPEND_AGAIN)), 1));

        assertThat(Stream.of(0, 1)
                        .map(day -> new QueuedWork(
                                0, id, site.instance(key("a", day)).id(), key("a", day), List.of(), false))
                        .map(site.all().resumes()::wasFinishedBefore))
                .containsExactly(true, false);
    }

    @Test
    void whatCannotBeFinishedExactlyIsRefused() {
        long id = stopAfter(server.submit(WEST), 1);
        site.files.task("a", "--@schedule=hourly :00", "--@extra_output=a");
        start();
        assertThatThrownBy(() -> server.resume(id))
                .hasMessageStartingWith("a now runs hourly :00, so it no longer has the times");

        // So the migration leaves a request that had ended before it.
        site.state.dsl().deleteFrom(REQUEST_INSTANCE).execute();
        assertThatThrownBy(() -> server.resume(id))
                .hasMessageContainingAll(
                        "an earlier version",
                        "daybreak backfill 'a*' --from 20221001 --to 20221003 --param region=west");

        assertThat(server.queue.history().forgetRequests(clock.instant().plusSeconds(1), 10))
                .isEqualTo(2);
        assertThatThrownBy(() -> server.resume(id)).hasMessage("there is no run or backfill " + id);
    }

    private void start() {
        if (server != null) {
            server.die();
        }
        server = new ManualServer(site);
        new IdentitySteps(server.queue).follow(site.files.load());
    }

    private long stopAfter(long id, int successes) {
        IntStream.range(0, successes)
                .forEach(unused -> server.succeed(server.claim(id).orElseThrow()));
        server.queue.requests().cancel(id, ADA);
        return id;
    }

    private List<String> runAll(long id) {
        List<String> ran = new ArrayList<>();
        for (Optional<Attempt> next = server.claim(id); next.isPresent(); next = server.claim(id)) {
            ran.add(next.get().key().toString());
            server.succeed(next.get());
        }
        assertThat(server.queue.requests().finish(id)).isTrue();
        return ran;
    }

    private RequestPreview preview(long id) {
        return submissions().preview(site.files.load(), new Continuation(id, false), site.warehouse);
    }

    private Submissions submissions() {
        return new Submissions(server.queue);
    }

    private RequestView view(long id) {
        return site.all().requests().find(id).orElseThrow();
    }
}
