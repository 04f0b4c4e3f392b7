package dev.daybreak.app.cli.operation;

import dev.daybreak.app.cli.Exit;
import dev.daybreak.app.cli.Invocation;
import dev.daybreak.app.cli.Subcommand;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "pause", description = "Stop scheduling tasks. Their instances wait; run and backfill still run them.")
public final class PauseCommand implements Subcommand {
    @Parameters(paramLabel = "TASK", arity = "1..*", description = "Names or globs.")
    private List<String> tasks = List.of();

    @Mixin
    private ReasonOption reason;

    @Override
    public Exit run(Invocation invocation) {
        try (var desk = new Desk(invocation)) {
            for (String task : desk.state().taskNames(tasks)) {
                boolean changed = desk.operations().pause(task, reason.actor());
                invocation.out().println(changed ? "Paused " + task + "." : task + " was already paused.");
            }
            return Exit.DONE;
        }
    }
}
