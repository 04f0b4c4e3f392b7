package dev.daybreak.app.web.task;

import static java.util.Comparator.comparing;

import com.google.common.collect.Lists;
import dev.daybreak.app.web.history.AlertRow;
import dev.daybreak.app.web.http.Backend;
import dev.daybreak.app.web.http.JsonReply;
import dev.daybreak.app.web.http.Lookup;
import dev.daybreak.app.web.http.Parameters;
import dev.daybreak.app.web.page.Mark;
import dev.daybreak.app.web.page.Pages;
import dev.daybreak.app.web.page.Text;
import dev.daybreak.app.web.remedy.Diagnosis;
import dev.daybreak.engine.warehouse.TableEdit;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.config.Redaction;
import dev.daybreak.project.task.Task;
import dev.daybreak.scheduler.audit.AuditEntry;
import dev.daybreak.scheduler.instance.AttemptView;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.scheduler.overview.InstanceBrief;
import dev.daybreak.scheduler.overview.Status;
import dev.daybreak.scheduler.request.InstanceName;
import dev.daybreak.sql.table.TableName;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** {@code /tasks/{task}/{bizdate}}, with {@code at=} for one of a day's several and {@code attempt=} for an earlier try. */
public record InstanceRoutes(Backend backend, Pages pages) {
    public static final Mark OUTDATED = Mark.of(Status.STALE).called("Outdated");

    private static final int ALERTS_SHOWN = 5;

    /**
     * @param task empty once its script has been removed
     * @param sameDay the task's instances of that bizdate, this one included
     * @param attempt the one whose script and log are shown
     * @param held the tables of which a check holds rows back
     */
    public record View(
            InstanceView instance,
            InstanceName name,
            Mark mark,
            Optional<Task> task,
            List<InstanceBrief> sameDay,
            List<AttemptView> attempts,
            Optional<AttemptView> attempt,
            Optional<Listing> listing,
            InstanceChecks checks,
            Neighbours parents,
            List<InstanceKey> heldUp,
            List<AuditEntry> audit,
            Diagnosis diagnosis,
            Optional<Changes> changes,
            Origins origins,
            List<TableName> held,
            List<AlertRow> alerts) {

        /** Without the command that ends a refusal's line, since the page lists all remedies below it. */
        public String reason() {
            return diagnosis
                    .refusal()
                    .filter(refusal -> instance.state() != InstanceState.SUCCEEDED)
                    .map(refusal -> instance.reason().replace(refusal.inOneLine(), refusal.reason()))
                    .orElse(instance.reason());
        }

        public static Mark mark(AttemptView attempt) {
            Status alike = attempt.ending()
                    .map(ending -> switch (ending) {
                        case SUCCEEDED -> Status.SUCCEEDED;
                        case BLOCKED -> Status.BLOCKED;
                        case FAILED, TIMED_OUT, KILLED, LOST -> Status.FAILED;
                        case INTERRUPTED, OVERTAKEN -> Status.SKIPPED;
                    })
                    .orElse(Status.RUNNING);
            return Mark.of(alike)
                    .called(Text.label(
                            attempt.ending().isPresent() ? attempt.ending().get() : alike));
        }
    }

    public void addTo(RoutesConfig routes) {
        routes.get("/tasks/{task}/{bizdate}", ctx -> pages.render(ctx, "task/instance", view(ctx)));
        routes.get("/api/v1/tasks/{task}/{bizdate}/diagnosis", ctx -> {
            Parameters.of(ctx).only("at");
            InstanceView instance = new Lookup(backend, ctx).instance();
            JsonReply.send(ctx, DiagnosisJson.of(Diagnosis.of(backend, instance), Changes.of(backend, instance)));
        });
    }

    private View view(Context ctx) {
        var lookup = new Lookup(backend, ctx);
        Parameters given = Parameters.of(ctx);
        List<InstanceBrief> sameDay = backend.overview().runs(List.of(ctx.pathParam("task")), lookup.bizdate());
        InstanceView instance = sameDay.size() > 1 && given.time("at").isEmpty()
                ? backend.instances().find(mostTelling(sameDay).key()).orElseThrow()
                : lookup.instance();
        InstanceKey key = instance.key();
        List<AttemptView> attempts = backend.attempts(key);
        Optional<AttemptView> attempt = chosen(attempts, given, key);
        Optional<Task> task = backend.project().find(key.task());
        Redaction redaction = Redaction.of(backend.project().config());
        return new View(
                instance,
                backend.instances().nameOf(key),
                sameDay.stream()
                        .filter(run -> run.key().equals(key))
                        .map(run -> Mark.of(run.status()))
                        .findFirst()
                        .orElse(Mark.NONE),
                task,
                sameDay,
                attempts,
                attempt,
                attempt.map(shown -> Listing.of(shown, task, redaction))
                        .or(() -> task.map(written -> Listing.of(written, redaction))),
                InstanceChecks.of(backend.checks(), key),
                Neighbours.onDay(backend, backend.project().graph().parents(key.task()), key.bizdate()),
                backend.instances().heldUpBy(key),
                backend.audit().of(key),
                Diagnosis.of(backend, instance),
                Changes.of(backend, instance),
                new Origins(backend.project(), key),
                instance.state() == InstanceState.BLOCKED ? heldTables(key) : List.of(),
                AlertRow.allOf(backend.alerts(), backend.alerts().about(key, ALERTS_SHOWN)));
    }

    /** A view that is held with them has no rows to compare. */
    private List<TableName> heldTables(InstanceKey key) {
        return backend.holds().held(key).stream()
                .flatMap(changes -> changes.tables().stream()
                        .map(TableEdit::table)
                        .filter(changes.footprint().writes()::containsKey))
                .sorted()
                .toList();
    }

    /** The earliest in trouble or, if all went well, the latest that has run. */
    private static InstanceBrief mostTelling(List<InstanceBrief> sameDay) {
        InstanceBrief urgent = Collections.min(sameDay, comparing(InstanceBrief::status));
        return urgent.status() == Status.SUCCEEDED
                ? Collections.min(Lists.reverse(sameDay), comparing(InstanceBrief::status))
                : urgent;
    }

    private static Optional<AttemptView> chosen(List<AttemptView> attempts, Parameters given, InstanceKey key) {
        return given.count("attempt", Integer.MAX_VALUE)
                .map(number -> attempts.stream()
                        .filter(attempt -> attempt.number() == number)
                        .findFirst()
                        .orElseThrow(() -> new NotFoundResponse(key + " has no attempt " + number)))
                .or(() -> Lists.reverse(attempts).stream().findFirst());
    }
}
