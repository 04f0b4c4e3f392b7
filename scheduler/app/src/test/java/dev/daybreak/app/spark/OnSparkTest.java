package dev.daybreak.app.spark;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.app.Cli;
import dev.daybreak.app.web.Served;
import dev.daybreak.engine.Costly;
import dev.daybreak.engine.Slow;
import dev.daybreak.engine.spark.LocalServer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.connect.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Slow
@Costly
class OnSparkTest {
    private static final String ON_SPARK = "--@engine=spark\n";

    @TempDir
    Path directory;

    /** On the mixed day each engine reads what the other wrote, and what Spark wrote the day before. */
    @Test
    void theMarketplaceGivesDuckDbsTablesAndVerdictsOnSparkAndMixed() {
        Cli reference = new Cli(directory.resolve("reference"))
                .withExample("marketplace")
                .withSharedState();
        reference.run("backfill", "--from", "20221001", "--to", "20221002").succeeded();
        Cli moving = new Cli(directory.resolve("moving"))
                .withExample("marketplace")
                .withSharedState()
                .configure(remote(LocalServer.REMOTE));
        String settings = moving.read("daybreak.yml");

        moving.write("daybreak.yml", settings.replace("\"**\": {", "\"**\": {engine: spark, "));
        moving.run("run", "--bizdate", "20221001").succeeded();
        moving.write(
                "daybreak.yml",
                settings.replace(
                        "\ntasks:", "\ntasks:\n  'ods_product_th': {engine: spark}\n  'dws/**': {engine: spark}"));
        moving.run("run", "--bizdate", "20221002").succeeded();

        assertThat(contents(moving)).hasSizeGreaterThan(1000).isEqualTo(contents(reference));
        assertThat(moving.run("logs", "dwd_product", "--bizdate", "20221001").out())
                .contains("engine: spark");
        assertThat(moving.run("logs", "dwd_product", "--bizdate", "20221002").out())
                .contains("engine: duckdb");
    }

    @Test
    void checksOnSparkHoldBadDataBack() {
        Cli cli = project(LocalServer.REMOTE).write("tasks/t.sql", ON_SPARK + """
                --@check=min(n) > 0
                CREATE TABLE t AS SELECT explode(array(-1, 5)) AS n""");

        assertThat(cli.run("run").exited(1).out()).contains("min(n)", "-1");
        assertThat(cli.rows("SHOW TABLES")).isEmpty();
        assertThat(cli.rows("SELECT sum(n) FROM t", "--held", "t", "--engine", "spark"))
                .containsExactly("4");
    }

    @Test
    void aNanBreaksTheSameLimitsOnBothEngines() {
        String script = """
                --@check=every(x >= -1) warn
                --@check=every(f IS NULL OR NOT f < 0) warn
                --@check=min(f) >= 0 warn
                --@check=median(x) > 0 warn
                --@check=count_if(x < 0) = 0 warn
                --@check=min(array_min(a)) >= 0 warn
                --@check=every(x > (SELECT avg(1) FROM %1$s)) warn
                --@check=(SELECT count(*) FROM %1$s WHERE x < 0) = 0 warn
                --@check=every(isnan(x) OR x > 0)
                --@check=count(x) = 2
                CREATE TABLE %1$s AS SELECT x, CAST(x AS FLOAT) AS f, array(x, 1D) AS a
                FROM (SELECT explode(array(2D, CAST('NaN' AS DOUBLE))) AS x) v""";
        Cli cli = project(LocalServer.REMOTE)
                .write("tasks/here.sql", script.formatted("here"))
                .write("tasks/there.sql", ON_SPARK + script.formatted("there"));
        cli.run("run").succeeded();

        for (String task : List.of("here", "there")) {
            JsonNode results = cli.run("checks", task, "--problems", "--format", "json")
                    .json()
                    .get("results");
            assertThat(results.findValuesAsText("verdict")).as(task).hasSize(8).containsOnly("WARN");
            assertThat(results)
                    .filteredOn(result -> result.path("sample").toString().contains("NaN"))
                    .as(task)
                    .hasSize(7);
        }
    }

