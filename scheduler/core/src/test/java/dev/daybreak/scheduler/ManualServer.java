package dev.daybreak.scheduler;

import static dev.daybreak.migrations.jooq.Tables.NODE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.project.Project;
import dev.daybreak.scheduler.attempt.Attempt;
import dev.daybreak.scheduler.attempt.RunOptions;
import dev.daybreak.scheduler.instance.Claim;
import dev.daybreak.scheduler.instance.Derivation;
import dev.daybreak.scheduler.instance.Outcome;
import dev.daybreak.scheduler.instance.Standing;
import dev.daybreak.scheduler.node.NodeLease;
import dev.daybreak.scheduler.node.Pace;
import dev.daybreak.scheduler.queue.Publisher;
import dev.daybreak.scheduler.queue.WorkQueue;
import dev.daybreak.scheduler.queue.WorkSource;
import dev.daybreak.scheduler.request.Continuation;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.schedule.Reconciler;
import dev.daybreak.scheduler.submission.RequestListener;
import dev.daybreak.scheduler.submission.Submissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The scheduler's real parts with no threads: a test moves time, claims work and says how each attempt ends. */
public final class ManualServer {
    public final WorkQueue queue;
    public final NodeLease node;

    private final Site site;
    private final Reconciler reconciler;
    private final Publisher publisher;
    private Project project;

    public ManualServer(Site site) {
        this(site, site.files.load());
    }

    public ManualServer(Site site, Project project) {
        this.site = site;
        this.project = project;
        this.queue = new WorkQueue(site.state, site.clock, Pace.DEFAULT.lease());
        this.node = new NodeLease(site.state, Duration.ofHours(1), site.clock);
        this.reconciler = new Reconciler(site.state, queue, site.clock);
        this.publisher = queue.publisher(site.warehouse);
        node.serve(project);
    }

    public void reload() {
        project = site.files.load();
        node.serve(project);
    }

    public void reconcile() {
        reconciler.reconcile(project);
    }

    public long submit(Request request) {
        return new Submissions(queue).submit(project, request, "test", node.id(), RequestListener.SILENT);
    }

    public long resume(long id) {
        return new Submissions(queue)
                .resume(project, new Continuation(id, false), "test", node.id(), RequestListener.SILENT);
    }

    /** With the request's own options. */
    public Optional<Attempt> claim(long requestId) {
        Request request = site.all().requests().find(requestId).orElseThrow().request();
        return claim(WorkSource.request(requestId))
                .map(taken -> new Attempt(
                        taken.lease(),
                        project,
                        RunOptions.of(request, taken.lease().work()),
                        site.clock));
    }

    public Optional<Attempt> claimScheduled() {
        return claim(WorkSource.schedule(project, site.clock.instant()));
    }

    public Optional<Attempt> claim(WorkSource source) {
        return queue.attempts().claim(source, node.id(), node.name(), true) instanceof Claim.Taken taken
                ? Optional.of(new Attempt(taken.lease(), project, RunOptions.SCHEDULED, site.clock))
                : Optional.empty();
    }

    public Optional<Standing> finish(Attempt attempt, Outcome outcome) {
        return publisher.finish(attempt, outcome);
    }

    public Optional<Standing> succeed(Attempt attempt) {
        return publisher.finish(attempt, Outcome.Completed.withoutTables(Derivation.NONE));
    }

    public Optional<Standing> fail(Attempt attempt) {
        return publisher.finish(attempt, Outcome.Failed.retryable("it broke"));
    }

    /** Reconciles, then runs all scheduled work that is due. Returns what ran, in order. */
    public List<String> runDue(String... failing) {
        reconcile();
        return runAll(WorkSource.schedule(project, site.clock.instant()), failing);
    }

    /** Runs a request to its end. Returns what ran, in order. */
    public List<String> run(Request request, String... failing) {
        long id = submit(request);
        List<String> ran = runAll(WorkSource.request(id), failing);
        assertThat(queue.requests().finish(id)).as("the request has ended").isTrue();
        return ran;
    }

    public List<String> runLeftBehind() {
        return runAll(WorkSource.leftBehind(project));
    }

    /** As {@code kill -9} would, followed by another process noticing. */
    public void die() {
        site.state.dsl().deleteFrom(NODE).where(NODE.ID.eq(node.id())).execute();
        site.takeOver();
    }

    private List<String> runAll(WorkSource source, String... failing) {
        List<String> ran = new ArrayList<>();
        for (Optional<Attempt> next = claim(source); next.isPresent(); next = claim(source)) {
            Attempt attempt = next.get();
            ran.add(attempt.key().toString());
            Optional<Standing> standing =
                    List.of(failing).contains(attempt.key().toString()) ? fail(attempt) : succeed(attempt);
            assertThat(standing).as("the lease held").isPresent();
        }
        return ran;
    }
}
