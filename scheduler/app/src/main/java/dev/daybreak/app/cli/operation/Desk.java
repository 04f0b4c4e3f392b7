package dev.daybreak.app.cli.operation;

import static java.util.stream.Collectors.toCollection;

import dev.daybreak.app.cli.Invocation;
import dev.daybreak.app.cli.Services;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.alert.delivery.AlertDelivery;
import dev.daybreak.scheduler.operation.Operations;
import dev.daybreak.scheduler.query.InstanceQueries;
import dev.daybreak.scheduler.request.Request;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What the commands of this package share: the operations, and the delivery of the alerts that they raise. */
final class Desk implements AutoCloseable {
    private final Invocation invocation;
    private final Services services;

    Desk(Invocation invocation) {
        this.invocation = invocation;
        this.services = Services.open(invocation);
    }

    Operations operations() {
        return services.operations();
    }

    InstanceQueries instances() {
        return services.liveInstances();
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
            List<String> tasks =
                    mended.stream().map(InstanceKey::task).distinct().toList();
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
