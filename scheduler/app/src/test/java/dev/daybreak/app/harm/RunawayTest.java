package dev.daybreak.app.harm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import dev.daybreak.engine.Disk;
import dev.daybreak.engine.Slow;
import dev.daybreak.scheduler.Site;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tasks that would take the server's memory or never end, beside some that are innocent. */
@Slow
class RunawayTest {
    private static final String BACKTRACKING = "repeat('1,', 60) RLIKE '^(.*,){25}(?=P)'";
    private static final String MANY = "(SELECT explode(sequence(1, 2000)) AS i)";

    private Cli cli;

    @BeforeEach
    void startAProject(@TempDir Path directory) {
        cli = new Cli(directory).withSharedState().configure("timezone: UTC\nmemory: 128MB\nslots: 7");
    }

    @Test
    void eachFailsAloneAndSaysWhy() {
        task("hanging", "--@timeout=2s", BACKTRACKING + " AS v");
        task("huge_value", "", "size(sequence(1, 900000000)) AS v");
        task("many_large_values", "", "sum(size(sequence(1, 8000000 + i))) AS v FROM " + MANY + " t");
        task(
                "large_aggregate",
                "",
                "size(collect_list(concat(space(100), i, j))) AS v FROM " + MANY + " a CROSS JOIN "
                        + MANY.replace("AS i", "AS j") + " b");
        cli.run("sql", "CREATE TABLE long_text AS SELECT repeat('a', 4000000) AS s")
                .succeeded();
        task("copied_value", "", "sum(length(concat(s, i))) AS v FROM long_text CROSS JOIN " + MANY + " t");
        task(
                "innocent",
                "",
                "count(DISTINCT i * j) AS v FROM " + MANY.replace("2000", "500") + " a CROSS JOIN "
                        + MANY.replace("2000)) AS i", "500)) AS j") + " b");
        task("innocent_pattern", "", "regexp_extract('id=42;n=7', '(?<=n=)(.)') AS v");

        cli.run("run", "--bizdate", "20221001").exited(1);

        assertThat(reasonOf("hanging")).isEqualTo("timed out after 2 s");
        assertThat(reasonOf("huge_value")).contains("huge_value.sql:2:", "900000000 is over the limit of 8388608");
        assertThat(reasonOf("many_large_values")).contains("LIMIT_EXCEEDED", "took over 416 MB");
        assertThat(reasonOf("copied_value")).contains("LIMIT_EXCEEDED");
        assertThat(reasonOf("large_aggregate")).contains("OUT_OF_MEMORY", "`memory` in daybreak.yml");
        assertThat(cli.run("logs", "large_aggregate", "--bizdate", "20221001").out())
                .contains("attempt 2", "it runs alone");
        assertThat(cli.rows("SELECT a.v > 0, b.v FROM innocent a CROSS JOIN innocent_pattern b"))
                .containsExactly("true 7");
        assertThat(Disk.list(cli.directory().resolve(".daybreak/spill"))).isEmpty();
    }

    @Test
    void killingATaskEndsTheProcessThatComputesForIt() throws Exception {
        // A Python function is called from the worker while that computes, so its mark says that the worker is busy.
        cli.write("ddl/functions.sql", "CREATE FUNCTION marked AS 'marked.Marked' USING 'marked.py';")
                .write("resources/marked.py", """
                        from odps.udf import annotate

                        @annotate('string->string')
                        class Marked(object):
                            def evaluate(self, text):
                                open('%s', 'w').close()
                                return text
                        """.formatted(cli.directory().resolve("mark")));
        task("hanging", "", BACKTRACKING.replace("repeat('1,', 60)", "marked(repeat('1,', 60))") + " AS v");
        CompletableFuture<Cli.Result> run = CompletableFuture.supplyAsync(
                () -> cli.run("run", "--bizdate", "20221001"), work -> new Thread(work).start());
        Site.eventually().until(() -> Files.exists(cli.directory().resolve("mark")));

        cli.run("kill", "hanging", "--bizdate", "20221001").succeeded();

        run.get().exited(1);
        // The attempt says this itself, and so only once its statement has returned.
        assertThat(cli.run("logs", "hanging", "--bizdate", "20221001").out()).contains("ended from outside");
    }

    private void task(String name, String annotations, String query) {
        cli.write("tasks/" + name + ".sql", "%s\nCREATE TABLE %s AS SELECT %s;".formatted(annotations, name, query));
    }

    private String reasonOf(String task) {
        return cli.run("status", task, "--bizdate", "20221001", "--format", "json")
                .json()
                .findValue("reason")
                .asText();
    }
}
