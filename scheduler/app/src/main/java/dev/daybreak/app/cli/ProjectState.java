package dev.daybreak.app.cli;

import dev.daybreak.project.LoadResult;
import dev.daybreak.project.Project;
import dev.daybreak.project.ProjectLoader;
import dev.daybreak.project.task.Task;
import dev.daybreak.scheduler.instance.RefusedException;
import dev.daybreak.scheduler.query.InstanceQueries;
import dev.daybreak.scheduler.queue.IdentitySteps;
import dev.daybreak.scheduler.queue.WorkQueue;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads the state together with the project's present files, for commands that must also work while those files are
 * broken. As far as the files can be read, a renamed task is given its earlier history, and instances say whether they
 * are outdated.
 */
public final class ProjectState {
    private final Services services;
    private final LoadResult loaded;
    private final Optional<Project> project;

    private ProjectState(Services services, LoadResult loaded) {
        this.services = services;
        this.loaded = loaded;
        Set<String> scripts = loaded.project().tasks().stream().map(Task::path).collect(Collectors.toSet());
        // An error anywhere else, as under ddl/, may bear on any task.
        boolean usable =
                loaded.errors().stream().allMatch(error -> scripts.contains(error.path())) && loaded.configIsValid();
        this.project =
                usable ? Optional.of(loaded.isValid() ? loaded.project() : loaded.withoutInvalid()) : Optional.empty();
    }

    public static ProjectState open(Invocation invocation, Services services) {
        var state = new ProjectState(services, ProjectLoader.load(invocation.directory()));
        if (services.hasState()) {
            try {
                state.project.ifPresent(new IdentitySteps(WorkQueue.of(services.state(), invocation.clock()))::follow);
            } catch (RefusedException oldNameInUse) {
                invocation.err().println("warning: " + oldNameInUse.getMessage());
            }
        }
        return state;
    }

    /** Returns the project without the tasks that have errors. Empty if nothing in the files can be trusted. */
    public Optional<Project> project() {
        return project;
    }

    /** Finds a task, even one whose script has errors, since its annotations may still have been read. */
    public Optional<Task> task(String name) {
        return loaded.project().find(name);
    }

    public InstanceQueries instances() {
        InstanceQueries live = services.liveInstances();
        return project.map(live::against).orElse(live);
    }

    /** As {@link Invocation#taskNames}, but a removed task that has instances can be named too. */
    public List<String> taskNames(List<String> patterns) {
        return !loaded.isValid()
                ? patterns
                : patterns.stream().flatMap(this::named).distinct().toList();
    }

    private Stream<String> named(String pattern) {
        return services.hasState() && services.queries().instances().knows(pattern)
                ? Stream.of(pattern)
                : loaded.project().matching(pattern).stream().map(Task::name);
    }
}
