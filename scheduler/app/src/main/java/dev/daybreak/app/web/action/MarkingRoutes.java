package dev.daybreak.app.web.action;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.daybreak.app.cli.DateRange;
import dev.daybreak.app.json.InstanceJson;
import dev.daybreak.app.plan.TaskTimes;
import dev.daybreak.app.web.http.Backend;
import dev.daybreak.app.web.http.JsonReply;
import dev.daybreak.app.web.http.Lookup;
import dev.daybreak.app.web.http.Parameters;
import dev.daybreak.app.web.page.Pages;
import dev.daybreak.app.web.page.Text;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.scheduler.instance.RefusedException;
import io.javalin.config.RoutesConfig;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedMap;

/** {@code mark-success} for a range of dates, also those that have no instance. */
record MarkingRoutes(Backend backend, Pages pages) {
    private static final String PATH = "/tasks/{task}/mark-success";
    private static final int MOST_LISTED = 12;

    /** They are marked while the request waits, so a larger range belongs to the command. */
    private static final int MOST_INSTANCES = 2_000;

    void addTo(RoutesConfig routes) {
        routes.get(PATH, ctx -> {
            pages.requireOperator(ctx);
            pages.render(ctx, "action/confirm", confirmation(ctx));
        });
        routes.post(PATH, ctx -> {
            mark(ctx);
            ctx.redirect(back(ctx), HttpStatus.SEE_OTHER);
        });
        routes.post(
                "/api/v1" + PATH,
                ctx -> JsonReply.sendDocument(
                        ctx, InstanceJson.document(backend.instances().findAll(mark(ctx)), backend.zone())));
    }

    private Confirmation confirmation(Context ctx) {
        Set<InstanceKey> asked = times(ctx).keySet();
        Map<InstanceKey, InstanceView> known =
                Maps.uniqueIndex(backend.instances().findAll(asked), InstanceView::key);
        List<String> toMark = asked.stream()
                .filter(key -> state(known, key)
                        .filter(InstanceState::releasesChildren)
                        .isEmpty())
                .map(key -> key + ": " + state(known, key).map(Text::label).orElse("Never ran"))
                .toList();
        if (toMark.isEmpty()) {
            throw new RefusedException("there is nothing to mark, since each of those has succeeded or was skipped");
        }
        List<String> listed = new ArrayList<>(toMark.stream().limit(MOST_LISTED).toList());
        if (toMark.size() > listed.size()) {
            listed.add("and " + (toMark.size() - listed.size()) + " more, up to " + Iterables.getLast(asked));
        }
        return new Confirmation(
                InstanceAction.MARK_SUCCESS.label(),
                Wording.count(toMark.size(), "instance") + " of " + ctx.pathParam("task"),
                "Nothing runs and nothing is published. Every reader then goes on without this data, now and in later runs.",
                listed,
                false,
                back(ctx),
                OptionalInt.empty());
    }

    private static Optional<InstanceState> state(Map<InstanceKey, InstanceView> known, InstanceKey key) {
        return Optional.ofNullable(known.get(key)).map(InstanceView::state);
    }

    private List<InstanceKey> mark(Context ctx) {
        return backend.scheduler().markAll(times(ctx), Actors.of(ctx, Parameters.of(ctx)));
    }

    private SortedMap<InstanceKey, Instant> times(Context ctx) {
        Parameters given = Parameters.of(ctx).only("from", "to", "at", "next", "by", "reason");
        String name = ctx.pathParam("task");
        Optional<Task> task = backend.instances().knows(name)
                ? backend.project().find(name)
                : Optional.of(new Lookup(backend, ctx).task());
        LocalDate from = given.date("from").orElseThrow(() -> new BadRequestResponse("from is missing"));
        LocalDate to = given.date("to").orElseThrow(() -> new BadRequestResponse("to is missing"));
        if (from.isAfter(to)) {
            throw new BadRequestResponse("from " + Bizdates.format(from) + " is after to " + Bizdates.format(to));
        }
        List<LocalTime> at = given.list("at").stream()
                .map(text -> Parameters.time("at", text))
                .toList();
        SortedMap<InstanceKey, Instant> times = new TaskTimes(backend.instances(), backend.zone(), backend.today())
                .of(name, task, new DateRange(from, to), at);
        if (times.size() > MOST_INSTANCES) {
            throw new BadRequestResponse("that is more than " + Wording.count(MOST_INSTANCES, "instance")
                    + "; split the range, or use the mark-success command");
        }
        return times;
    }

    private static String back(Context ctx) {
        return Parameters.of(ctx).ownPath("next").orElse("/");
    }
}
