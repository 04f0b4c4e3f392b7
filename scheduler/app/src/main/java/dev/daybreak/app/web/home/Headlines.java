package dev.daybreak.app.web.home;

import dev.daybreak.app.web.http.Backend;
import dev.daybreak.app.web.page.DateChoice;
import dev.daybreak.app.web.page.Links;
import dev.daybreak.app.web.page.Mark;
import dev.daybreak.app.web.page.Text;
import dev.daybreak.app.web.page.Times;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.baseline.BaselineForecast;
import dev.daybreak.scheduler.baseline.BaselineState;
import dev.daybreak.scheduler.node.SchedulerHealth;
import dev.daybreak.scheduler.overview.Status;
import dev.daybreak.scheduler.overview.Tally;
import dev.daybreak.scheduler.overview.Trouble;
import dev.daybreak.scheduler.quality.RecordedCheck;
import dev.daybreak.scheduler.triage.Cause;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Chooses the sentence at the top of the home page, which says whether the day's data is ready and, if it is not, gives
 * the most important reason.
 */
record Headlines(Backend backend, DateChoice dates, Tally tally, List<BaselineForecast> baselines) {

    private static final String STALLED = "the scheduler has stalled";
    private static final int MOST_NAMED = 2;

    Headline of(Attention attention, SchedulerHealth health) {
        if (tally.total() == 0 && dates.isToday() && !health.healthy()) {
            return say(Mark.of(Status.FAILED), "is not ready", hindrance(health).orElseThrow());
        }
        if (tally.total() == 0) {
            String day = dates.isToday() ? "today" : "for " + Bizdates.format(dates.date());
            boolean isOwed = backend.project().tasks().stream().anyMatch(task -> owed(task) > 0);
            return new Headline(Mark.NONE, (isOwed ? "Nothing has run " : "Nothing is scheduled ") + day, "");
        }
        if (tally.of(Status.FAILED, Status.BLOCKED, Status.HELD_UP) > 0) {
            return causesOfTheDay(attention)
                    .filter(row -> row.cause().kind() != Trouble.Kind.AWAITING_INPUT)
                    .findFirst()
                    .map(row -> stopped(row, attention))
                    .orElseGet(() -> say(
                            Mark.of(tally),
                            "is not ready",
                            instances(tally.mostUrgent().orElseThrow()) + " "
                                    + Mark.of(tally).label().toLowerCase(Locale.ROOT)));
        }
        boolean unfinished = tally.done() < tally.total();
        Optional<String> hindrance = hindrance(health);
        if (unfinished && tally.of(Status.RUNNING) == 0 && hindrance.isPresent()) {
            return say(Mark.of(Status.FAILED), "is not ready", hindrance.get());
        }
        if (tally.of(Status.RUNNING, Status.WAITING) > 0) {
            return underWay(attention);
        }
        return flaw(attention).orElseGet(() -> withWarning(unfinished ? untilNext() : ready()));
    }

    private static Optional<String> hindrance(SchedulerHealth health) {
        return health.servers().stream()
                .flatMap(server -> server.hindrance().stream())
                .findFirst()
                .or(() -> health.healthy() ? Optional.empty() : Optional.of(STALLED));
    }

    private Headline underWay(Attention attention) {
        return causesOfTheDay(attention)
                .filter(row -> tally.of(Status.RUNNING) == 0 && row.cause().kind() == Trouble.Kind.AWAITING_INPUT)
                .findFirst()
                .map(row -> say(Mark.of(Status.WAITING), "is not ready", name(row.first()) + " is " + row.reason()))
                .orElseGet(this::inProgress);
    }

    private Headline inProgress() {
        String done = Text.number(tally.done()) + " of " + Wording.count(tally.total(), "instance") + " done";
        return baselines.stream()
                .filter(forecast -> forecast.state() == BaselineState.LATE)
                .findFirst()
                .map(late -> say(
                        Mark.of(Status.FAILED),
                        "is late",
                        "the baseline " + late.name() + " was due " + times().minute(late.committedAt()) + "; " + done))
                .orElseGet(() -> say(Mark.of(tally), "is on its way", done));
    }

    /** Data that drew a warning is published and in use, and nothing else on the page says what the warning is. */
    private Headline withWarning(Headline headline) {
        return tally.of(Status.WARNED) == 0
                ? headline
                : backend.overview()
                        .firstWith(Status.WARNED, dates.date())
                        .flatMap(run -> backend.checks().of(run.key()).stream()
                                .map(RecordedCheck::result)
                                .filter(result -> result.verdict().isProblem())
                                .findFirst()
                                .map(result -> headline.because(Links.instance(run.key()), result.summary())))
                        .orElse(headline);
    }

