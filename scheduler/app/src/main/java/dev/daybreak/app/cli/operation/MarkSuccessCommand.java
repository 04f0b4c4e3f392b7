package dev.daybreak.app.cli.operation;

import dev.daybreak.app.cli.DateOptions;
import dev.daybreak.app.cli.DateRange;
import dev.daybreak.app.cli.Exit;
import dev.daybreak.app.cli.Invocation;
import dev.daybreak.app.cli.Subcommand;
import dev.daybreak.app.plan.TaskTimes;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.text.Wording;
import java.time.Instant;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "mark-success",
        description =
                "Declare a task's instances of a date or a range successes without running them, which releases their readers.")
public final class MarkSuccessCommand implements Subcommand {
    @Parameters(paramLabel = "TASK", description = "Also one that was removed.")
    private String task;

    @Mixin
    private DateOptions dates;

    @Option(
            names = "--at",
            paramLabel = "HH:MM",
            description = "A scheduled time, which may be repeated; by default all of each day.")
    private List<LocalTime> at = new ArrayList<>();

    @Mixin
    private ReasonOption reason;

    @Override
    public Exit run(Invocation invocation) {
        DateRange range = dates.requiredRange();
        try (var desk = new Desk(invocation)) {
            desk.state().taskNames(List.of(task)); // Refuses a mistyped name, with a suggestion.
            SortedMap<InstanceKey, Instant> times = new TaskTimes(
                            desk.instances(), invocation.config().timezone(), invocation.yesterday())
                    .of(task, desk.state().task(task), range, at);
            List<InstanceKey> marked = mark(desk, range, times);
            invocation.out().println(describe(marked, times.size() - marked.size()));
            desk.reportReleased(marked);
            desk.deliverAlerts();
            return Exit.DONE;
        }
    }

    /** A success that is stale or outdated is vouched for only by naming it alone, never as part of a range. */
    private List<InstanceKey> mark(Desk desk, DateRange range, SortedMap<InstanceKey, Instant> times) {
        boolean vouches = times.size() == 1
                && range.from().equals(range.to())
                && desk.instances()
                        .find(times.firstKey())
                        .filter(view -> view.stale() || view.outdated())
                        .isPresent();
        if (vouches) {
            desk.byHand().markSuccess(times.firstKey(), desk.state().project(), reason.actor());
            return List.of(times.firstKey());
        }
        return desk.byHand().markAll(times, desk.state().project(), reason.actor());
    }

    private String describe(List<InstanceKey> marked, int passedOver) {
        String done = switch (marked.size()) {
            case 0 -> "Marked nothing.";
            case 1 -> "Marked " + marked.get(0) + " as succeeded. Its tables are as they were.";
            default ->
                "Marked " + Wording.count(marked.size(), "instance") + " of " + task
                        + " as succeeded. Its tables are as they were.";
        };
        return passedOver == 0 ? done : done + " Passed over " + passedOver + " that had succeeded or been skipped.";
    }
}
