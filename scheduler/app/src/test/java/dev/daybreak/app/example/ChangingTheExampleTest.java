package dev.daybreak.app.example;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.app.Cli;
import dev.daybreak.engine.Costly;
import dev.daybreak.engine.Disk;
import dev.daybreak.engine.Slow;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The example, as the manual's page on changing a project uses it. */
@Slow
@Costly
class ChangingTheExampleTest {
    private static final String DAY = "20221002";

    @TempDir
    static Path directory;

    private static Cli live;

    @BeforeAll
    static void runTwoDays() {
        live = new Cli(directory.resolve("live")).withExample("marketplace").withSharedState();
        live.run("backfill", "--from", "20221001", "--to", DAY).succeeded();
    }

    @Test
    void anEditOfOneColumnGivesTheExactDifferencesAndLeavesAllAsItWas() {
        Cli branch = new Cli(directory.resolve("branch")).withExample("marketplace");
        String script = "tasks/dwd/dwd_product.sql";
        branch.write(
                script,
                branch.read(script)
                        .replace("category, image_url, price, 'SG'", "UPPER(category), image_url, price, 'SG'"));
        List<String> before = everything();

        JsonNode trial = branch.run(
                        "try",
                        "--on",
                        "../live",
                        "--key",
                        "dws_product_sales=product_id",
                        "--key",
                        "ads_top_product=venture,place",
                        "--format",
                        "json")
                .succeeded()
                .json();

        assertThat(trial.get("tasks")
                        .valueStream()
                        .filter(task -> task.get("state").asText().equals("UNAFFECTED"))
                        .map(task -> task.get("name").asText()))
                .containsExactly("dwd_product_change", "dws_product_feature", "gate_reports", "ads_venture_daily");
        assertThat(trial.get("tables")).hasSize(3).allSatisfy(diff -> {
            String inSingapore = "SELECT count(*) FROM %s WHERE ds = '%s' AND venture = 'SG'"
                    .formatted(diff.get("table").asText(), DAY);
            assertThat(live.rows(inSingapore))
                    .containsExactly(diff.get("changed").asText());
            assertThat(diff.get("columns").findValuesAsText("name")).containsExactly("category");
            assertThat(diff.get("added").asInt() + diff.get("removed").asInt()).isZero();
        });
        assertThat(everything()).isEqualTo(before);
    }

    /** A trial changes the column, and every column that then differs must be one that lineage names. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            seller_id | seller_id + 1
            category | upper(category)
            image_url | concat(image_url, '?')
            price | price + 1
            product_id | product_id + 1
            """)
    void onlyTheColumnsThatLineageNamesChange(String column, String value) {
        Cli branch = new Cli(directory.resolve(column)).withExample("marketplace");
        String script = "tasks/dwd/dwd_product.sql";
        branch.write(
                script,
                branch.read(script)
                        .replace(
                                "venture)\nSELECT",
                                "venture)\nSELECT * REPLACE (%s AS %s) FROM (SELECT".formatted(value, column))
                        .replaceFirst(";\\s*$", ") feeds"));
        List<String> named = live.run("lineage", "dwd_product." + column, "--format", "json")
                .json()
                .get("downstream")
                .valueStream()
                .map(found -> found.get("table").asText().replace("${bizdate}", DAY) + "."
                        + found.get("column").asText())
                .toList();

        JsonNode trial = branch.run("try", "--on", "../live", "--format", "json")
                .succeeded()
                .json();

        assertThat(trial.at("/tables/0/rows_after").asInt())
                .isEqualTo(trial.at("/tables/0/changed").asInt()
                        + trial.at("/tables/0/added").asInt());
        trial.get("tables")
                .valueStream()
                .skip(1)
                .map(diff -> diff.get("table").asText())
                .forEach(table -> {
                    String spared = live.run("sql", "--format", "json", "SELECT * FROM " + table + " LIMIT 0")
                            .json()
                            .get("columns")
                            .valueStream()
                            .map(JsonNode::asText)
                            .filter(name -> !named.contains(table + "." + name))
                            .collect(joining(", "));
                    String query = "SELECT %s FROM %s ORDER BY %1$s".formatted(spared, table);
                    if (!spared.isEmpty()) {
                        assertThat(live.rows(query, "--trial", trial.get("id").asText()))
                                .as(query)
                                .isEqualTo(live.rows(query));
                    }
                });
    }

    @Test
    void itsOwnTestsPassAndSoDoRecordedOnesWhoseRowsJoin() {
        for (String task :
                List.of("dws_product_sales", "dws_product_feature", "dwd_product_change", "ads_venture_daily")) {
            live.run("test", "--record", task).succeeded();
            assertThat(live.read("tests/" + task + "_" + DAY + ".yml").lines()).hasSizeBetween(6, 100);
        }

        assertThat(live.run("test").succeeded().out().lines()).hasSize(7);
    }

    /** What the commands tell of the state, and the files of the tables. */
    private static List<String> everything() {
        Stream<String> told = Stream.of("status", "checks", "alerts")
                .map(command -> live.run(command, "--format", "json").out());
        Stream<String> files = Disk.list(directory.resolve("live/.daybreak/warehouse/default")).stream()
                .flatMap(table -> Disk.list(table).stream())
                .flatMap(folder -> Disk.list(folder).stream())
                .map(String::valueOf)
                .sorted();
        return Stream.concat(told, files).toList();
    }
}
