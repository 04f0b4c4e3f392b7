package dev.daybreak.app.cli.project;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ValidateCommandTest {
    private static final String ORDERS = """
            CREATE TABLE IF NOT EXISTS orders (id BIGINT, amount DOUBLE) PARTITIONED BY (ds STRING);
            INSERT OVERWRITE TABLE orders PARTITION (ds = '${bizdate}') VALUES (1, 2.5);
            """;

    private Cli cli;

    @BeforeEach
    void writeAProducer(@TempDir Path directory) {
        cli = new Cli(directory).write("tasks/orders.sql", ORDERS);
    }

    @Test
    void aSoundProjectPassesWithoutADatabase() {
        Cli.Result result = cli.run("validate", "--strict").succeeded();

        assertThat(result.out()).isEmpty();
        assertThat(result.err()).isEqualToIgnoringNewLines("Checked 1 task: no problems.");
        assertThat(cli.directory().resolve(".daybreak")).doesNotExist();
    }

    @Test
    void namesAreCheckedAgainstAnotherTasksTable() {
        cli.write("tasks/sales.sql", "SELECT id,\n       amont FROM orders WHERE ds = '${bizdate}';");

        assertThat(cli.run("validate").exited(2).out())
                .isEqualToIgnoringNewLines(
                        "tasks/sales.sql:2:8: error UNKNOWN_COLUMN: no column amont; did you mean amount?");
        assertThat(cli.run("validate", "--format", "json").exited(2).out()).isEqualToIgnoringNewLines("""
                {"problems":[{"path":"tasks/sales.sql","line":2,"column":8,"severity":"error",
                "code":"UNKNOWN_COLUMN","message":"no column amont; did you mean amount?"}]}""");
    }

    @Test
    void adviceFailsOnlyAStrictCheckAndCanBeAllowed() {
        cli.write("tasks/sales.sql", "SELECT id FROM orders;");
        assertThat(cli.run("validate").succeeded().out()).contains("tasks/sales.sql:1:16: warning NO_PARTITION_FILTER");
        cli.run("validate", "--strict").exited(2);

        cli.configure("tasks: {sales: {allow: [NO_PARTITION_FILTER]}}");

        cli.run("validate", "--strict").succeeded();
    }

    @Test
    void liveGivesTheAlterThatMendsADrift() {
        cli.withSharedState().run("run").succeeded();
        cli.write(
                "tasks/orders.sql",
                ORDERS.replace("DOUBLE", "DOUBLE, note STRING").replace("2.5", "2.5, ''"));
        cli.run("run").succeeded();
        cli.write("tasks/orders.sql", ORDERS);
        cli.run("validate", "--strict").succeeded();

        String drift = cli.run("validate", "--live", "--strict").exited(2).out();
        cli.run("sql", drift.substring(drift.indexOf("ALTER TABLE orders"), drift.lastIndexOf(';')))
                .succeeded();

        cli.run("validate", "--live", "--strict").succeeded();
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            tasks/b.sql  | --@author=ann                       | 1:4: warning INVALID_ANNOTATION: unknown annotation author
            tasks/b.sql  | --@dependsOnPast=true               | 1:4: error INVALID_ANNOTATION: unknown annotation dependsOnPast; did you mean depends_on_past?
            tasks/b.sql  | --@allow=EDGE_CUTT                  | 1:10: warning INVALID_ANNOTATION: no warning has the code EDGE_CUTT; did you mean EDGE_CUT?
            tasks/b.sql  | --@extra_output=t/ds=1              | 1:17: error INVALID_ANNOTATION: expected a table's name, but found t/ds=1
            tasks/b.osql | SELECT 1                            | warning BAD_FILE: this file is no task; rename it to end in .sql
            daybreak.yml | timezone: CST                       | write it like Asia/Shanghai
            daybreak.yml | project: ｓｈｏｐ                   | expected a project name of plain letters
            daybreak.yml | warehouse: .                        | 1:12: error INVALID_CONFIG: the warehouse needs a folder of its own
            daybreak.yml | python: ''                          | 1:9: error INVALID_CONFIG: this value is empty
            daybreak.yml | state: {url: 'postgres://a:b@db/x'} | 1:14: error INVALID_CONFIG: expected an address such as jdbc:postgresql://host:5432/database
            daybreak.yml | spark: {remote: localhost}          | expected an address such as sc://host:15002
            daybreak.yml | baselines: [{name: m, tasks: [], by: 7:00}] | tasks is missing here
            daybreak.yml | baselines: [{name: m, tasks: order, by: 7:00}] | error INVALID_CONFIG: no task has the name or path order; did you mean orders?
            daybreak.yml | {baselines: [{name: m, tasks: orders, by: 7:00}], tasks: {orders: {schedule: daily 8:00}}} | the baseline m cannot be met: it needs orders, whose schedule is daily 08:00
            daybreak.yml | {baselines: [{name: m, tasks: orders, by: 7:00}], tasks: {orders: {schedule: manual}}} | orders runs only by hand
            """)
    void whatWouldBeIgnoredInSilenceIsReported(String path, String text, String expected) {
        cli.write(path, text);

        assertThat(cli.run("validate", "--strict").exited(2).out())
                .hasLineCount(1)
                .startsWith(path)
                .contains(expected);
    }

    @Test
    void aScriptInAnotherEncodingIsRefusedUntilThatIsNamed() throws IOException {
        Path script = cli.directory().resolve("tasks/orders.sql");
        Files.writeString(script, ORDERS, UTF_16);
        assertThat(cli.run("validate").exited(2).out()).contains("error BAD_FILE: this file is not in UTF-8");
        Files.writeString(script, "SELECT '订单'", Charset.forName("GBK"));
        assertThat(cli.run("validate").exited(2).out()).contains("tasks/orders.sql:1:9: error BAD_FILE");

        cli.configure("encoding: GBK");

        assertThat(cli.run("render", "orders").succeeded().out()).contains("'订单'");
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void aScriptPastALimitIsRefusedByThatLimit(String limit, String script) {
        cli.write("tasks/large.sql", script);

        assertThat(cli.run("validate").exited(2).out()).hasLineCount(1).contains("error LIMIT_EXCEEDED", limit);
    }

    static Stream<Arguments> aScriptPastALimitIsRefusedByThatLimit() {
        return Stream.of(
                Arguments.of("4000000 characters", "SELECT 1" + " ".repeat(4_000_000)),
                Arguments.of("10000 statements", "SELECT 1;".repeat(10_001)),
                Arguments.of("128 levels", "SELECT " + "(".repeat(5_000) + "1" + ")".repeat(5_000)),
                Arguments.of("400 operators", "SELECT 1" + " + 1".repeat(5_000)));
    }

    @Test
    void aNameThatAlmostReadsAsADateIsJustUndefined() {
        cli.write("tasks/b.sql", "SELECT '${" + "y".repeat(98) + "x}'");

        assertThat(cli.run("validate").exited(2).out()).contains("error UNDEFINED_VARIABLE");
    }
}
