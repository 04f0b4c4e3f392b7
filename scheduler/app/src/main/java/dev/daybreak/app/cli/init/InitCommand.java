package dev.daybreak.app.cli.init;

import com.google.common.io.Resources;
import dev.daybreak.app.cli.Exit;
import dev.daybreak.app.cli.Invocation;
import dev.daybreak.app.cli.Subcommand;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "init", description = "Write a small working project.")
public final class InitCommand implements Subcommand {
    private static final List<String> FILES = List.of(
            "daybreak.yml",
            "data/orders.csv",
            "tasks/ods_order.sql",
            "tasks/ads_sales.sql",
            "tests/revenue_is_summed_by_product.yml",
            "tests/a_negative_price_is_held_back.yml");

    @Parameters(arity = "0..1", paramLabel = "DIR", description = "Where; by default, the project's folder.")
    private Path directory = Path.of("");

    @Override
    public Exit run(Invocation invocation) throws IOException {
        Path project = invocation.directory().resolve(directory).normalize();
        FILES.forEach(file -> requireFree(project.resolve(file)));
        for (String file : FILES) {
            copy(file, project.resolve(file));
        }
        if (Files.notExists(project.resolve(".gitignore"))) {
            copy("gitignore", project.resolve(".gitignore"));
        }
        Invocation inProject = invocation.in(project);
        invocation.out().println("Wrote a project of two tasks to " + project + ". Next:");
        invocation.out().println("  " + inProject.commandLine(List.of("run")));
        invocation.out().println("  " + inProject.commandLine(List.of("sql", "SELECT * FROM ads_sales")));
        invocation.out().println("  " + inProject.commandLine(List.of("test")));
        return Exit.DONE;
    }

    private static void requireFree(Path file) {
        if (Files.exists(file)) {
            throw new DaybreakException(ErrorCode.ALREADY_EXISTS, file + " exists; init overwrites nothing");
        }
        for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
            if (Files.isRegularFile(folder)) {
                throw new DaybreakException(ErrorCode.USAGE, folder + " is a file, not a folder");
            }
        }
    }

    private static void copy(String resource, Path target) throws IOException {
        Files.createDirectories(target.getParent());
        Files.write(target, Resources.toByteArray(Resources.getResource(InitCommand.class, resource)));
    }
}
