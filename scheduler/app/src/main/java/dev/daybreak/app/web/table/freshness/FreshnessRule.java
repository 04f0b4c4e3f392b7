package dev.daybreak.app.web.table.freshness;

import dev.daybreak.app.web.page.Links;
import dev.daybreak.app.web.page.Text;
import dev.daybreak.app.web.page.Times;
import dev.daybreak.app.web.table.freshness.WriterFacts.Write;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.scheduler.overview.Status;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Optional;

/**
 * Decides how fresh a table is as far as one of its writers is concerned, by looking at the writer's latest run that is
 * due. Success alone is not enough, since a run may write nothing or its rows may be changed later. The table is
 * "fresh" only if that run's rows are known to be in it.
 */
record FreshnessRule(WriterFacts facts, Times times) {
    /** A commit and the end of its instance read the clock one after the other. */
    private static final Duration CLOCKS_APART = Duration.ofMinutes(1);

    Standing standing() {
        Optional<InstanceKey> owed = facts.owed().latest();
        if (owed.isEmpty()) {
            return unscheduled();
        }
        if (facts.instance().isEmpty()) {
            return neverPlanned(owed.get());
        }
        InstanceView instance = facts.instance().get();
        return switch (instance.state()) {
            case SUCCEEDED -> succeeded(instance);
            case WAITING, RUNNING -> underWay(instance);
            case FAILED -> ended(instance, "failed");
            case BLOCKED -> ended(instance, "is blocked");
            case SKIPPED -> ended(instance, "was skipped");
        };
    }

    private Standing unscheduled() {
        return facts.instance()
                .flatMap(instance -> facts.lastWrite().flatMap(write -> doubt(instance, write)))
                .orElseGet(() -> ofTask(State.NO_SCHEDULE, "runs only when asked to, so nothing is owed."));
    }

    /** A weekly task that was added yesterday does not owe last week's run. */
    private Standing neverPlanned(InstanceKey owed) {
        if (facts.lastWrite().isPresent()) {
            return ofTask(
                    State.LATE,
                    "has not run for " + Text.when(owed) + ", which was due at " + dueAt(owed) + "."
                            + (facts.paused() ? " It is paused." : ""));
        }
        return facts.paused()
                ? ofTask(State.PAUSED, "has published nothing, and is paused.")
                : ofTask(State.NOT_DUE, "has published nothing yet." + next());
    }

    private Standing ended(InstanceView instance, String how) {
        return facts.published().isPresent()
                ? of(State.RERUN_STUCK, instance, how + ", and the rows of its earlier run stand" + because(instance))
                : of(State.LATE, instance, how + because(instance));
    }

    private Standing underWay(InstanceView instance) {
        InstanceKey key = instance.key();
        String doing =
                instance.state() == InstanceState.RUNNING ? "is running." : "has not started" + because(instance);
        if (facts.published().isPresent()) {
            return of(
                    instance.stuck() ? State.RERUN_STUCK : State.BEING_RERUN,
                    instance,
                    "is published, and its rerun " + doing);
        }
        // A run that is merely on its way is late once the one before it is missing too.
        boolean behind = facts.lastWrite().isPresent()
                && !facts.owed().schedule().previous(key).map(facts::hasReached).orElse(true);
        return of(
                instance.stuck() || behind ? State.LATE : State.NOT_READY,
                instance,
                "was due at " + dueAt(key) + " and " + doing);
    }

    private Standing succeeded(InstanceView instance) {
        Optional<Write> write = facts.published();
        if (write.isEmpty()) {
            return facts.writesUnseen()
                    ? of(State.UNKNOWN, instance, "succeeded, but Daybreak does not see what it writes.")
                    : of(
                            State.NO_NEW_ROWS,
                            instance,
                            "counts as a success, but wrote nothing to this table" + because(instance));
        }
        return missedRuns(instance, write.get())
                .or(() -> doubt(instance, write.get()))
                .orElseGet(() -> upToDate(instance));
    }

