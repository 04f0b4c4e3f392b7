package dev.daybreak.scheduler.simulation;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.engine.Costly;
import dev.daybreak.engine.warehouse.TestClock;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.ManualServer;
import dev.daybreak.scheduler.Site;
import dev.daybreak.scheduler.attempt.Attempt;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.Outcome;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.submission.RequestListener;
import dev.daybreak.scheduler.submission.Submissions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Backfills a random project over dates that have run before, after their source has changed, and breaks the backfill
 * again and again. {@code -Ddaybreak.backfills=100} makes the long run.
 */
@Costly
class BrokenBackfillTest {
    /** Its project has two running totals, an undated table between them, and a log. */
    private static final long FIRST_SEED = Long.getLong("daybreak.seed", 4);

    private static final int DAYS = 4;

    /** The last day is left out, so that running totals have to be replayed into it. */
    private static final Request BACKFILL = Request.backfill(Site.DAY, Site.DAY.plusDays(DAYS - 2));

    private enum Break {
        STOP,
        STOP_WHILE_RUNNING,
        KILL_WHILE_RUNNING,
        FAILURE
    }

    @TempDir
    Path directory;

    private Site site;
    private ManualServer server;
    private final List<InstanceKey> succeeded = new ArrayList<>();

    static LongStream seeds() {
        return LongStream.range(FIRST_SEED, FIRST_SEED + Integer.getInteger("daybreak.backfills", 1));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void goingOnEndsWithTheTablesOfAnUnbrokenBackfill(long seed) throws InterruptedException {
        TestClock clock = Site.clockAt("23:00");
        clock.advance(Duration.ofDays(DAYS - 1));
        try (var opened = new Site(directory, clock)) {
            site = opened;
            var random = new Random(seed);
            var pipeline = new Pipeline(site, random, "");
            server = new ManualServer(site);
            fillSource(1);
            runUnbroken(Request.backfill(Site.DAY, Site.DAY.plusDays(DAYS - 1)));
            List<String> old = tables(pipeline);

            fillSource(1000);
            succeeded.clear();
            List<String> story = runBroken(random);
            List<String> broken = tables(pipeline);
            String told = pipeline + "\n" + story;
            assertThat(story).as(told).isNotEmpty();
            assertThat(succeeded.stream().filter(key -> key.task().equals(Pipeline.SOURCE)))
                    .as(told)
                    .hasSize(DAYS - 1)
                    .doesNotHaveDuplicates();

            runUnbroken(BACKFILL);
            assertThat(broken).as(told).isEqualTo(tables(pipeline)).isNotEqualTo(old);
        }
    }

    /** Goes on in either of the two ways, and returns what happened. */
    private List<String> runBroken(Random random) throws InterruptedException {
        List<String> story = new ArrayList<>();
        long id = server.submit(BACKFILL);
        while (!run(id, random.nextInt(5))) {
            Break how = Pipeline.pick(random, List.of(Break.values()));
            interrupt(id, how);
            boolean byNumber = random.nextInt(4) > 0;
            story.add(how + " after " + succeeded.size() + (byNumber ? ", --continue" : ", --resume"));
            id = byNumber ? server.resume(id) : server.submit(BACKFILL.with(Request.Flag.RESUME));
        }
        assertThat(site.all().requests().find(id).orElseThrow().succeeded())
                .as("%s", story)
                .isTrue();
        return story;
    }

    private void interrupt(long id, Break how) throws InterruptedException {
        Optional<Attempt> running = how == Break.STOP ? Optional.empty() : server.claim(id);
        if (how == Break.FAILURE && running.isPresent()) {
            server.fail(running.get());
            run(id, Integer.MAX_VALUE);
        } else if (how == Break.KILL_WHILE_RUNNING) {
            server.queue.takeover().handOver(server.node.id(), Outcome.Failed.lost("it was killed"));
            server = new ManualServer(site);
        } else {
            server.queue.requests().cancel(id, Site.ADA);
        }
    }

    private void runUnbroken(Request request) throws InterruptedException {
        long id = server.submit(request);
        run(id, Integer.MAX_VALUE);
        assertThat(site.all().requests().find(id).orElseThrow().succeeded()).isTrue();
    }

    /** Makes at most so many attempts, as the dispatcher would. Returns whether the request is over. */
    private boolean run(long id, int most) throws InterruptedException {
        for (int made = 0; made < most; made++) {
            Optional<Attempt> attempt = server.claim(id);
            if (attempt.isPresent()) {
                server.finish(attempt.get(), site.runner().run(attempt.get()))
                        .filter(standing -> standing.state() == InstanceState.SUCCEEDED)
                        .ifPresent(standing -> succeeded.add(attempt.get().key()));
            } else if (!new Submissions(server.queue)
                    .replayLater(site.files.load(), BACKFILL, id, RequestListener.SILENT)) {
                return server.queue.requests().finish(id);
            }
        }
        return false;
    }

    private void fillSource(int factor) {
        for (int day = 0; day < DAYS; day++) {
            site.files.file(
                    "in/" + Bizdates.format(Site.DAY.plusDays(day)) + ".csv", "n\n" + factor * (day + 1) + "\n");
        }
    }

    private List<String> tables(Pipeline pipeline) {
        return site
                .sql(pipeline.steps().stream()
                        .map(step -> "SELECT '%1$s' AS t, part, n FROM %1$s".formatted(step.table()))
                        .collect(joining(" UNION ALL ")))
                .stream()
                .sorted()
                .toList();
    }
}
