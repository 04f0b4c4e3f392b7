package dev.daybreak.scheduler.attempt;

import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.project.BoundTask;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.columns.TaskReads;
import dev.daybreak.project.order.Planner;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.task.TaskTables;
import dev.daybreak.scheduler.instance.Lease;
import dev.daybreak.scheduler.instance.Outcome;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.table.TableName;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** An attempt that runs in this process. Any thread may stop it. */
public final class Attempt {
    private final Lease lease;
    private final Project project;
    private final RunOptions options;
    private final AttemptLog log;
    private final AtomicReference<Outcome.@Nullable Failed> stopped = new AtomicReference<>();
    private volatile Runnable canceller = () -> {};

    public Attempt(Lease lease, Project project, RunOptions options, Clock clock) {
        this.lease = lease;
        this.project = project;
        this.options = options;
        this.log = new AttemptLog(project.config(), clock);
    }

    public Lease lease() {
        return lease;
    }

    public InstanceKey key() {
        return lease.key();
    }

    /** The version of the project that the attempt started with. */
    public Project project() {
        return project;
    }

    /** @throws DaybreakException if the task has been removed since its instance was queued */
    public Task task() {
        return project.task(key().task());
    }

    public RunOptions options() {
        return options;
    }

    public AttemptLog log() {
        return log;
    }

    /**
     * The parent instances that this one depends on without reading a table that their SQL writes, such as a shell task
     * or a parent named in an annotation. They are recorded by name, so that their reruns can still make this instance
     * stale. A gate, which is a task that computes nothing, is left out if this script can see nothing but the tables
     * that it reads, since the gate then only sets the order.
     */
    public List<String> parentsNotRead(Optional<ChangeSet> changes) {
        Set<TableName> read = changes.map(staged -> staged.reads().keySet()).orElse(Set.of());
        return Planner.parents(project, key()).stream()
                .filter(parent -> {
                    TaskTables tables = project.task(parent.task()).tables();
                    return read.stream()
                            .noneMatch(table -> tables.has(table, TaskTables.Role.OUTPUT)
                                    && !tables.has(table, TaskTables.Role.ANNOTATED));
                })
                .filter(parent -> !project.task(parent.task()).isGate() || !isSealed())
                .map(InstanceKey::toString)
                .distinct()
                .toList();
    }

    private boolean isSealed() {
        BoundTask bound = project.bind(task(), key(), options.params());
        return TaskReads.of(project, bound, bound.schemas()).sealed();
    }

    /** Cancels what is running. The first reason stands; call again to catch work that started in between. */
    public void stop(Outcome.Failed reason) {
        stopped.compareAndSet(null, reason);
        canceller.run();
    }

    public Optional<Outcome.Failed> stopReason() {
        return Optional.ofNullable(stopped.get());
    }

    /** Says how to cancel the work that is about to start, and refuses to start it if the attempt was stopped. */
    void cancelBy(Runnable cancel) {
        canceller = cancel;
        if (stopped.get() != null) {
            throw new CancellationException();
        }
    }
}
