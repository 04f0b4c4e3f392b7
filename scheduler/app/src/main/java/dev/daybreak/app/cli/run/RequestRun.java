package dev.daybreak.app.cli.run;

import dev.daybreak.app.cli.Exit;
import dev.daybreak.app.cli.Invocation;
import dev.daybreak.app.cli.Services;
import dev.daybreak.app.cli.StopSignal;
import dev.daybreak.project.LoadResult;
import dev.daybreak.project.Project;
import dev.daybreak.project.ProjectLoader;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.Scheduler;
import dev.daybreak.scheduler.audit.Actor;
import dev.daybreak.scheduler.housekeeping.Housekeeper;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.request.RequestHandle;
import dev.daybreak.scheduler.request.RequestSummary;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** One {@code run} or {@code backfill}, from loading the project to the closing summary. */
record RequestRun(Invocation invocation, RequestOptions options, Request request) {
    private static final Duration REDRAW = Duration.ofMillis(250);
    private static final int NAMES_SHOWN = 10;

    Exit run() throws InterruptedException {
        Project project = load();
        request.tasks().forEach(project::matching); // Refuses a mistyped name before any state is created.

        try (StopSignal stop = new StopSignal(invocation.console());
                Services services = Services.open(invocation);
                Scheduler scheduler = services.scheduler(project)) {
            if (options.dryRun) {
                new PlanReport(project, request, invocation.out()).print(scheduler.preview(request));
                return Exit.DONE;
            }
            RequestSummary summary = runToItsEnd(scheduler, stop);
            keepHouse(services, stop);
            scheduler.alerts().drain().forEach(invocation.err()::println);
            if (options.profile) {
                var instances = services.queries().instances();
                new ProfileReport(instances.lastAttemptsOf(summary.requestId(), request.from(), request.to()))
                        .printTo(invocation.out());
            }
            new SummaryReport(invocation, request)
                    .print(summary, services.queries().requests().refusals(summary.requestId()));
            return summary.succeeded() ? Exit.DONE : Exit.FAILED;
        }
    }

    /** A project that is only ever run by hand has no server to clean it. */
    private void keepHouse(Services services, StopSignal stop) {
        Housekeeper housekeeper = services.housekeeper();
        stop.whenRaised(housekeeper::stop);
        housekeeper.runIfDue(services.config()).stream()
                .flatMap(round -> round.failures().stream())
                .forEach(failure -> invocation.err().println("warning: " + failure));
    }

    private Project load() {
        LoadResult loaded = ProjectLoader.load(invocation.directory(), request.params());
        if (loaded.isValid() || !options.skipInvalid) {
            return Invocation.valid(loaded);
        }
        Project sound = loaded.withoutInvalid();
        loaded.errors().forEach(invocation.err()::println);
        invocation.err().println("warning: leaving out " + Wording.list(List.copyOf(loaded.invalid()), NAMES_SHOWN));
        return sound;
    }

    private RequestSummary runToItsEnd(Scheduler scheduler, StopSignal stop) throws InterruptedException {
        try (var display = new ProgressDisplay(invocation.console())) {
            Instant start = invocation.clock().instant();
            RequestHandle handle = scheduler.submit(request, Actor.localUser("").name(), display);
            stop.whenRaised(handle::cancel);
            if (!invocation.console().interactive()) {
                return handle.await();
            }
            while (true) {
                display.show(
                        handle.progress(),
                        Duration.between(start, invocation.clock().instant()));
                Optional<RequestSummary> summary = handle.await(REDRAW);
                if (summary.isPresent()) {
                    return summary.get();
                }
            }
        }
    }
}
