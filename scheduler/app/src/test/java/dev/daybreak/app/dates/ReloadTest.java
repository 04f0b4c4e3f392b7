package dev.daybreak.app.dates;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import dev.daybreak.app.web.Served;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Only a version that resolves against the tables is taken. */
class ReloadTest {
    private static final String YESTERDAY = "20221009";

    private Declaring project;
    private Cli cli;

    @BeforeEach
    void open(@TempDir Path directory) {
        project = Declaring.in(directory);
        cli = project.cli();
    }

    @Test
    void aVersionThatDoesNotResolveWaitsUntilTheTablesAreAltered() {
        cli.run("sql", "CREATE TABLE feed (n INT)").succeeded();
        cli.write("tasks/broken.sql", "SELECT never FROM feed;");
        project.writer("a", "(buyer STRING, seller STRING)", "'ann', 'sam'");
        try (Served served = new Served(cli)) {
            served.awaitState("a", YESTERDAY, "SUCCEEDED");
            served.awaitState("broken", YESTERDAY, "FAILED");

            project.writer("a", "(seller STRING, buyer STRING)", "'sue', 'bob'");
            cli.write("tasks/fresh.sql", "SELECT amount FROM feed;");
            Served.until(() -> served.page("/").text().contains("no column amount"));

            String page = served.page("/").select("#attention li").first().text();
            String remedy = Declaring.remedyIn(page);
            assertThat(page).contains("The last valid version keeps running").doesNotContain("never");
            assertThat(cli.run("alerts", "--format", "json").out())
                    .contains("INVALID_PROJECT", "no column amount", remedy);
            assertThat(served.get("/api/v1/graph").body()).doesNotContain("\"fresh\"");

            cli.run("sql", remedy + "ALTER TABLE feed ADD COLUMNS (amount INT)").succeeded();

            Served.until(() -> served.get("/api/v1/graph").body().contains("\"fresh\""));
            Served.until(() -> !served.page("/").text().contains("The last valid version keeps running"));
        }
    }

    @Test
    void skipInvalidLeavesOutWhatDoesNotResolveAndWhatDependsOnIt() {
        cli.write("ddl/d.sql", "CREATE TABLE d (a INT, b INT);")
                .run("sql", "SELECT * FROM d")
                .succeeded();
        cli.write("ddl/d.sql", "CREATE TABLE d (b INT, a INT);")
                .write("tasks/uses_d.sql", "SELECT * FROM d;")
                .write("tasks/typo.sql", "CREATE TABLE IF NOT EXISTS x (n INT); INSERT INTO x SELECT m FROM x;")
                .write("tasks/child.sql", "SELECT n FROM x;");
        project.writer("sound", "(n INT)", "1");

        Cli.Result result = cli.run("run", "--skip-invalid").succeeded();

        assertThat(result.err()).contains("SCHEMA_DRIFT", "UNKNOWN_COLUMN", "leaving out child, typo, uses_d");
        assertThat(cli.rows("SELECT n FROM t")).containsExactly("1");
    }
}
