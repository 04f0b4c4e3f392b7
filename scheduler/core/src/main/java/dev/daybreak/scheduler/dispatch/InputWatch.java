package dev.daybreak.scheduler.dispatch;

import dev.daybreak.engine.transfer.file.ObjectListing;
import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.project.Project;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.task.WaitCondition;
import dev.daybreak.scheduler.decision.Stillness;
import dev.daybreak.scheduler.decision.WaitRule;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.QueuedWork;
import dev.daybreak.scheduler.queue.InputSteps;
import dev.daybreak.sql.location.ObjectAddress;
import dev.daybreak.sql.problem.DaybreakException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Checks the {@code wait_for} conditions of work that is otherwise ready, such as a file that must exist and have
 * stopped changing. It releases the work once they hold, and fails it when the wait times out. The dispatcher does this
 * between claims, so waiting takes up no slot.
 */
final class InputWatch {
    private record AwaitedFile(String name, Stillness stillness) {}

    /** The first condition that does not hold, and the file that has been changing for the longest. */
    private record Wants(Optional<String> missing, Optional<AwaitedFile> unsettled) {}

    private final FileWatch files = new FileWatch();
    private final ObjectWatch objects = new ObjectWatch();
    private final InputSteps steps;
    private final Warehouse warehouse;
    private final Clock clock;

    InputWatch(InputSteps steps, Warehouse warehouse, Clock clock) {
        this.steps = steps;
        this.warehouse = warehouse;
        this.clock = clock;
    }

    /**
     * Looks at the inputs of a lane's work.
     *
     * @param again whether to include work whose inputs were already found missing once
     */
    void look(Lane lane, boolean again) {
        boolean waitsForInput = lane.project().waitsForInput();
        if (waitsForInput) {
            // A file can be written anew while its reader waits for a slot, or for a retry.
            List<QueuedWork> released = again
                    ? steps.unclaimed(lane.source(), waitingTasks(lane.project()))
                    : steps.retrying(lane.source());
            released.forEach(work -> recall(lane, work));
        }
        if (again || waitsForInput) {
            steps.due(lane.source(), again).forEach(awaiting -> look(lane, awaiting));
        }
    }

    private void look(Lane lane, InputSteps.Awaiting awaiting) {
        QueuedWork work = awaiting.work();
        Wants wants = wants(lane, conditions(lane, work));
        Instant now = clock.instant();
        Instant since = awaiting.since().orElse(now);
        Duration waited = Duration.between(since, now);
        WaitRule.InputRuling ruling = ruling(lane, work, wants, waited);
        switch (ruling.action()) {
            case START -> steps.arrived(work);
            case WAIT -> {
                if (awaiting.since().isEmpty() || !ruling.reason().equals(awaiting.note())) {
                    await(lane, work, since, ruling.reason());
                }
            }
            case GIVE_UP -> {
                if (steps.giveUp(work, ruling.reason())) {
                    lane.listener().ended(work.key(), InstanceState.FAILED, ruling.reason(), waited);
                }
            }
        }
    }

    /**
     * Makes released work wait again if one of its files has started to change. A file that has gone is not awaited
     * again, since an earlier attempt may have moved it away.
     */
    private void recall(Lane lane, QueuedWork work) {
        List<WaitCondition> onFiles = conditions(lane, work).stream()
                .filter(WaitCondition.FileExists.class::isInstance)
                .toList();
        Wants wants = wants(lane, onFiles);
        if (wants.missing().isEmpty() && wants.unsettled().isPresent()) {
            await(
                    lane,
                    work,
                    clock.instant(),
                    ruling(lane, work, wants, Duration.ZERO).reason());
        }
    }

    private void await(Lane lane, QueuedWork work, Instant since, String reason) {
        steps.await(work, since, reason);
        lane.listener().warned(work.key() + " is " + reason);
    }

    private Optional<Stillness> stillnessOf(String location, ProjectConfig config) {
        if (!ObjectAddress.isOne(location)) {
            return files.look(config.directory(), location, clock.instant());
        }
        ObjectAddress address = ObjectAddress.parse(location);
        return objects.look(address, () -> ObjectListing.of(config.reachableStores(), address), clock.instant());
    }

    private static WaitRule.InputRuling ruling(Lane lane, QueuedWork work, Wants wants, Duration waited) {
        Duration timeout = lane.project()
                .find(work.key().task())
                .flatMap(task -> task.options().waitTimeout())
                .orElse(lane.waitTimeout());
        return wants.unsettled()
                .filter(file -> wants.missing().isEmpty())
                .map(file -> WaitRule.forUnsettledFile(file.name(), file.stillness(), waited, timeout))
                .orElseGet(() -> WaitRule.forInput(wants.missing(), waited, timeout));
    }

    /**
     * Looks at every file even if another is missing, so that the times for which each must stay unchanged pass
     * together.
     */
    private Wants wants(Lane lane, List<WaitCondition> conditions) {
        List<String> missing = new ArrayList<>();
        List<AwaitedFile> present = new ArrayList<>();
        for (WaitCondition condition : conditions) {
            String name = condition.toString();
            if (condition instanceof WaitCondition.FileExists file) {
                try {
                    stillnessOf(file.path(), lane.project().config())
                            .ifPresentOrElse(
                                    stillness -> present.add(new AwaitedFile(name, stillness)),
                                    () -> missing.add(name));
                } catch (DaybreakException | UncheckedIOException unsearchable) {
                    missing.add(name + " (" + unsearchable.getMessage() + ")");
                }
            } else if (missing.isEmpty()
                    && condition instanceof WaitCondition.PartitionExists wanted
                    && !warehouse.hasPartition(wanted.table(), wanted.partition())) {
                missing.add(name);
            }
        }
        return new Wants(
                missing.stream().findFirst(),
                present.stream()
                        .filter(file -> !file.stillness().isReady())
                        .min(Comparator.comparing(file -> file.stillness().unsettledSince())));
    }

    private static List<WaitCondition> conditions(Lane lane, QueuedWork work) {
        Project project = lane.project();
        try {
            return project.bind(
                            project.task(work.key().task()),
                            work.key(),
                            lane.options().apply(work).params())
                    .waitFor();
        } catch (DaybreakException wrong) {
            // The attempt meets the same error, and fails with it in the usual way.
            return List.of();
        }
    }

    private static List<String> waitingTasks(Project project) {
        return project.tasks().stream()
                .filter(task -> !task.options().waitFor().isEmpty())
                .map(Task::name)
                .toList();
    }
}
