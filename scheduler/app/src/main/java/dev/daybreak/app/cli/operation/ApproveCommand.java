package dev.daybreak.app.cli.operation;

import dev.daybreak.app.cli.DateOptions;
import dev.daybreak.app.cli.DateRange;
import dev.daybreak.app.cli.Exit;
import dev.daybreak.app.cli.Invocation;
import dev.daybreak.app.cli.Subcommand;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.scheduler.instance.RefusedException;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "approve", description = "Publish the data that a check has held back, for one date or a range.")
public final class ApproveCommand implements Subcommand {
    @Parameters(paramLabel = "TASK")
    private String task;

    @Mixin
    private DateOptions dates;

    @Option(names = "--at", paramLabel = "HH:MM", description = "The scheduled time, if the day has several.")
    private @Nullable LocalTime at;

    @Mixin
    private ReasonOption reason;

    @Override
    public Exit run(Invocation invocation) {
        DateRange range = dates.requiredRange();
        try (var desk = new Desk(invocation)) {
            List<InstanceKey> wanted = range.from().equals(range.to())
                    ? List.of(desk.instance(task, range.from(), at))
                    : blocked(desk, range);
            List<InstanceKey> approved = new ArrayList<>();
            for (InstanceKey key : wanted) {
                try {
                    desk.operations().approve(key, reason.actor());
                    approved.add(key);
                    invocation.out().println("Approved " + key + ": its data is published.");
                } catch (RefusedException refusal) {
                    invocation.err().println("error: " + refusal.getMessage());
                }
            }
            desk.reportReleased(approved);
            desk.deliverAlerts();
            return approved.size() == wanted.size() ? Exit.DONE : Exit.FAILED;
        }
    }

    /** Oldest first, as they would have been published. */
    private List<InstanceKey> blocked(Desk desk, DateRange range) {
        List<InstanceKey> blocked =
                desk.instances().between(desk.state().taskNames(List.of(task)), range.from(), range.to()).stream()
                        .filter(view -> view.state() == InstanceState.BLOCKED)
                        .map(InstanceView::key)
                        .filter(key -> at == null || key.slot().equals(at))
                        .toList();
        if (blocked.isEmpty()) {
            throw new RefusedException("no instance of " + task + " is BLOCKED in " + range);
        }
        return blocked;
    }
}
