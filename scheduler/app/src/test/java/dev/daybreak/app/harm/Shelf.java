package dev.daybreak.app.harm;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import dev.daybreak.app.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A project with a few tables, whose files the tests spoil. */
record Shelf(Cli cli) {
    private static final Pattern WORD = Pattern.compile("(?:'[^']*'|\\\\'|[^\\s'])+");

    /** {@code sale} has two dates, {@code total} reads it, and {@code other} has nothing to do with either. */
    static Shelf in(Path directory) {
        Cli cli = new Cli(directory).withSharedState().configure("timezone: UTC\nparams: {most: 3}");
        Shelf shelf = new Shelf(cli);
        shelf.task("sale", "--@check=max(n) < 100", "SELECT explode(array(1, 2, ${most}))");
        shelf.task("total", "", "SELECT sum(n) FROM sale WHERE ds = '${bizdate}'");
        shelf.task("other", "", "SELECT 7");
        cli.run("backfill", "--from", "20221001", "--to", "20221002").succeeded();
        return shelf;
    }

    /** The one file of a table whose name fits a pattern. */
    Path file(String table, String name) throws IOException {
        return Iterables.getOnlyElement(files(table, name));
    }

    List<Path> files(String table, String name) throws IOException {
        return filesIn(cli.directory().resolve(".daybreak/warehouse/default").resolve(table), name);
    }

    static Path fileIn(Path folder, String name) throws IOException {
        return Iterables.getOnlyElement(filesIn(folder, name));
    }

    private static List<Path> filesIn(Path folder, String name) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.getFileName().toString().matches(name))
                    .toList();
        }
    }

    /** Changes one bit, and keeps the size and the time of the last write. */
    static void spoil(Path file, int position) throws IOException {
        FileTime written = Files.getLastModifiedTime(file);
        byte[] bytes = Files.readAllBytes(file);
        bytes[Math.floorMod(position, bytes.length)] ^= 1;
        Files.write(file, bytes);
        Files.setLastModifiedTime(file, written);
    }

    /** Runs each command that {@code verify} gives for the first damaged file, as a shell would read it. */
    void followTheRemedies() {
        JsonNode damaged = cli.run("verify", "--format", "json")
                .exited(1)
                .json()
                .get("damaged")
                .get(0);
        List<String> commands = damaged.findValuesAsText("command");
        assertThat(commands).isNotEmpty();
        for (String command : commands) {
            String[] words = WORD.matcher(command)
                    .results()
                    .skip(1)
                    .map(word -> word.group().replaceAll("'([^']*)'|\\\\(')", "$1$2"))
                    .toArray(String[]::new);
            cli.run(words).succeeded();
        }
    }

    private void task(String table, String annotations, String query) {
        cli.write("tasks/" + table + ".sql", """
                %s
                CREATE TABLE IF NOT EXISTS %2$s (n BIGINT) PARTITIONED BY (ds STRING);
                INSERT OVERWRITE TABLE %2$s PARTITION (ds='${bizdate}') %3$s;
                """.formatted(annotations, table, query));
    }
}
