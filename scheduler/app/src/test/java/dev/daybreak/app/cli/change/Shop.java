package dev.daybreak.app.cli.change;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import dev.daybreak.app.Cli;
import dev.daybreak.engine.warehouse.TestClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/** A project of orders and two reports that has run for three days, and the steps that the tests of changing it share. */
record Shop(Cli cli) {
    static final String TODAY = "WHERE ds = '${bizdate}'";

    static Shop in(Path directory) {
        var cli = new Cli(directory, new TestClock(Instant.parse("2022-10-04T08:00:00Z")));
        Shop shop = new Shop(cli.withSharedState().configure("timezone: UTC"));
        for (int day = 1; day <= 3; day++) {
            cli.write("in/2022100" + day + ".csv", "id,item,amount\n1,tea," + day + "\n2,tea,10\n3,cocoa,20\n");
        }
        cli.write("tasks/raw.sql", """
                CREATE TABLE IF NOT EXISTS raw (id BIGINT, item STRING, amount BIGINT) PARTITIONED BY (ds STRING);
                LOAD OVERWRITE TABLE raw PARTITION (ds = '${bizdate}') FROM LOCATION 'in/${bizdate}.csv';""");
        return shop.task(
                        "orders",
                        "--@check=unique(id)\n--@check=min(amount) > 0",
                        "id BIGINT, item STRING, amount BIGINT",
                        "id, item, amount FROM raw " + TODAY)
                .task("total", "", "n BIGINT", "sum(amount) FROM orders " + TODAY)
                .task("items", "", "item STRING, n BIGINT", "item, count(*) FROM orders " + TODAY + " GROUP BY item");
    }

    Shop task(String name, String annotations, String columns, String select) {
        cli.write("tasks/" + name + ".sql", """
                %s
                CREATE TABLE IF NOT EXISTS %s (%s) PARTITIONED BY (ds STRING);
                INSERT OVERWRITE TABLE %2$s PARTITION (ds = '${bizdate}') SELECT %s;
                """.formatted(annotations, name, columns, select));
        return this;
    }

    Shop backfilled() {
        type("backfill --from 20221001 --to 20221003").succeeded();
        return this;
    }

    Shop edit(String task, String from, String to) {
        return replace("tasks/" + task + ".sql", from, to);
    }

    Shop replace(String path, String from, String to) {
        assertThat(cli.read(path)).contains(from);
        cli.write(path, cli.read(path).replace(from, to));
        return this;
    }

    /** A checkout of the same scripts in another folder, with no state and no data. */
    Shop branch(Path directory) throws IOException {
        Cli.copy(cli.directory().resolve("tasks"), directory.resolve("tasks"));
        if (Files.exists(cli.directory().resolve("ddl"))) {
            Cli.copy(cli.directory().resolve("ddl"), directory.resolve("ddl"));
        }
        return new Shop(new Cli(directory, cli.clock()).configure("timezone: UTC"));
    }

    Cli.Result type(String command) {
        return cli.run(Splitter.on(' ').splitToList(command).toArray(String[]::new));
    }

    JsonNode json(String command, int exit) {
        return type(command + " --format json").exited(exit).json();
    }

    List<String> stale() {
        return json("status --from 20221001 --to 20221003", 0)
                .get("instances")
                .valueStream()
                .filter(instance -> instance.get("stale").asBoolean())
                .map(instance -> instance.get("task").asText() + " "
                        + instance.get("bizdate").asText())
                .toList();
    }

    static List<String> states(JsonNode trial) {
        return trial.get("tasks")
                .valueStream()
                .map(task -> task.get("name").asText() + " " + task.get("state").asText())
                .toList();
    }

    /** Such as {@code orders +0 -0 ~3}. */
    static List<String> diffs(JsonNode trial) {
        return trial.get("tables").valueStream().map(Shop::counts).toList();
    }

    static String counts(JsonNode diff) {
        return "%s +%s -%s ~%s"
                .formatted(diff.get("table").asText(), diff.get("added"), diff.get("removed"), diff.get("changed"));
    }
}
