package dev.daybreak.scheduler.operation;

import dev.daybreak.engine.Engines;
import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.engine.warehouse.ConflictException;
import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.project.ProjectLoader;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.scheduler.attempt.Recomparison;
import dev.daybreak.scheduler.attempt.Workspaces;
import dev.daybreak.scheduler.audit.Actor;
import dev.daybreak.scheduler.instance.RefusedException;
import dev.daybreak.scheduler.queue.WorkQueue;
import dev.daybreak.scheduler.state.StateDatabase;
import java.time.Clock;

/**
 * The steps that people take, from a command or from the page, bound to one project's settings and engines. They work
 * from any process, and throw {@link RefusedException} where the state does not allow them.
 */
public final class Operations {
    private final ProjectConfig config;
    private final WorkQueue queue;
    private final Warehouse warehouse;
    private final Workspaces workspaces;

    /** Needs only the configuration, so it works while a script is broken. */
    public Operations(ProjectConfig config, StateDatabase state, Warehouse warehouse, Engines engines, Clock clock) {
        this.config = config;
        this.queue = WorkQueue.of(state, clock);
        this.warehouse = warehouse;
        this.workspaces = new Workspaces(warehouse, engines);
    }

    public void kill(InstanceKey key, Actor actor) {
        queue.byHand(warehouse).kill(key, actor);
    }

    public void approve(InstanceKey key, Actor actor) {
        queue.queries().holds().held(key).ifPresent(warehouse::checkHeld);
        queue.byHand(warehouse)
                .approve(key, ProjectLoader.load(config.directory()).project(), actor, published -> {
                    try (Workspace workspace = workspaces.withoutScripts(config)) {
                        workspace.deliver(published);
                    }
                });
    }

    /** Returns false if the task was paused already. */
    public boolean pause(String task, Actor actor) {
        return queue.schedule().pause(task, actor);
    }

    /** Returns false if the task was not paused. */
    public boolean resume(String task, Actor actor) {
        return queue.schedule().resume(task, config.catchUp(), actor);
    }

    /** Cancels a run or a backfill, whichever process it is in. */
    public void cancel(long requestId, Actor actor) {
        queue.requests().cancel(requestId, actor);
    }

    /**
     * Publishes a change that belongs to no instance, such as a restore, and returns how many instances it makes stale.
     *
     * @throws ConflictException if the change must be made again
     */
    public int publish(ChangeSet changes) {
        try (Workspace workspace = workspaces.showing(config, changes)) {
            var comparison = new Recomparison(workspace.comparisons(), changes, queue.queries());
            return queue.publisher(warehouse).publishByHand(changes, comparison.ofWriteByHand());
        }
    }
}
