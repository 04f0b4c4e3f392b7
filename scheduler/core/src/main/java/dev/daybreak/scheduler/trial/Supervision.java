package dev.daybreak.scheduler.trial;

import com.google.common.base.Stopwatch;
import com.google.common.base.Throwables;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.instance.RefusedException;
import dev.daybreak.scheduler.loop.Threads;
import dev.daybreak.scheduler.state.StateUnavailableException;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Watches a trial from outside its thread, and stops it when it is asked to, overruns a timeout, or fills the disk. */
final class Supervision {
    private static final long ROUND_MILLIS = 100;

    private record Running(Workspace workspace, Optional<Duration> timeout, Stopwatch watch) {}

    private final ProjectConfig live;
    private final Set<Running> running = ConcurrentHashMap.newKeySet();
    private volatile @Nullable RuntimeException stop;

    Supervision(ProjectConfig live) {
        this.live = live;
    }

    /** Returns only when the work has ended, so that it has cleared its files away. */
    <T> T run(Supplier<T> work, TrialListener listener) {
        checkDisk();
        throwIfStopped();
        var result = CompletableFuture.supplyAsync(work, Threads.oneEach("trial"));
        while (true) {
            try {
                return result.get(ROUND_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException stillRunning) {
                checkDisk();
                running.stream()
                        .filter(Supervision::isOverdue)
                        .forEach(late -> late.workspace().cancel());
                listener.stillRunning();
            } catch (InterruptedException e) {
                cancel();
            } catch (ExecutionException e) {
                Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
                throwIfEnding(cause);
                Throwables.throwIfUnchecked(cause);
                throw new IllegalStateException(cause);
            }
        }
    }

    /** For any thread. */
    void cancel() {
        stop(new CancellationException());
    }

    /** Does some work in a workspace, which it cancels if it has to. */
    <T> T watching(Workspace workspace, Optional<Duration> timeout, Supplier<T> work) {
        var entry = new Running(workspace, timeout, Stopwatch.createStarted());
        running.add(entry);
        try {
            throwIfStopped();
            return work.get();
        } catch (RuntimeException e) {
            throwIfEnding(e);
            if (isOverdue(entry)) {
                throw new DaybreakException(
                        ErrorCode.LIMIT_EXCEEDED, "timed out after " + Wording.duration(timeout.orElseThrow()), e);
            }
            throw e;
        } finally {
            running.remove(entry);
        }
    }

    /** Throws if a failure is not its task's alone, but the end of the whole trial. */
    void throwIfEnding(Throwable failure) {
        if (Throwables.getCausalChain(failure).stream()
                .anyMatch(cause -> String.valueOf(cause.getMessage()).contains("No space left on device"))) {
            stop(tooLarge("the disk is full"));
        }
        if (StateUnavailableException.isCauseOf(failure)) {
            stop(new RefusedException("the state database could not be reached, so the trial was stopped"));
        }
        throwIfStopped();
    }

    /** The live project starts nothing below this floor, and a trial must not be what holds it up. */
    private void checkDisk() {
        live.folderShortOfSpace()
                .ifPresent(folder -> stop(tooLarge("the disk of " + folder + " has less than "
                        + Wording.size(live.limits().minFreeDiskBytes()) + " free (min_free_disk)")));
    }

    private static RefusedException tooLarge(String cause) {
        return new RefusedException(
                "the trial does not fit: " + cause + ". Its files are removed; make room, or try fewer tasks or dates");
    }

    private synchronized void stop(RuntimeException reason) {
        if (stop == null) {
            stop = reason;
        }
        running.forEach(each -> each.workspace().cancel());
    }

    private void throwIfStopped() {
        RuntimeException reason = stop;
        if (reason != null) {
            throw reason;
        }
    }

    private static boolean isOverdue(Running entry) {
        return entry.timeout()
                .filter(limit -> entry.watch().elapsed().compareTo(limit) > 0)
                .isPresent();
    }
}