    @Test
    void driftAndItsSampleAreTheSameOnBothEngines() {
        String rows = """
                SELECT concat('c', i %% 700) AS code, sum(j / 7) * if(ds = '20221015' AND i %% 4 = 0, 1000, 1) AS amount, i, ds
                FROM (SELECT explode(sequence(1, 9000)) AS i) a LATERAL VIEW explode(sequence(1, 3)) b AS j
                LATERAL VIEW explode(%s) c AS ds GROUP BY i, ds""";
        String write = "CREATE TABLE IF NOT EXISTS %1$s (code STRING, amount DOUBLE, i INT) PARTITIONED BY (ds STRING);"
                + " INSERT OVERWRITE TABLE %1$s PARTITION (ds) %2$s";
        Cli cli = project(LocalServer.REMOTE);
        for (String task : List.of("here", "there")) {
            String past = "transform(sequence(20221001, 20221014), day -> CAST(day AS STRING))";
            cli.run("sql", write.formatted(task, rows.formatted(past))).succeeded();
            cli.write(
                    "tasks/" + task + ".sql",
                    (task.equals("there") ? ON_SPARK : "")
                            + write.formatted(task, rows.formatted("array('${bizdate}')")));
        }
        cli.run("run", "--bizdate", "20221015").succeeded();

        List<String> messages =
                cli.run("checks", "--problems", "--format", "json").json().findValuesAsText("message");

        assertThat(messages).hasSize(2).containsOnly(messages.get(0));
        assertThat(messages.get(0)).startsWith("amount is above ");
    }

    @Test
    void aTrialRunsOnSparkWhichReadsWhatTheTrialHasStaged() {
        String script = ON_SPARK + "DROP TABLE IF EXISTS %1$s; CREATE TABLE %1$s AS SELECT %2$s";
        Cli cli = project(LocalServer.REMOTE)
                .write("tasks/a.sql", script.formatted("a", "explode(array(1, 2)) AS n"))
                .write("tasks/b.sql", script.formatted("b", "sum(n) AS n FROM a"));
        cli.run("run").succeeded();
        cli.write("tasks/a.sql", script.formatted("a", "explode(array(1, 5)) AS n"));

        JsonNode trial = cli.run("try", "--format", "json").succeeded().json();

        assertThat(trial.at("/tables/1/samples").findValuesAsText("n")).containsExactly("6", "3");
        assertThat(cli.rows("SELECT n FROM b", "--trial", trial.get("id").asText(), "--engine", "spark"))
                .containsExactly("6");
    }

    @Test
    void aTimeoutEndsTheJob() {
        Cli cli = project(LocalServer.REMOTE).write("tasks/t.sql", ON_SPARK + """
                --@timeout=3s
                CREATE TABLE t AS WITH n AS (SELECT explode(sequence(1, 10000)) AS n)
                SELECT count(*) AS c FROM n a, n b, n c WHERE sin(a.n * b.n + c.n) > 2""");

        assertThat(cli.run("run").exited(1).out()).contains("3 s");
        assertThat(cli.rows("SHOW TABLES")).isEmpty();
    }

    @Test
    void anUnreachableServerIsRetriedAndNothingIsPublished() {
        Cli cli = project("sc://127.0.0.1:" + LocalServer.freePort()).write("tasks/t.sql", ON_SPARK + """
                --@retries=1
                --@retry_delay=1s
                CREATE TABLE empty (n BIGINT);
                CREATE TABLE t AS SELECT 1 AS n""");

        cli.run("run").exited(1);

        JsonNode instance = cli.run("status", "--format", "json").json().at("/instances/0");
        assertThat(instance.get("attempts").asInt()).isEqualTo(2);
        assertThat(instance.get("reason").asText())
                .startsWith("tasks/t.sql:5:1: error ENGINE_FAILURE: Spark at 127.0.0.1")
                .contains("cannot be reached");
        assertThat(cli.rows("SHOW TABLES")).isEmpty();
    }