    private Optional<Standing> missedRuns(InstanceView instance, Write write) {
        int due = facts.owed().runsUpTo(instance.key());
        if (due == 1 || write.replacedAll()) {
            return Optional.empty();
        }
        int stale = facts.day().of(Status.STALE);
        int missed = due - stale - facts.day().of(Status.SUCCEEDED, Status.WARNED);
        if (missed <= 0 && stale == 0) {
            return Optional.empty();
        }
        LocalDate day = instance.key().bizdate();
        String why = facts.task() + " has published " + Text.when(instance.key()) + ", but of the day's " + due
                + " runs so far, " + (missed > 0 ? missed + " did not succeed." : stale + " went stale.");
        return Optional.of(new Standing(
                missed > 0 ? State.MISSED_RUNS : State.STALE, why, Optional.of(Links.day(facts.task(), day))));
    }

    /** What is wrong with rows that were published. */
    private Optional<Standing> doubt(InstanceView instance, Write write) {
        if (!write.hasRows()) {
            return Optional.of(of(State.NO_NEW_ROWS, instance, "published no rows."));
        }
        if (write.writtenAt().isEmpty()) {
            return Optional.of(of(
                    State.NO_NEW_ROWS, instance, "published a partition that has since been dropped or has expired."));
        }
        if (write.emptyDay().isPresent()) {
            String day = Bizdates.format(write.emptyDay().get());
            return Optional.of(of(State.NO_NEW_ROWS, instance, "published no rows for " + day + "."));
        }
        if (write.stalledAt().isPresent()) {
            String day = Bizdates.format(write.stalledAt().get());
            return Optional.of(of(State.NO_NEW_ROWS, instance, "published no rows for any day after " + day + "."));
        }
        if (instance.stale() || instance.outdated()) {
            return Optional.of(of(
                    instance.stale() ? State.STALE : State.OUTDATED, instance, "is " + sentenceEnd(instance.reason())));
        }
        return write.changedBy()
                .map(author -> of(State.CHANGED, instance, "published rows, which " + author + " has changed since."))
                .or(() -> overwritten(instance, write));
    }

    /** The log of commits is kept for days only, but the age of a partition still shows that it was written again. */
    private Optional<Standing> overwritten(InstanceView instance, Write write) {
        // Rows that were approved are published long after their instance ended, and count as warned.
        return write.writtenAt()
                .filter(time -> facts.day().of(Status.WARNED) == 0)
                .filter(time -> !write.logged() && write.key().equals(instance.key()))
                .filter(time -> instance.finishedAt()
                        .filter(end -> time.isAfter(end.plus(CLOCKS_APART)))
                        .isPresent())
                .map(time -> of(
                        State.CHANGED,
                        instance,
                        "published rows, which were written again at " + times.minute(time) + "."));
    }

    private Standing upToDate(InstanceView instance) {
        if (facts.day().of(Status.WARNED) > 0) {
            String warning = instance.reason().isEmpty()
                    ? "a check warned of an earlier run of the day."
                    : "a check warned" + because(instance);
            return of(State.WARNED, instance, "is published, and " + warning);
        }
        if (facts.paused()) {
            return of(State.PAUSED, instance, "is published, but the task is paused, so no more will come.");
        }
        return of(facts.owed().startsLaterToday() ? State.NOT_DUE : State.FRESH, instance, "is published." + next());
    }

    private String next() {
        return facts.owed()
                .next()
                .map(time -> " The next run is due at " + times.minute(time) + ".")
                .orElse("");
    }

    private String dueAt(InstanceKey key) {
        return times.minute(facts.owed().dueAt(key));
    }

    private Standing ofTask(State state, String predicate) {
        return new Standing(state, facts.task() + " " + predicate, Optional.of(Links.task(facts.task())));
    }

    private Standing of(State state, InstanceView instance, String predicate) {
        InstanceKey key = instance.key();
        boolean oneOfSeveral = facts.owed().schedule().onceADayAt().isEmpty();
        return new Standing(
                state, key + " " + predicate, Optional.of(oneOfSeveral ? Links.exactly(key) : Links.instance(key)));
    }

    private static String because(InstanceView instance) {
        return instance.reason().isEmpty() ? "." : ": " + sentenceEnd(instance.reason());
    }

    /** The first line only, since the instance's page has the rest. */
    private static String sentenceEnd(String reason) {
        String line = reason.lines().findFirst().orElse("");
        return line.endsWith(".") || line.endsWith("?") ? line : line + ".";
    }
}
