package dev.daybreak.app.cli.operation;

import dev.daybreak.app.cli.Exit;
import dev.daybreak.app.cli.Invocation;
import dev.daybreak.app.cli.ProjectState;
import dev.daybreak.app.cli.Subcommand;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "resume", description = "Schedule paused tasks again. catch_up says which missed times still run.")
public final class ResumeCommand implements Subcommand {
    @Parameters(paramLabel = "TASK", arity = "1..*", description = "Names or globs.")
    private List<String> tasks = List.of();

    @Mixin
    private ReasonOption reason;

    @Override
    public Exit run(Invocation invocation) {
        try (var desk = new Desk(invocation)) {
            ProjectState state = desk.state();
            // A task that has been removed since it was paused can still be named.
            List<String> names = desk.pausedTasks().containsAll(tasks) ? tasks : state.taskNames(tasks);
            for (String task : names) {
                boolean changed = desk.operations().resume(task, reason.actor());
                invocation.out().println(changed ? "Resumed " + task + "." : task + " was not paused.");
            }
            return Exit.DONE;
        }
    }
}
