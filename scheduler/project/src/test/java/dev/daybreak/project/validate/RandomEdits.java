package dev.daybreak.project.validate;

import dev.daybreak.project.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Edits a small project at random. It has so few names that its scripts get in each other's way. */
final class RandomEdits {
    private static final int TASKS = 9;
    private static final Pattern HOLE = Pattern.compile("<(\\w+)>");

    private static final Map<String, List<String>> CHOICES = Map.of(
            "t",
                    List.of(
                            "a",
                            "b",
                            "c",
                            "d",
                            "e",
                            "f",
                            "g",
                            "h",
                            "i",
                            "tmp_j",
                            "k_${bizdate}",
                            "shop.a",
                            "shop.x.t",
                            "x.default.t"),
            "plain", List.of("a", "b", "c", "d", "e", "f", "g", "h", "i"),
            "c", List.of("n", "n", "n", "s", "s", "x"),
            "type", List.of("BIGINT", "BIGINT", "STRING", "ARRAY<STRING>"),
            "n", List.of("1", "2", "30"));

    private static final List<String> DEFINITIONS = List.of(
            "CREATE TABLE IF NOT EXISTS <plain> (n BIGINT, s <type>) PARTITIONED BY (ds STRING) LIFECYCLE <n>;",
            "CREATE TABLE IF NOT EXISTS <plain> (n BIGINT, s STRING);",
            "CREATE TABLE <plain> AS SELECT * FROM <plain>;",
            "CREATE TABLE IF NOT EXISTS <plain> LIKE <plain>;",
            "CREATE VIEW IF NOT EXISTS <plain> AS SELECT * FROM <plain>;",
            "CREATE SQL FUNCTION twice(@v <type>) AS @v * 2;",
            "CREATE TABLE <plain> (n BIGINT) TBLPROPERTIES ('daybreak.guessed'='true');");

    private static final List<String> WORK = List.of(
            "INSERT OVERWRITE TABLE <t> PARTITION (ds = '${bizdate}') SELECT s, n FROM <t>;",
            "INSERT INTO <t> SELECT * FROM <t>;",
            "SELECT * FROM <t>;",
            "SELECT <c> + 1 FROM <t> WHERE ds > '${yyyymmdd-9}';",
            "SELECT n, s, count(*) FROM <t> GROUP BY n, s;",
            "SELECT twice(<c>) FROM <t>;",
            "SELECT * FROM ${source};",
            "SELECT max_pt(concat('<plain>', ''));",
            "SHOW PARTITIONS <t>;",
            "DESC <t>;",
            "DROP TABLE IF EXISTS <t>;",
            "DROP TABLE IF EXISTS k; CREATE TABLE k AS SELECT * FROM <t>; INSERT INTO <t> SELECT * FROM k;",
            "SELECT * FROM k;",
            "CREATE TABLE <t> AS SELECT <c> FROM <t>;",
            "ALTER TABLE <t> ADD COLUMNS (x <type>);",
            "ALTER TABLE <plain> RENAME TO <plain>;",
            "CLONE TABLE <plain> TO <plain>;",
            "ADD FILE words.txt;",
            "SET odps.sql.allow.fullscan=true;",
            "SELEC 1;",
            "--@check=unique(<c>)",
            "--@check=null_count(<c>) = 0",
            "--@exclude_input=<plain>",
            "--@extra_input=<plain>",
            "--@allow=NO_PARTITION_FILTER",
            "--@schedule=manual",
            "--@name=task<n>",
            "--@author=someone",
            "-- A remark.");

    private static final List<String> SETTINGS = List.of(
            "",
            "project: shop",
            "settings: {odps.sql.allow.fullscan: true}",
            "tasks: {'task<n>': {check: 'unique(<c>)'}}",
            "ignore: [task<n>]",
            "slots: many");

    final Map<String, String> environment = new HashMap<>(Map.of("SOURCE", "a"));
    final Map<String, String> overrides = new HashMap<>();

    private final TestProject project;
    private final Random random;
    private final Map<String, List<String>> files = new TreeMap<>();

    RandomEdits(TestProject project, long seed) {
        this.project = project;
        this.random = new Random(seed);
        configure("");
        for (int task = 0; task < TASKS; task++) {
            write(pathOf(task), List.of(filled(DEFINITIONS), filled(WORK)));
        }
    }

    void edit() throws IOException {
        String path = random.nextInt(12) == 0 ? "ddl/tables.sql" : pathOf(random.nextInt(TASKS));
        List<String> lines = new ArrayList<>(files.getOrDefault(path, List.of()));
        switch (random.nextInt(24)) {
            case 0 -> configure(filled(SETTINGS));
            case 1 -> environment.put("SOURCE", filled(List.of("<plain>")));
            case 2 -> overrides.compute("source", (name, old) -> old == null ? filled(List.of("<plain>")) : null);
            case 3 -> toggle("resources/words.txt", "word");
            case 4 -> toggle("tasks/script.sh", filled(List.of("#@extra_output=<plain>\nls\nls")));
            case 5, 6 -> {
                // The file goes, and its text takes the place of another's.
                files.remove(path);
                Files.deleteIfExists(project.directory().resolve(path));
                write(pathOf(random.nextInt(TASKS)), lines);
            }
            default -> {
                while (!lines.isEmpty() && random.nextInt(5) < lines.size()) {
                    lines.remove(random.nextInt(lines.size()));
                }
                boolean defines = path.startsWith("ddl") || random.nextInt(3) == 0;
                lines.add(random.nextInt(lines.size() + 1), filled(defines ? DEFINITIONS : WORK));
                write(path, lines);
            }
        }
    }

    @Override
    public String toString() {
        return files + " with " + environment + " and " + overrides;
    }

    private void configure(String setting) {
        write("daybreak.yml", List.of("params: {source: '${env:SOURCE}'}", setting));
    }

    private void toggle(String path, String text) throws IOException {
        if (!Files.deleteIfExists(project.directory().resolve(path))) {
            project.file(path, text);
        }
    }

    private void write(String path, List<String> lines) {
        files.put(path, lines);
        project.file(path, String.join("\n", lines));
    }

    private static String pathOf(int task) {
        return "tasks/task" + task + ".sql";
    }

    private String filled(List<String> templates) {
        return HOLE.matcher(oneOf(templates))
                .replaceAll(hole ->
                        Matcher.quoteReplacement(oneOf(CHOICES.getOrDefault(hole.group(1), List.of(hole.group())))));
    }

    private String oneOf(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
