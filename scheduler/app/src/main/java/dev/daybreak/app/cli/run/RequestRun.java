package dev.daybreak.app.cli.run;

import dev.daybreak.app.cli.Exit;
import dev.daybreak.app.cli.Invocation;
import dev.daybreak.app.cli.Services;
import dev.daybreak.app.cli.StopSignal;
import dev.daybreak.dqc.calendar.Holidays;
import dev.daybreak.engine.workspace.StoredSchemas;
import dev.daybreak.project.LoadResult;
import dev.daybreak.project.Project;
import dev.daybreak.project.ProjectLoader;
import dev.daybreak.project.text.Wording;
import dev.daybreak.project.validate.Validation;
import dev.daybreak.project.validate.Validator;
import dev.daybreak.scheduler.Scheduler;
import dev.daybreak.scheduler.audit.Actor;
import dev.daybreak.scheduler.housekeeping.Housekeeper;
import dev.daybreak.scheduler.operation.InheritedTables;
import dev.daybreak.scheduler.query.RequestSummary;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.request.RequestView;
import dev.daybreak.scheduler.submission.RequestHandle;
import dev.daybreak.sql.declare.Stored;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** One {@code run} or {@code backfill}, from loading the project to the closing summary. */
record RequestRun(Invocation invocation, RequestOptions options, Request request) {
    private static final Duration REDRAW = Duration.ofMillis(250);
    private static final int NAMES_SHOWN = 10;

    /** For {@code --continue}. The request is read first, since the project is loaded with its variables. */
    static Exit continued(Invocation invocation, RequestOptions options, boolean namesDates)
            throws InterruptedException {
        if (namesDates || options.shapesARequest()) {
            throw new DaybreakException(
                    ErrorCode.USAGE,
                    "--continue finishes a request as it was asked for, so it takes only --outdated, --skip-invalid and --dry-run");
        }
        try (Services services = Services.openExisting(invocation)) {
            services.takeOverFromTheDead();
            long id = options.continuation().orElseThrow().id();
            return new RequestRun(
                            invocation,
                            options,
                            services.queries().resumes().resumable(id).request())
                    .run();
        }
    }

    Exit run() throws InterruptedException {
        LoadResult loaded = ProjectLoader.load(invocation.directory(), request.params());
        Project whole = options.skipInvalid && loaded.configIsValid() ? loaded.project() : Invocation.valid(loaded);
        try (StopSignal stop = new StopSignal(invocation.console());
                Services services = Services.open(invocation)) {
            Project project = options.skipInvalid ? withoutInvalid(loaded, services) : whole;
            if (options.continuation().isEmpty()) {
                request.tasks().forEach(project::matching); // Refuses a mistyped name before any state is created.
            }
            warnOfUnknownHolidays(project.holidays());
            if (loaded.isValid() && !options.dryRun) {
                InheritedTables.adopt(whole, request.params(), services.warehouse())
                        .forEach(invocation.err()::println);
            }
            return run(project, services, stop);
        }
    }

    private Exit run(Project project, Services services, StopSignal stop) throws InterruptedException {
        try (Scheduler scheduler = services.scheduler(project)) {
            if (options.dryRun) {
                new PlanReport(project, request, invocation.out())
                        .print(options.continuation()
                                .map(scheduler::preview)
                                .orElseGet(() -> scheduler.preview(request)));
                return Exit.DONE;
            }
            RequestSummary summary = runToItsEnd(scheduler, stop);
            keepHouse(services, stop);
            stop.whenRaised(scheduler.alerts()::stopWaiting);
            scheduler.alerts().drain().forEach(invocation.err()::println);
            if (request.has(Request.Flag.PROFILE)) {
                var instances = services.queries().instances();
                new ProfileReport(instances.lastAttemptsOf(summary.requestId(), request.from(), request.to()))
                        .printTo(invocation.out());
            }
            StateQueries queries = services.queries();
            RequestView ended = queries.requests().find(summary.requestId()).orElseThrow();
            new SummaryReport(
                            invocation,
                            project,
                            queries,
                            request,
                            queries.coverage().failedAsAsked(ended))
                    .print(summary, queries.requests().refusals(ended.id()));
            return summary.succeeded() ? Exit.DONE : Exit.FAILED;
        }
    }

    private void warnOfUnknownHolidays(Holidays holidays) {
        holidays.notCovering(request.to())
                .or(() -> holidays.notCovering(request.from()))
                .ifPresent(sentence ->
                        invocation.err().println("warning: " + sentence + "; Monday to Friday count as worked"));
    }

    /** A project that is only ever run by hand has no server to clean it. */
    private void keepHouse(Services services, StopSignal stop) {
        Housekeeper housekeeper = services.housekeeper();
        stop.whenRaised(housekeeper::stop);
        housekeeper.runIfDue(services.config()).stream()
                .flatMap(round -> round.failures().stream())
                .forEach(failure -> invocation.err().println("warning: " + failure));
    }

    private Project withoutInvalid(LoadResult loaded, Services services) {
        Validation validation = validation(loaded, services);
        validation.errors().forEach(invocation.err()::println);
        if (!validation.invalid().isEmpty()) {
            invocation
                    .err()
                    .println("warning: leaving out " + Wording.list(List.copyOf(validation.invalid()), NAMES_SHOWN));
        }
        return loaded.without(validation.invalid());
    }

    private Validation validation(LoadResult loaded, Services services) {
        if (!services.hasState()) {
            return Validator.against(Stored.nothing(), loaded, request.params());
        }
        try (StoredSchemas schemas = new StoredSchemas(services.warehouse())) {
            return Validator.against(schemas.stored(), loaded, request.params());
        }
    }

    private RequestSummary runToItsEnd(Scheduler scheduler, StopSignal stop) throws InterruptedException {
        try (var display = new ProgressDisplay(invocation.console())) {
            Instant start = invocation.clock().instant();
            String user = Actor.localUser("").name();
            RequestHandle handle = options.continuation()
                    .map(continuation -> scheduler.resume(continuation, user, display))
                    .orElseGet(() -> scheduler.submit(request, user, display));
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
