package dev.daybreak.app.cli.operation;

import static java.util.stream.Collectors.toCollection;

import com.google.common.base.Suppliers;
import dev.daybreak.app.cli.Invocation;
import dev.daybreak.app.cli.ProjectState;
import dev.daybreak.app.cli.Services;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.alert.delivery.AlertDelivery;
import dev.daybreak.scheduler.operation.Operations;
import dev.daybreak.scheduler.query.InstanceQueries;
import dev.daybreak.scheduler.queue.ManualSteps;
import dev.daybreak.scheduler.queue.WorkQueue;
import dev.daybreak.scheduler.request.Request;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the commands by which a person steps in, such as {@code approve} and {@code kill}, have in common. It opens the
 * project's services, finds the instance that is meant, says what the action has released, and delivers the alerts that
 * it raised.
 */
final class Desk implements AutoCloseable {
    private final Invocation invocation;
    private final Services services;
    private final Supplier<ProjectState> state;

    Desk(Invocation invocation) {
        this.invocation = invocation;
        Services opened = Services.open(invocation);
        this.services = opened;
        this.state = Suppliers.memoize(() -> ProjectState.open(invocation, opened));
    }

    /** Opens the project's state on the first call, which also gives renamed tasks their earlier history. */
    ProjectState state() {
        return state.get();
    }

    ManualSteps byHand() {
        return WorkQueue.of(services.state(), invocation.clock()).byHand(services.warehouse());
    }

    Operations operations() {
        return services.operations();
    }

    InstanceQueries instances() {
        return state().instances();
    }

    Set<String> pausedTasks() {
        services.takeOverFromTheDead();
        return services.queries().schedule().pausedTasks();
    }

    InstanceKey instance(String task, LocalDate bizdate, @Nullable LocalTime at) {
        return instances()
                .named(task, bizdate, Optional.ofNullable(at), services.config().timezone())
                .key();
    }

    /** Says what becomes of the instances that were waiting for those just mended. */
    void reportReleased(Collection<InstanceKey> mended) {
        InstanceQueries queries = instances();
        TreeSet<InstanceKey> released =
                mended.stream().flatMap(key -> queries.heldUpBy(key).stream()).collect(toCollection(TreeSet::new));
        if (released.isEmpty()) {
            return;
        }
        String count = Wording.count(released.size(), "instance");
        if (services.queries().servers().isEmpty()) {
            // A task that was removed cannot be named, so what waited for it is.
            List<String> tasks = (isRemoved(mended) ? released : mended)
                    .stream()
                            .map(InstanceKey::task)
                            .distinct()
                            .filter(task -> state().project()
                                    .filter(project -> project.lacks(task))
                                    .isEmpty())
                            .toList();
            if (tasks.isEmpty()) {
                return;
            }
            Request resume = Request.backfill(
                            released.first().bizdate(), released.last().bizdate(), tasks.toArray(String[]::new))
                    .with(Request.Flag.DOWNSTREAM)
                    .with(Request.Flag.RESUME);
            invocation
                    .err()
                    .println(count + " waited for this. No server is running; to run them: "
                            + invocation.commandLine(resume.arguments()));
        } else {
            invocation.err().println(count + " waited for this; the server takes them up.");
        }
    }

    private boolean isRemoved(Collection<InstanceKey> instances) {
        return state().project()
                .filter(project -> instances.stream().map(InstanceKey::task).anyMatch(project::lacks))
                .isPresent();
    }

    void deliverAlerts() {
        try (var delivery = new AlertDelivery(services.state(), services::config, invocation.clock())) {
            delivery.drain().forEach(problem -> invocation.err().println("warning: " + problem));
        }
    }

    @Override
    public void close() {
        services.close();
    }
}
