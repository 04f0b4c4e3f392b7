package dev.daybreak.app.cli.warehouse;

import dev.daybreak.app.cli.Exit;
import dev.daybreak.app.cli.Invocation;
import dev.daybreak.app.cli.Services;
import dev.daybreak.app.cli.Subcommand;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.backup.Backup;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "backup", description = "Save the state and the warehouse as of one moment. Tasks may keep running.")
public final class BackupCommand implements Subcommand {
    @Parameters(paramLabel = "DIR", description = "A new or empty folder.")
    private Path folder = Path.of("");

    @Override
    public Exit run(Invocation invocation) {
        Path target = invocation.workingDirectory().resolve(folder).normalize();
        try (Services services = Services.openExisting(invocation)) {
            long bytes = new Backup(target)
                    .take(invocation.config(), services.state(), services.warehouse(), services.engines());
            invocation.out().println("Saved the state and " + Wording.size(bytes) + " of tables to " + target + ".");
        }
        return Exit.DONE;
    }
}