    @Test
    void validateRefusesByNameWhatHasNoFormOnSpark() {
        Cli cli = project(LocalServer.REMOTE)
                .write("tasks/here.sql", "CREATE TABLE here AS SELECT compress('a') AS c")
                .write("tasks/there.sql", ON_SPARK + "CREATE TABLE there AS SELECT compress('a') AS c")
                .write(
                        "tasks/checked.sql",
                        ON_SPARK + "--@check=max(json_length(j)) > 0\nCREATE TABLE checked AS SELECT '[1]' AS j");

        assertThat(cli.run("validate", "--format", "json").exited(2).json().get("problems"))
                .map(problem -> problem.get("path").asText() + " "
                        + problem.get("message").asText())
                .satisfiesExactlyInAnyOrder(
                        line -> assertThat(line).startsWith("tasks/there.sql compress(STRING) has no form on Spark"),
                        line -> assertThat(line)
                                .startsWith("tasks/checked.sql")
                                .contains("json_length(STRING) has no form on Spark"));
    }

    @Test
    void stockSparkReadsWhatEitherEngineWroteByTheSettingsThatCatalogPrints() {
        String row = "array(named_struct('m', map('k', 1.5BD))), DATETIME '2022-10-01 08:00:00'";
        Cli cli = project(LocalServer.REMOTE).write("tasks/idle.sql", "--@schedule=manual\nSELECT 1;");
        String password = cli.read("daybreak.yml").replaceFirst("(?s).*password: '([^']*)'.*", "$1");
        cli.run("sql", """
                CREATE TABLE t (nested ARRAY<STRUCT<m: MAP<STRING, DECIMAL(3,1)>>>, old DATETIME) PARTITIONED BY (ds STRING);
                INSERT INTO t PARTITION (ds = 'duckdb') SELECT %s;
                ALTER TABLE t CHANGE COLUMN old RENAME TO seen""".formatted(row)).succeeded();
        cli.run("sql", "--engine", "spark", "INSERT INTO t PARTITION (ds) SELECT " + row + ", 'spark'")
                .succeeded();

        try (Served served = new Served(cli)) {
            JsonNode settings =
                    cli.run("catalog", "--show-token", "--format", "json").json();
            assertThat(settings.at("/rest/uri").asText()).startsWith(served.url());
            for (JsonNode catalog : List.of(settings.at("/rest/spark"), settings.get("spark"))) {
                try (SparkSession spark =
                        SparkSession.builder().remote(LocalServer.REMOTE).create()) {
                    catalog.forEachEntry(
                            (key, value) -> spark.conf().set(key, value.asText().replace("<password>", password)));
                    assertThat(spark.sql(
                                            "SELECT ds, nested[0].m['k'], string(seen) FROM daybreak.default.t ORDER BY ds")
                                    .collectAsList())
                            .map(Row::toString)
                            .containsExactly("[duckdb,1.5,2022-10-01 08:00:00]", "[spark,1.5,2022-10-01 08:00:00]");
                }
            }
        }
    }

    private Cli project(String server) {
        return new Cli(directory).withSharedState().configure(remote(server));
    }

    private static String remote(String server) {
        return "spark: {remote: '" + server + "'}";
    }

    private static List<String> contents(Cli cli) {
        List<String> lines = new ArrayList<>();
        for (String table : cli.rows("SHOW TABLES")) {
            cli.run("sql", "--format", "csv", "SELECT * FROM " + table)
                    .succeeded()
                    .out()
                    .lines()
                    .forEach(row -> lines.add(table + "," + row));
        }
        cli.run("checks", "--from", "20221001", "--to", "20221002", "--format", "json")
                .json()
                .get("results")
                .forEach(result -> lines.add(result.toString()));
        return lines.stream().sorted().toList();
    }
}
