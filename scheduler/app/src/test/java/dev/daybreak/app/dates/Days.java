package dev.daybreak.app.dates;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.app.Cli;
import dev.daybreak.engine.warehouse.TestClock;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A project on 10 October 2022, whose task {@code src} writes the day's number into a dated table. */
record Days(Cli cli, TestClock clock) {
    static final String DAY_NUMBER = "CAST(substr('${bizdate}', 7) AS BIGINT)";

    private static final Pattern WORD = Pattern.compile("(?:'[^']*'|\\\\'|[^\\s'])+");

    static Days in(Path directory) {
        var clock = new TestClock(Instant.parse("2022-10-10T12:00:00Z"));
        return new Days(new Cli(directory, clock).withSharedState().configure("timezone: UTC"), clock)
                .dated("src", DAY_NUMBER);
    }

    Days task(String name, String... lines) {
        cli.write("tasks/" + name + ".sql", String.join("\n", lines));
        return this;
    }

    /** A task that overwrites its date's partition of a table of its own name. */
    Days dated(String name, String select, String... annotations) {
        return partitioned(name, "${bizdate}", select, annotations);
    }

    Days partitioned(String name, String partition, String select, String... annotations) {
        return task(
                name,
                String.join("\n", annotations),
                "CREATE TABLE IF NOT EXISTS %s (n BIGINT) PARTITIONED BY (ds STRING);".formatted(name),
                "INSERT OVERWRITE TABLE %s PARTITION (ds = '%s') SELECT %s;".formatted(name, partition, select));
    }

    /** A task that overwrites the whole of a table of its own name. */
    Days undated(String name, String select) {
        return task(
                name,
                "CREATE TABLE IF NOT EXISTS %1$s (n BIGINT); INSERT OVERWRITE TABLE %1$s SELECT %2$s;"
                        .formatted(name, select));
    }

    /** Runs a command line, split into words as a shell would. */
    Cli.Result type(String command) {
        return cli.run(WORD.matcher(command)
                .results()
                .map(word -> word.group().replaceAll("\\\\(')|'([^']*)'", "$1$2"))
                .toArray(String[]::new));
    }

    Cli.Result run(String tasks, int day) {
        return type("run %s --bizdate 202210%02d".formatted(tasks, day));
    }

    Days backfill(String tasks, int from, int to) {
        type("backfill %s --from 202210%02d --to 202210%02d".formatted(tasks, from, to))
                .succeeded();
        return this;
    }

    /** Runs the command that is printed after some words. */
    Cli.Result follow(Cli.Result refused, String purpose) {
        String printed = refused.out() + refused.err();
        Matcher command = Pattern.compile(Pattern.quote(purpose) + "[^\\n]*?: +daybreak ([^\\n]+)")
                .matcher(printed);
        assertThat(command.find())
                .as("a command after '%s' in %s", purpose, printed)
                .isTrue();
        return type(command.group(1));
    }

    /** The numbers in a table, in the order of its partitions if it has any. */
    String numbers(String table) {
        return cli.rows("SELECT * FROM " + table).stream()
                .map(row -> row.split(" ", 2))
                .sorted(Comparator.comparing(row -> row[row.length - 1]))
                .map(row -> row[0])
                .collect(joining(" "));
    }

    JsonNode status(String task, int day) {
        return type("status %s --bizdate 202210%02d --format json".formatted(task, day))
                .succeeded()
                .json()
                .at("/instances/0");
    }

    String alerts() {
        return type("alerts --format json").out();
    }

    /** Lets time pass until the versions that were replaced are no longer kept. */
    void expireVersions() {
        clock.advance(Duration.ofDays(8));
        type("clean").succeeded();
    }
}