    /** What keeps a day from being ready although nothing of it has failed or is due. */
    private Optional<Headline> flaw(Attention attention) {
        if (tally.of(Status.STALE) > 0) {
            return Optional.of(say(
                    Mark.of(Status.STALE),
                    "is out of date",
                    instances(Status.STALE) + " read data that has changed since"));
        }
        if (dates.isToday() && !attention.projectErrors().isEmpty()) {
            // A task that was added or changed since the last valid version has not been planned.
            return Optional.of(say(
                    Mark.of(Status.WARNED),
                    "may be incomplete",
                    "the project’s files have errors, so the latest changes do not run"));
        }
        Map<String, Integer> planned = backend.overview().plannedOn(dates.date());
        List<String> absent = new ArrayList<>();
        List<String> partial = new ArrayList<>();
        for (Task task : backend.project().tasks()) {
            int has = planned.getOrDefault(task.name(), 0);
            if (has < owed(task)) {
                (has == 0 ? absent : partial).add(task.name());
            }
        }
        if (absent.isEmpty() && partial.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(say(
                Mark.of(Status.SKIPPED),
                "is incomplete",
                absent.isEmpty()
                        ? Wording.list(partial, MOST_NAMED) + " did not run at every scheduled time"
                        : Wording.list(absent, MOST_NAMED) + " did not run"));
    }

    private long owed(Task task) {
        return task.schedule().isManual()
                ? 0
                : task.occurrences(dates.date()).stream()
                        .filter(time -> !time.skipped())
                        .count();
    }

    private Headline untilNext() {
        String next = backend.overview()
                .firstWith(Status.NOT_DUE, dates.date())
                .map(run -> run.key().task() + " is next, at " + times().minute(run.scheduledAt()))
                .orElse("");
        return tally.of(Status.SUCCEEDED, Status.WARNED) == 0
                ? say(Mark.of(Status.NOT_DUE), "is not due yet", next)
                : say(Mark.of(tally), "is ready so far", next);
    }

    private Headline ready() {
        return tally.of(Status.WARNED) > 0
                ? say(Mark.of(Status.WARNED), "is ready", "a check warned on " + instances(Status.WARNED))
                : say(Mark.of(Status.SUCCEEDED), "is ready", "");
    }

    private Stream<CauseRow> causesOfTheDay(Attention attention) {
        return attention.causes().stream().filter(row -> row.cause().bizdates().contains(dates.date()));
    }

    private Headline stopped(CauseRow row, Attention attention) {
        Cause cause = row.cause();
        boolean one = row.size() == 1;
        String what = switch (cause.kind()) {
            case FAILED -> one ? "failed" : "failed for one cause";
            case BLOCKED -> one ? "is blocked by a check" : "are blocked for one cause";
            case HOLE, AWAITING_INPUT -> one ? "waits for missing data" : "wait for the same missing data";
            case PAUSED -> one ? "is paused" : "are paused";
        };
        long others = causesOfTheDay(attention)
                .map(CauseRow::cause)
                .filter(other -> !other.id().equals(cause.id()) && other.kind() != Trouble.Kind.AWAITING_INPUT)
                .flatMap(other -> other.members().stream())
                .filter(member -> member.key().bizdate().equals(dates.date()))
                .count();
        String detail = (one ? name(row.first()) : row.title()) + " " + what
                + (cause.holdsUp() == 0
                        ? ""
                        : (one ? " and holds up " : " and hold up ") + Wording.count(cause.holdsUp(), "instance"))
                + (others == 0
                        ? ""
                        : "; " + Text.number(others) + " more " + (others == 1 ? "needs" : "need") + " a person");
        Headline headline = say(Mark.of(tally), "is not ready", detail);
        return cause.kind() == Trouble.Kind.PAUSED ? headline : headline.because(row.link(), row.reason());
    }

    /** The task alone if that is enough to know the instance by. */
    private String name(Trouble trouble) {
        InstanceKey key = trouble.key();
        return key.equals(InstanceKey.daily(key.task(), dates.date())) ? key.task() : key.toString();
    }

    private Times times() {
        return new Times(backend.zone(), backend.clock().instant());
    }

    private String instances(Status status) {
        return Wording.count(tally.of(status), "instance");
    }

    private Headline say(Mark mark, String predicate, String detail) {
        String subject = dates.isToday() ? "Today’s data" : "The data of " + Bizdates.format(dates.date());
        return new Headline(mark, subject + " " + predicate, detail);
    }
}
