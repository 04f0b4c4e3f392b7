package dev.daybreak.scheduler.dispatch;

import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.project.Project;
import dev.daybreak.project.task.WaitCondition;
import dev.daybreak.scheduler.decision.WaitRule;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.QueuedWork;
import dev.daybreak.scheduler.queue.InputSteps;
import dev.daybreak.sql.problem.DaybreakException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** Looks after the work whose turn has come and that still has {@code wait_for} conditions. It holds no slot. */
final class InputWatch {
    private final InputSteps steps;
    private final Warehouse warehouse;
    private final Clock clock;

    InputWatch(InputSteps steps, Warehouse warehouse, Clock clock) {
        this.steps = steps;
        this.warehouse = warehouse;
        this.clock = clock;
    }

    /** @param again whether to look also at work that was found wanting before */
    void look(Lane lane, boolean again) {
        if (again || lane.project().waitsForInput()) {
            Instant now = clock.instant();
            steps.due(lane.source(), again).forEach(awaiting -> look(lane, awaiting, now));
        }
    }

    private void look(Lane lane, InputSteps.Awaiting awaiting, Instant now) {
        QueuedWork work = awaiting.work();
        Instant since = awaiting.since().orElse(now);
        Duration waited = Duration.between(since, now);
        Duration timeout = lane.project()
                .find(work.key().task())
                .flatMap(task -> task.options().waitTimeout())
                .orElse(lane.waitTimeout());
        WaitRule.InputRuling ruling = WaitRule.forInput(missing(lane, work), waited, timeout);
        switch (ruling.action()) {
            case START -> steps.arrived(work);
            case WAIT -> {
                if (awaiting.since().isEmpty() || !ruling.reason().equals(awaiting.note())) {
                    steps.await(work, since, ruling.reason());
                    lane.listener().warned(work.key() + " is " + ruling.reason());
                }
            }
            case GIVE_UP -> {
                if (steps.giveUp(work, ruling.reason())) {
                    lane.listener().ended(work.key(), InstanceState.FAILED, ruling.reason(), waited);
                }
            }
        }
    }

    private Optional<String> missing(Lane lane, QueuedWork work) {
        Project project = lane.project();
        List<WaitCondition> conditions;
        try {
            conditions = project.bind(
                            project.task(work.key().task()),
                            work.key(),
                            lane.options().apply(work).params())
                    .waitFor();
        } catch (DaybreakException wrong) {
            // The attempt meets the same error, and fails with it in the usual way.
            return Optional.empty();
        }
        return conditions.stream()
                .filter(condition -> !holds(condition, project.config().directory()))
                .map(WaitCondition::toString)
                .findFirst();
    }

    private boolean holds(WaitCondition condition, Path directory) {
        if (condition instanceof WaitCondition.PartitionExists wanted) {
            return warehouse.hasPartition(wanted.table(), wanted.partition());
        }
        return exists(directory, ((WaitCondition.FileExists) condition).path());
    }

    private static boolean exists(Path directory, String pattern) {
        Path base = directory.resolve(pattern).normalize();
        if (Files.exists(base)) {
            return true;
        }
        Path whole = base;
        int depth = 0;
        while (base.getParent() != null && directory.relativize(base).toString().matches(".*[*?\\[{].*")) {
            base = base.getParent();
            depth++;
        }
        if (depth == 0) {
            return false;
        }
        Path root = base;
        try (Stream<Path> files =
                Files.walk(root, pattern.contains("**") ? Integer.MAX_VALUE : depth, FileVisitOption.FOLLOW_LINKS)) {
            PathMatcher glob = FileSystems.getDefault().getPathMatcher("glob:" + root.relativize(whole));
            return files.map(root::relativize).anyMatch(glob::matches);
        } catch (IOException | UncheckedIOException | PatternSyntaxException notThereYet) {
            return false;
        }
    }
}
