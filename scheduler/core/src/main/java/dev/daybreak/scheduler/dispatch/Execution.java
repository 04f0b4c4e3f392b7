package dev.daybreak.scheduler.dispatch;

import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.attempt.Attempt;
import dev.daybreak.scheduler.attempt.TaskRunner;
import dev.daybreak.scheduler.instance.AttemptEnding;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.Outcome;
import dev.daybreak.scheduler.instance.Standing;
import dev.daybreak.scheduler.queue.AttemptSteps;
import dev.daybreak.scheduler.queue.Publisher;
import dev.daybreak.scheduler.state.StateUnavailableException;
import dev.daybreak.sql.problem.DaybreakException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jooq.exception.DataAccessException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One attempt, from its claim until the database knows how it ended. It runs on a thread of its own. */
final class Execution {
    private static final Logger LOG = LoggerFactory.getLogger(Execution.class);

    /** After so many commits that did not land, the fault is not the connection's. */
    private static final int MOST_COMMITS = 3;

    private final Lane lane;
    private final Attempt attempt;
    private final TaskRunner runner;
    private final Publisher publisher;
    private final AttemptSteps steps;
    private final Clock clock;
    private final Duration pause;

    Execution(
            Lane lane,
            Attempt attempt,
            TaskRunner runner,
            Publisher publisher,
            AttemptSteps steps,
            Clock clock,
            Duration pause) {
        this.lane = lane;
        this.attempt = attempt;
        this.runner = runner;
        this.publisher = publisher;
        this.steps = steps;
        this.clock = clock;
        this.pause = pause;
    }

    Lane lane() {
        return lane;
    }

    Attempt attempt() {
        return attempt;
    }

    /** Stops the attempt if it has run for longer than its task may. */
    void enforceTimeout(Instant now) {
        attempt.project()
                .find(attempt.key().task())
                .flatMap(task -> task.options().timeout())
                .filter(timeout -> !now.isBefore(attempt.lease().startedAt().plus(timeout)))
                .ifPresent(timeout -> attempt.stop(Outcome.Failed.stopped(
                        AttemptEnding.TIMED_OUT, "timed out after " + Wording.duration(timeout))));
    }

    /**
     * Runs the attempt and commits its outcome. If the thread is interrupted, the attempt stays open until this
     * process's lease is handed over or taken over.
     */
    void run() throws InterruptedException {
        lane.listener().started(attempt.key());
        attempt.log().line("attempt " + attempt.lease().number() + " of " + attempt.key());
        if (attempt.lease().alone()) {
            attempt.log().line("it runs alone, since the attempt before died with its process or ran out of memory");
        }
        Outcome outcome = outcomeOf(() -> {
            Optional<ChangeSet> owed = steps.takeUpExports(attempt);
            return owed.isPresent() ? runner.export(attempt, owed.get(), steps.courier(attempt)) : runner.run(attempt);
        });
        Optional<Standing> standing = finish(outcome);
        if (standing.equals(Optional.of(Standing.OWES_EXPORTS))) {
            ChangeSet published = ((Outcome.Completed) outcome).changes().orElseThrow();
            standing = finish(outcomeOf(() -> runner.export(attempt, published, steps.courier(attempt))));
        }
        Standing last =
                standing.isPresent() ? standing.get() : lookUp(outcome).orElse(new Standing(InstanceState.FAILED, ""));
        lane.listener()
                .ended(
                        attempt.key(),
                        last.state(),
                        last.reason(),
                        Duration.between(attempt.lease().startedAt(), clock.instant()));
    }

    private interface Work {
        Outcome get() throws InterruptedException;
    }

    private Outcome outcomeOf(Work work) throws InterruptedException {
        Outcome outcome;
        try {
            outcome = work.get();
        } catch (RuntimeException | Error e) {
            outcome = failure(e);
        }
        Optional<Outcome.Failed> stopped = attempt.stopReason();
        if (stopped.isPresent() && outcome instanceof Outcome.Completed completed) {
            publisher.discard(completed.changes().stream().toList());
        }
        return stopped.isPresent() && !(outcome instanceof Outcome.Exported) ? stopped.get() : outcome;
    }

    private Outcome.Failed failure(Throwable cause) {
        if (!(cause instanceof DaybreakException) && attempt.stopReason().isEmpty()) {
            LOG.debug("{} met a fault of the platform", attempt.key(), cause);
        }
        // A task is not to blame, and does not pay with a retry, when the state database goes away under it.
        return StateUnavailableException.isCauseOf(cause)
                ? Outcome.Failed.lost("the state database could not be reached")
                : Outcome.Failed.from(cause);
    }

    private Optional<Standing> finish(Outcome first) throws InterruptedException {
        Outcome outcome = first;
        for (int commits = 1; ; commits++) {
            try {
                return publisher.finish(attempt, outcome);
            } catch (RuntimeException | Error e) {
                LOG.debug("Could not end {}", attempt.key(), e);
                Optional<Standing> landed = lookUp(outcome);
                if (landed.isPresent()) {
                    return landed;
                }
                if (outcome instanceof Outcome.Completed completed
                        && (!StateUnavailableException.isCauseOf(e) || commits >= MOST_COMMITS)) {
                    publisher.discard(completed.changes().stream().toList());
                    outcome = failure(e);
                } else if (commits > 1) {
                    TimeUnit.MILLISECONDS.sleep(pause.toMillis());
                }
            }
        }
    }

    /** Waits for the database for as long as it takes. */
    private Optional<Standing> lookUp(Outcome outcome) throws InterruptedException {
        while (true) {
            try {
                return steps.lookUp(attempt, outcome);
            } catch (DataAccessException | StateUnavailableException e) {
                LOG.debug("Cannot yet learn how {} ended", attempt.key(), e);
                TimeUnit.MILLISECONDS.sleep(pause.toMillis());
            }
        }
    }
}
