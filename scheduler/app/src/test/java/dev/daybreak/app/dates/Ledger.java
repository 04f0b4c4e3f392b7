package dev.daybreak.app.dates;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.daybreak.app.Cli;
import dev.daybreak.engine.warehouse.TestClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A project with three past dates, and the steps that the tests of a task's identity share. */
record Ledger(Cli cli) {
    static final Instant NOW = Instant.parse("2022-10-04T08:00:00Z");

    static Ledger in(Path directory) {
        return new Ledger(
                new Cli(directory, new TestClock(NOW)).withSharedState().configure("timezone: UTC"));
    }

    /** A task that writes one dated table with the column {@code n}. */
    Ledger task(String name, String annotations, String verb, String table, String query) {
        cli.write("tasks/" + name + ".sql", """
                %s
                CREATE TABLE IF NOT EXISTS %3$s (n BIGINT) PARTITIONED BY (ds STRING);
                INSERT %2$s TABLE %3$s PARTITION (ds='${bizdate}') %4$s;
                """.formatted(annotations, verb, table, query));
        return this;
    }

    /** Runs a command over the three dates. */
    Cli.Result overAll(String command) {
        return type(command + " --from 20221001 --to 20221003");
    }

    Cli.Result type(String command) {
        return cli.run(Splitter.on(' ').splitToList(command).toArray(String[]::new));
    }

    /** Runs the command that follows some words in what another one printed. */
    Cli.Result typePrinted(String printed, String after) {
        Matcher command = Pattern.compile(Pattern.quote(after) + "[^\\n]*?daybreak ([^`\\n]+)")
                .matcher(printed);
        assertThat(command.find())
                .as("a command after '%s' in %s", after, printed)
                .isTrue();
        return type(command.group(1));
    }

    /** One field of each of a task's instances. */
    List<String> status(String task, String field) {
        return overAll("status " + task + " --format json").succeeded().json().findValuesAsText(field);
    }

    void move(String from, String to) throws IOException {
        Path target = cli.directory().resolve("tasks").resolve(to);
        Files.createDirectories(target.getParent());
        Files.move(cli.directory().resolve("tasks").resolve(from), target);
    }

    void remove(String file) throws IOException {
        Files.delete(cli.directory().resolve("tasks").resolve(file));
    }
}
