package dev.daybreak.app.cli.warehouse;

import dev.daybreak.app.cli.Exit;
import dev.daybreak.app.cli.Invocation;
import dev.daybreak.app.cli.Services;
import dev.daybreak.app.cli.Subcommand;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.housekeeping.Housekeeper;
import dev.daybreak.sql.table.Partition;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = "clean",
        description = "Apply LIFECYCLE and the retention times now; serve, run and backfill do so every six hours.")
public final class CleanCommand implements Subcommand {
    private static final int PARTITIONS_NAMED = 3;

    @Override
    public Exit run(Invocation invocation) {
        try (Services services = Services.openExisting(invocation)) {
            Housekeeper.Round round = services.housekeeper().run(services.config());
            print(round, invocation.out());
            round.failures().forEach(failure -> invocation.err().println("error: " + failure));
            round.damage().forEach(found -> invocation.err().println("error: " + found.damage()));
            if (!round.damage().isEmpty()) {
                invocation.err().println("To see how to mend that: " + invocation.commandLine(List.of("verify")));
            }
            return round.failures().isEmpty() && round.damage().isEmpty() ? Exit.DONE : Exit.FAILED;
        }
    }

    private static void print(Housekeeper.Round round, PrintWriter out) {
        round.expired()
                .forEach((table, partitions) -> out.println("LIFECYCLE removed " + table
                        + (partitions.contains(Partition.WHOLE_TABLE)
                                ? ""
                                : ": " + Wording.list(partitions, PARTITIONS_NAMED))));
        out.printf(
                "Deleted %s (%s), %s and %s; compacted %s.%n",
                Wording.count(round.freed().files(), "file"),
                Wording.size(round.freed().bytes()),
                Wording.count(round.logs(), "log"),
                Wording.count(round.instances(), "old instance"),
                Wording.count(round.compacted(), "partition"));
    }
}
