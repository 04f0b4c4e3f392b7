package dev.daybreak.app.dates;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An edited CREATE TABLE is applied or refused. */
class ChangedTablesTest {
    private static final String ALL_ROWS = "SELECT * FROM t ORDER BY ds";

    private Declaring project;
    private Cli cli;

    @BeforeEach
    void open(@TempDir Path directory) {
        project = Declaring.in(directory);
        cli = project.cli();
    }

    @Test
    void swappedColumnsAreRefusedWithARemedyThatKeepsEachValueInItsColumn() {
        project.writer("a", "(buyer STRING, seller STRING)", "'ann', 'sam'")
                .run(1)
                .succeeded();
        cli.run("sql", "CREATE VIEW deals AS SELECT * FROM t").succeeded();
        project.writer("a", "(seller STRING, buyer STRING)", "'sue', 'bob'");

        String foreseen = cli.run("validate", "--live").exited(2).out().strip();
        Cli.Result refused = project.run(2).exited(1);

        assertThat(foreseen).startsWith("tasks/a.sql:1:28: error SCHEMA_DRIFT").contains("order (buyer, seller)");
        assertThat(refused.out() + refused.err()).contains(foreseen);
        assertThat(cli.run("status", "--bizdate", "20221002", "--format", "json")
                        .out())
                .contains(foreseen);
        project.runRemedyIn(refused);
        project.run(2).succeeded();
        assertThat(cli.rows("SELECT buyer, seller FROM t ORDER BY ds")).containsExactly("ann sam", "bob sue");
        assertThat(cli.rows("SELECT buyer, seller FROM deals ORDER BY ds")).containsExactly("ann sam", "bob sue");
    }

    @Test
    void aRenamedAndADroppedColumnAreRefused() {
        project.writer("a", "(id INT, amt DOUBLE, junk DATE)", "1, 2.5, NULL")
                .run(1)
                .succeeded();

        project.runRemedyIn(
                project.writer("a", "(id INT, amount DOUBLE)", "2, 3.5").run(2).exited(1));

        project.run(2).succeeded();
        assertThat(cli.rows("SELECT id, amount FROM t ORDER BY ds")).containsExactly("1 2.5", "2 3.5");
    }

    @Test
    void aNarrowerTypeAndOtherKeysUnderDdlAreMendedByACopy() {
        cli.write("ddl/t.sql", "CREATE TABLE t (n BIGINT COMMENT 'it''s', shop STRING) PARTITIONED BY (ds STRING);")
                .write("tasks/a.sql", "INSERT OVERWRITE TABLE t PARTITION (ds = '${bizdate}') SELECT 1, 'x';");
        project.run(1).succeeded();
        cli.write("ddl/t.sql", "CREATE TABLE t (n INT COMMENT 'it''s') PARTITIONED BY (ds STRING, shop STRING);")
                .write("tasks/a.sql", "INSERT OVERWRITE TABLE t PARTITION (ds = '${bizdate}', shop = 'y') SELECT 2;");

        Cli.Result refused = project.run(2).exited(1);
        assertThat(cli.run("sql", "INSERT INTO t PARTITION (ds = '1') SELECT 1, 'x'")
                        .exited(1)
                        .err())
                .contains("ddl/t.sql:1:14: error SCHEMA_DRIFT");
        project.runRemedyIn(refused);

        project.run(2).succeeded();
        assertThat(cli.rows(ALL_ROWS)).containsExactly("1 20221001 x", "2 20221002 y");
        assertThat(cli.rows("SELECT * FROM t_old")).containsExactly("1 x 20221001");
    }

    @Test
    void parallelDatesApplyTheSameChange() {
        project.writer("a", "(n INT) LIFECYCLE 30", "1").run(1).succeeded();
        project.writer("a", "(n BIGINT COMMENT 'count', note STRING) COMMENT 'daily' LIFECYCLE 90", "5000000000, 'x'");
        cli.run("validate", "--live", "--strict").succeeded();

        cli.run("backfill", "--from", "20221002", "--to", "20221004").succeeded();

        assertThat(cli.rows(ALL_ROWS))
                .containsExactly(
                        "1 null 20221001", "5000000000 x 20221002", "5000000000 x 20221003", "5000000000 x 20221004");
        assertThat(project.definitionOf("t"))
                .isEqualTo("CREATE TABLE t (n BIGINT COMMENT 'count', note STRING) COMMENT 'daily'"
                        + " PARTITIONED BY (ds STRING) LIFECYCLE 90");
    }

    @Test
    void aBlockedOrFailedAttemptAppliesNothingUntilItIsApproved() {
        project.writer("a", "(n INT)", "1").run(1).succeeded();
        project.writer("a", "(n INT, m INT)", "1, CAST('x' AS INT)").run(2).exited(1);
        cli.configure("tasks: {a: {check: ['min(m) > 5']}}");
        assertThat(project.writer("a", "(n INT, m INT)", "2, 3").run(2).exit()).isNotZero();
        assertThat(cli.rows(ALL_ROWS)).containsExactly("1 20221001");

        cli.run("approve", "a", "--bizdate", "20221002", "--reason", "as meant").succeeded();

        assertThat(cli.rows(ALL_ROWS)).containsExactly("1 null 20221001", "2 3 20221002");
    }

