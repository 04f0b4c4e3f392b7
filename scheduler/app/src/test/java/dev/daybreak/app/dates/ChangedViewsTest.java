package dev.daybreak.app.dates;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An edited view or external table takes the place of the old one. */
class ChangedViewsTest {
    private Declaring project;
    private Cli cli;

    @BeforeEach
    void open(@TempDir Path directory) {
        project = Declaring.in(directory);
        cli = project.cli();
    }

    @Test
    void aViewUnderDdlIsUsedAsEditedAlsoThroughAnother() {
        String outer = "CREATE VIEW outer_view AS SELECT * FROM v;";
        cli.write("ddl/views.sql", outer + "CREATE VIEW v AS SELECT 1 AS a, 2 AS b;");
        project.writer("a", "(a INT, b INT)", "a, b FROM outer_view").run(1).succeeded();
        cli.write("ddl/views.sql", outer + "CREATE VIEW v AS SELECT 20 AS b, 10 AS a, 5 AS c;");
        project.writer("a", "(a INT, b INT)", "a, b + c FROM outer_view");

        cli.run("validate", "--live", "--strict").succeeded();
        project.run(2).succeeded();

        assertThat(cli.rows("SELECT a, b FROM t ORDER BY ds")).containsExactly("1 2", "10 25");

        cli.write("ddl/views.sql", outer + "CREATE VIEW v AS SELECT typo AS a;");
        assertThat(cli.run("sql", "SELECT a FROM outer_view").exited(1).err()).contains("no column typo");
    }

    @Test
    void aViewThatWasReplacedByHandStaysUntilItsDeclarationIsEdited() {
        cli.write("tasks/a.sql", "CREATE VIEW IF NOT EXISTS v AS SELECT 1 * 1 AS n;");
        project.run(1).succeeded();
        cli.run("sql", "CREATE OR REPLACE VIEW v AS SELECT 2 AS n").succeeded();
        project.run(2).succeeded();
        assertThat(cli.rows("SELECT n FROM v")).containsExactly("2");

        cli.write("tasks/a.sql", "CREATE VIEW IF NOT EXISTS v AS SELECT 3 AS n;");
        project.run(3).succeeded();

        assertThat(cli.rows("SELECT n FROM v")).containsExactly("3");
    }

    @Test
    void aViewThatDifferedAtTheUpgradeStaysUntilTheRemedyIsRun() throws SQLException {
        cli.write("ddl/v.sql", "CREATE VIEW v AS SELECT 'old' AS s;").write("tasks/a.sql", "SELECT s FROM v;");
        project.run(1).succeeded();
        project.forgetDeclarations();
        cli.write("ddl/v.sql", "CREATE VIEW v AS SELECT 'new' -- a remark\n AS s;");

        Cli.Result first = project.run(2).succeeded();

        assertThat(cli.rows("SELECT s FROM v")).containsExactly("old");
        project.runRemedyIn(first);
        assertThat(cli.rows("SELECT s FROM v")).containsExactly("new");
    }

    @Test
    void anExternalTableFollowsItsLocationButDoesNotReplaceStoredRows() {
        String external = "CREATE EXTERNAL TABLE t (n INT) STORED AS CSV LOCATION 'data/%s.csv';";
        cli.write("data/one.csv", "n\n1\n")
                .write("data/two.csv", "n\n2\n")
                .write("ddl/t.sql", "CREATE TABLE t (n INT);");
        cli.write("tasks/a.sql", "SELECT n FROM t;");
        cli.run("sql", "INSERT INTO t SELECT 7").succeeded();
        cli.write("ddl/t.sql", external.formatted("one"));

        project.runRemedyIn(cli.run("validate", "--live").exited(2));

        assertThat(cli.rows("SELECT n FROM t UNION ALL SELECT n FROM t_old")).containsExactlyInAnyOrder("1", "7");
        assertThat(cli.write("ddl/t.sql", external.formatted("two")).rows("SELECT n FROM t"))
                .containsExactly("2");
    }
}
