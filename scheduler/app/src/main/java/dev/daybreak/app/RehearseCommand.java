package dev.daybreak.app;

import dev.daybreak.app.cli.Exit;
import dev.daybreak.app.cli.Invocation;
import dev.daybreak.app.cli.Subcommand;
import java.util.List;
import picocli.CommandLine.Command;

/**
 * A hidden command that runs the everyday commands in one process. {@code daybreak-prepare} uses it to have Java
 * archive the classes that they load, which makes every later command start faster.
 */
@Command(name = "rehearse", hidden = true, description = "Run the everyday commands on the marketplace example.")
final class RehearseCommand implements Subcommand {
    private static final List<List<String>> EVERYDAY = List.of(
            List.of("validate"),
            // This one reads what the first has remembered.
            List.of("validate"),
            List.of("graph"),
            List.of("run", "--bizdate", "20221001"),
            List.of("try", "dwd_product"),
            List.of("test"),
            List.of("status"),
            List.of("checks", "--format", "json"),
            List.of("sql", "SELECT * FROM ads_venture_daily"));

    @Override
    public Exit run(Invocation invocation) {
        for (List<String> command : EVERYDAY) {
            var daybreak = new Daybreak(invocation.directory(), invocation.console(), invocation.clock());
            if (daybreak.execute(command.toArray(String[]::new)) != Exit.DONE.code()) {
                return Exit.FAILED;
            }
        }
        return Exit.DONE;
    }
}
