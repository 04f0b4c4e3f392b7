package dev.daybreak.app.web.home;

import dev.daybreak.app.web.http.Backend;
import dev.daybreak.app.web.page.DateChoice;
import dev.daybreak.app.web.page.Mark;
import dev.daybreak.app.web.page.Text;
import dev.daybreak.app.web.page.Times;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.scheduler.node.SchedulerHealth;
import dev.daybreak.scheduler.overview.Status;
import dev.daybreak.scheduler.overview.Tally;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Chooses the one thing most worth saying about a day. */
record Headlines(Backend backend, DateChoice dates, Tally tally) {

    private static final String STALLED = "the scheduler has stalled";
    private static final int MOST_NAMED = 2;

    Headline of(Attention attention, SchedulerHealth health) {
        if (tally.total() == 0 && dates.isToday() && !health.healthy()) {
            return say(Mark.of(Status.FAILED), "is not ready", STALLED);
        }
        if (tally.total() == 0) {
            String day = dates.isToday() ? "today" : "for " + Bizdates.format(dates.date());
            return new Headline(Mark.NONE, "Nothing is scheduled " + day, "");
        }
        if (tally.of(Status.FAILED, Status.BLOCKED) > 0) {
            return say(Mark.of(tally), "is not ready", trouble(attention));
        }
        if (tally.of(Status.HELD_UP) > 0) {
            return say(Mark.of(Status.HELD_UP), "is not ready", heldUp());
        }
        if (tally.done() < tally.total()) {
            return unfinished(attention, health);
        }
        if (tally.of(Status.STALE) > 0) {
            return say(
                    Mark.of(Status.STALE),
                    "is out of date",
                    instances(Status.STALE) + " read data that has changed since");
        }
        Set<String> present = backend.overview().tasksOn(dates.date());
        List<String> absent = backend.project().tasks().stream()
                .filter(task -> !task.schedule().isManual() && !present.contains(task.name()))
                .map(Task::name)
                .toList();
        if (!absent.isEmpty()) {
            return say(Mark.of(Status.SKIPPED), "is incomplete", Wording.list(absent, MOST_NAMED) + " did not run");
        }
        return tally.of(Status.WARNED) > 0
                ? say(Mark.of(Status.WARNED), "is ready", "a check warned on " + instances(Status.WARNED))
                : say(Mark.of(Status.SUCCEEDED), "is ready", "");
    }

    private Headline unfinished(Attention attention, SchedulerHealth health) {
        int running = tally.of(Status.RUNNING);
        Optional<String> hindrance = health.servers().stream()
                .flatMap(server -> server.hindrance().stream())
                .findFirst();
        if (running == 0 && (!health.healthy() || hindrance.isPresent())) {
            return say(Mark.of(Status.FAILED), "is not ready", hindrance.orElse(STALLED));
        }
        if (tally.of(Status.RUNNING, Status.WAITING) == 0) {
            var times = new Times(backend.zone(), backend.clock().instant());
            String next = backend.overview()
                    .firstWith(Status.NOT_DUE, dates.date())
                    .map(run -> run.key().task() + " is next, at " + times.minute(run.scheduledAt()))
                    .orElse("");
            return tally.done() == 0
                    ? say(Mark.of(Status.NOT_DUE), "is not due yet", next)
                    : say(Mark.of(tally), "is ready so far", next);
        }
        Optional<InstanceView> lacksInput = attention.awaitingInput().stream()
                .filter(view -> running == 0 && view.key().bizdate().equals(dates.date()))
                .findFirst();
        return lacksInput
                .map(view ->
                        say(Mark.of(Status.WAITING), "is not ready", view.key().task() + " is " + view.reason()))
                .orElseGet(() -> say(
                        Mark.of(tally),
                        "is on its way",
                        Text.number(tally.done()) + " of " + Wording.count(tally.total(), "instance") + " done"));
    }

    private String trouble(Attention attention) {
        int others = tally.of(Status.FAILED, Status.BLOCKED) - 1;
        return attention.causes().stream()
                .filter(cause -> cause.instance().key().bizdate().equals(dates.date()))
                .findFirst()
                .map(cause -> cause.instance().key().task()
                        + (cause.instance().state() == InstanceState.BLOCKED ? " is blocked by a check" : " failed")
                        + (cause.holdsUp() == 0 ? "" : " and holds up " + Wording.count(cause.holdsUp(), "instance"))
                        + (others == 0
                                ? ""
                                : "; " + others + " more " + (others == 1 ? "needs" : "need") + " a person"))
                .orElse("");
    }

    private String heldUp() {
        return backend.overview()
                .firstWith(Status.HELD_UP, dates.date())
                .flatMap(run -> backend.instances().find(run.key()))
                .map(view -> instances(Status.HELD_UP) + " held up by "
                        + describe(view.rootCause().orElse(view.key())))
                .orElse("");
    }

    private String describe(InstanceKey cause) {
        return backend.pausedTasks().contains(cause.task())
                ? "the pause of " + cause.task()
                : (backend.overview().awaitingInput().contains(cause) ? "the missing input of " : "") + cause;
    }

    private String instances(Status status) {
        return Wording.count(tally.of(status), "instance");
    }

    private Headline say(Mark mark, String predicate, String detail) {
        String subject = dates.isToday() ? "Today’s data" : "The data of " + Bizdates.format(dates.date());
        return new Headline(mark, subject + " " + predicate, detail);
    }
}