    @Test
    void anUnchangedDeclarationLeavesWhatWasAlteredByHandAndWritesNothing() throws SQLException, IOException {
        cli.write("tasks/a.sql", "CREATE TABLE IF NOT EXISTS t (n INT) LIFECYCLE 30;");
        project.run(1).succeeded();
        cli.run("sql", "ALTER TABLE t RENAME COLUMN n TO m; ALTER TABLE t SET LIFECYCLE 99")
                .succeeded();
        long changes = project.changesLogged();

        cli.write("tasks/a.sql", "create table if not exists t (\n  n int -- a remark\n) lifecycle 30;");
        project.run(2).succeeded();
        assertThat(project.changesLogged()).isEqualTo(changes);

        Files.move(cli.directory().resolve("tasks/a.sql"), cli.directory().resolve("tasks/b.sql"));
        project.run(3).succeeded();
        assertThat(project.definitionOf("t")).isEqualTo("CREATE TABLE t (m INT) LIFECYCLE 99");
    }

    @Test
    void tasksThatDisagreeDoNotTakeTurnsAndAnEditOfEitherCounts() throws SQLException {
        cli.write("tasks/a.sql", "CREATE TABLE IF NOT EXISTS t (n INT) LIFECYCLE 30;")
                .write("tasks/b.sql", "CREATE TABLE IF NOT EXISTS t (n BIGINT, m INT) LIFECYCLE 7;");
        project.run(1).succeeded();
        assertThat(project.definitionOf("t")).isEqualTo("CREATE TABLE t (n BIGINT, m INT) LIFECYCLE 30");
        long changes = project.changesLogged();

        project.run(2).succeeded();
        assertThat(project.changesLogged()).isEqualTo(changes);

        cli.write("tasks/b.sql", "CREATE TABLE IF NOT EXISTS t (n BIGINT, m INT) LIFECYCLE 20;");
        project.run(3).succeeded();
        assertThat(project.definitionOf("t")).endsWith("LIFECYCLE 20");
    }

    @Test
    void differencesAtTheUpgradeAreReportedOnceAndLaterEditsCount() throws SQLException {
        cli.write("tasks/other.sql", "--@schedule=manual\nCREATE TABLE IF NOT EXISTS u (n INT);");
        project.writer("a", "(x INT, y INT)", "1, 2").run(1).succeeded();
        cli.run("run", "other").succeeded();
        project.writer("a", "(p INT, y INT) LIFECYCLE 40", "3, 4").forgetDeclarations();
        assertThat(cli.run("validate", "--live").succeeded().out()).contains("warning SCHEMA_DRIFT");

        Cli.Result first = project.run(2).succeeded();
        cli.write("tasks/other.sql", "--@schedule=manual\nCREATE TABLE IF NOT EXISTS u (n INT, m INT);");
        Cli.Result second =
                cli.run("run", "a", "other", "--bizdate", "20221003").succeeded();

        assertThat(first.err()).containsOnlyOnce("warning SCHEMA_DRIFT");
        assertThat(second.err()).doesNotContain("SCHEMA_DRIFT");
        assertThat(project.definitionOf("u")).isEqualTo("CREATE TABLE u (n INT, m INT)");
        assertThat(project.definitionOf("t")).isEqualTo("CREATE TABLE t (x INT, y INT) PARTITIONED BY (ds STRING)");
        project.runRemedyIn(first);
        assertThat(project.definitionOf("t")).contains("(p INT, y INT)", "LIFECYCLE 40");
    }

    @Test
    void aTableFromAQueryIsRefusedOnlyWhenTheQueryIsEdited() {
        cli.write("tasks/a.sql", "CREATE TABLE IF NOT EXISTS t AS SELECT 1 AS n, '${bizdate}' AS since;");
        project.run(1).succeeded();
        cli.write("tasks/a.sql", "CREATE TABLE IF NOT EXISTS t AS\nselect 1 as n, -- one\n '${bizdate}' AS since;");
        project.run(2).succeeded();
        cli.write("tasks/a.sql", "CREATE TABLE IF NOT EXISTS t AS SELECT 2 AS n, '${bizdate}' AS since;");

        project.runRemedyIn(project.run(3).exited(1));

        project.run(3).succeeded();
        assertThat(cli.rows("SELECT * FROM t UNION ALL SELECT * FROM t_old"))
                .containsExactlyInAnyOrder("2 20221003", "1 20221001");
    }

    @Test
    void sqlAppliesDdlAndLetsAPersonAlterTheTableFirst() {
        cli.write("ddl/t.sql", "CREATE TABLE t (a INT);")
                .run("sql", "INSERT INTO t SELECT 1")
                .succeeded();
        cli.write("ddl/t.sql", "CREATE TABLE t (a INT, b INT); CREATE TABLE u LIKE t;");
        cli.run("sql", "INSERT INTO t SELECT 2, 3; INSERT INTO u SELECT * FROM t")
                .succeeded();
        cli.write("ddl/t.sql", "CREATE TABLE t (a INT, b INT, c INT); CREATE TABLE u LIKE t;");

        cli.run("sql", "ALTER TABLE t ADD COLUMNS (c INT)").succeeded();

        assertThat(cli.rows("SELECT * FROM u ORDER BY a")).containsExactly("1 null null", "2 3 null");
    }
}
