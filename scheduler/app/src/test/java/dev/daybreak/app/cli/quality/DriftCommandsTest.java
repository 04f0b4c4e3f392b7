package dev.daybreak.app.cli.quality;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.app.Cli;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DriftCommandsTest {
    /** From the 18th on, prices come in cents. */
    private static final String ORDERS = """
            CREATE TABLE IF NOT EXISTS orders (id BIGINT, price DOUBLE, country STRING) PARTITIONED BY (ds STRING);
            INSERT OVERWRITE TABLE orders PARTITION (ds = '${bizdate}')
            SELECT i, (5 + abs(hash(i, ${bizdate})) % 4000 / 100) * if('${bizdate}' >= '20221018', 100, 1),
                   if('${bizdate}' = '20221016' AND i % 5 = 0, NULL, array('TH', 'VN', 'SG')[i % 3])
            FROM (SELECT explode(sequence(1, 300)) AS i) n""";

    @TempDir
    Path directory;

    @Test
    void aDatedTableIsWatchedOnceItHasHistoryAtAnyParallelismAndInAReplay() {
        Cli cli = project("serial", ORDERS);
        cli.run("backfill", "--from", "20221001", "--to", "20221021", "--parallel", "1")
                .succeeded();
        Cli parallel = project("parallel", ORDERS);
        parallel.run("backfill", "--from", "20221001", "--to", "20221021", "--parallel", "8")
                .succeeded();

        List<JsonNode> results = drift(cli, "--from", "20221001", "--to", "20221021");

        assertThat(results)
                .extracting(DriftCommandsTest::outline)
                .containsExactly(
                        "20221015 PASS null",
                        "20221016 WARN country",
                        "20221017 PASS null",
                        "20221018 WARN price",
                        "20221019 WARN price",
                        "20221020 WARN price",
                        "20221021 PASS null");
        assertThat(results.get(1).get("message").asText())
                .startsWith("country is NULL in 20% of rows, usually in none");
        assertThat(drift(parallel, "--from", "20221001", "--to", "20221021")).isEqualTo(results);
        assertThat(drift(cli, "--replay", "--from", "20221001", "--to", "20221021"))
                .isEqualTo(results);
    }

    @Test
    void aRuleAddedLaterBlocksUntilADayIsApproved() {
        Cli cli = project("later", "--@check=allow_drift\n" + ORDERS);
        cli.run("backfill", "--from", "20221001", "--to", "20221017").succeeded();
        assertThat(drift(cli, "--from", "20221001", "--to", "20221017")).isEmpty();
        cli.write("tasks/orders.sql", "--@check=drift(price)\n--@check=allow_drift(country)\n" + ORDERS);

        // Blocked days teach nothing, so the fourth is blocked like the first.
        for (String day : List.of("20221018", "20221019", "20221020", "20221021")) {
            assertThat(cli.run("run", "--bizdate", day).exited(1).out()).contains("drift(price): price is above");
        }
        assertThat(cli.rows("SELECT max(ds) FROM orders")).containsExactly("20221017");
        cli.run("approve", "orders", "--bizdate", "20221018").succeeded();

        cli.run("backfill", "--from", "20221019", "--to", "20221021").succeeded();
        assertThat(drift(cli, "--replay", "--bizdate", "20221016"))
                .extracting(result -> result.get("message").asText())
                .containsExactly("price is as in the last 15 published days", "id is as in the last 15 published days");
    }

    @Test
    void aRuleSaysWhatHistoryItLacksAndValidateFindsAMistypedColumn() {
        Cli cli = project("young", "--@check=drift\n" + ORDERS);
        cli.run("run", "--bizdate", "20221001").succeeded();

        assertThat(cli.run("checks").out()).contains("NO_HISTORY", "drift needs 14 published days with rows and has 0");
        cli.write("tasks/orders.sql", "--@check=drift(prize)\n--@check=allow_drift(price + 1)\n" + ORDERS);
        Cli.Result validation = cli.run("validate");
        assertThat(validation.exit()).isNotZero();
        assertThat(validation.out() + validation.err())
                .contains("orders.sql:1:16", "did you mean price?", "orders.sql:2:22", "expected a column's name");
    }

    private Cli project(String folder, String script) {
        return new Cli(directory.resolve(folder))
                .write("tasks/orders.sql", script)
                .withSharedState();
    }

    private static List<JsonNode> drift(Cli cli, String... options) {
        String[] args = Stream.concat(Stream.of("checks", "--format", "json"), Stream.of(options))
                .toArray(String[]::new);
        return cli.run(args)
                .succeeded()
                .json()
                .get("results")
                .valueStream()
                .filter(result -> result.get("rule").asText().startsWith("drift"))
                .toList();
    }

    private static String outline(JsonNode result) {
        return Stream.of("bizdate", "verdict", "column")
                .map(field -> result.get(field).asText())
                .collect(joining(" "));
    }
}
