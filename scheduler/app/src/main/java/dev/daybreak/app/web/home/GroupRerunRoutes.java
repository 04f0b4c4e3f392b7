package dev.daybreak.app.web.home;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.daybreak.app.plan.PlanOutline;
import dev.daybreak.app.web.action.Actors;
import dev.daybreak.app.web.api.PlanJson;
import dev.daybreak.app.web.api.RequestJson;
import dev.daybreak.app.web.http.Backend;
import dev.daybreak.app.web.http.JsonReply;
import dev.daybreak.app.web.http.Parameters;
import dev.daybreak.app.web.page.Links;
import dev.daybreak.app.web.page.Pages;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.instance.RefusedException;
import dev.daybreak.scheduler.overview.Trouble;
import dev.daybreak.scheduler.request.Request;
import io.javalin.config.RoutesConfig;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The routes that rerun all the instances that share a cause. The plan lists the instances by id, and confirming sends
 * those ids back. Only the listed instances that still have the cause are started, so nothing that was mended meanwhile
 * is repeated, and nothing runs that the person has not seen.
 */
public final class GroupRerunRoutes {
    private static final String RERUN = "/causes/{id}/rerun";
    private static final int IDS_IN_A_FIELD = 100;

    private final Backend backend;
    private final Pages pages;

    /** @param order what would run, parents first */
    public record Plan(Optional<PlanOutline> outline, List<Trouble> order, List<GroupRerun.LeftOut> leftOut) {
        /** The values of the form's hidden fields, each short enough to be a parameter. */
        public List<String> fields() {
            return Lists.partition(order, IDS_IN_A_FIELD).stream()
                    .map(part -> part.stream()
                            .map(member -> String.valueOf(member.id()))
                            .collect(joining(",")))
                    .toList();
        }
    }

    /** What {@code dry_run} returns. */
    public record DryRun(List<Long> instances, List<CauseJson.Member> leftOut, Optional<PlanJson> plan) {
        static DryRun of(Plan plan) {
            return new DryRun(
                    plan.order().stream().map(Trouble::id).toList(),
                    plan.leftOut().stream()
                            .map(left -> CauseJson.Member.of(left.member(), left.why()))
                            .toList(),
                    plan.outline().map(PlanJson::of));
        }
    }

    public GroupRerunRoutes(Backend backend, Pages pages) {
        this.backend = backend;
        this.pages = pages;
    }

    public void addTo(RoutesConfig routes) {
        routes.get(RERUN, ctx -> {
            pages.requireOperator(ctx);
            pages.render(ctx, "home/rerun", plan(choose(ctx, Parameters.of(ctx))));
        });
        routes.post(RERUN, ctx -> {
            long id = start(ctx, Parameters.of(ctx).only("date", "instances", "by", "reason"));
            ctx.redirect(Links.request(id), HttpStatus.SEE_OTHER);
        });
        routes.post("/api/v1" + RERUN, this::answer);
    }

    private void answer(Context ctx) {
        Parameters given = Parameters.of(ctx).only("date", "instances", "dry_run", "by", "reason");
        if (given.flag("dry_run")) {
            JsonReply.send(ctx, DryRun.of(plan(choose(ctx, given))));
        } else {
            long id = start(ctx, given);
            ctx.status(HttpStatus.ACCEPTED).header(Header.LOCATION, "/api/v1/backfills/" + id);
            JsonReply.send(ctx, RequestJson.of(backend.requests().find(id).orElseThrow()));
        }
    }

    private Plan plan(GroupRerun rerun) {
        Map<InstanceKey, Trouble> members = Maps.uniqueIndex(rerun.chosen(), Trouble::key);
        return rerun.request()
                .map(request -> {
                    var preview = backend.scheduler().preview(request);
                    List<Trouble> order = preview.plan().instances().stream()
                            .filter(planned -> !planned.occurrence().skipped())
                            .map(planned -> requireNonNull(members.get(planned.key())))
                            .toList();
                    return new Plan(
                            Optional.of(PlanOutline.of(backend.project(), request, preview)), order, rerun.leftOut());
                })
                .orElseGet(() -> new Plan(Optional.empty(), List.of(), rerun.leftOut()));
    }

    /** Confirmations take turns, so that the second of a double click finds the instances queued. */
    private synchronized long start(Context ctx, Parameters given) {
        if (given.list("instances").isEmpty()) {
            throw new BadRequestResponse("instances is missing; give the ids that dry_run returns");
        }
        GroupRerun rerun = choose(ctx, given);
        Request request = rerun.request()
                .orElseThrow(
                        () -> new RefusedException(
                                rerun.leftOut().stream()
                                        .findFirst()
                                        .map(left -> "nothing is left to rerun; "
                                                + left.member().key() + " is left out, because " + left.why())
                                        .orElse(
                                                "nothing is left to rerun: these instances have been mended, are being run, or now have another cause")));
        return backend.scheduler().submitUnattended(request, Actors.of(ctx, given));
    }

    private GroupRerun choose(Context ctx, Parameters given) {
        Set<Long> named = given.list("instances").stream()
                .map(id -> Parameters.id("instances", id))
                .collect(toSet());
        if (named.size() > GroupRerun.MOST) {
            throw new BadRequestResponse("one rerun takes " + Wording.count(GroupRerun.MOST, "instance"));
        }
        String id = ctx.pathParam("id");
        List<Trouble> members = backend.triage().having(id, given.date("date").orElseGet(backend::today), named);
        return GroupRerun.of(members, backend.project(), backend.pausedTasks());
    }
}
