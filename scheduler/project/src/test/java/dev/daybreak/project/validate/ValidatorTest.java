package dev.daybreak.project.validate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.project.TestProject;
import dev.daybreak.sql.declare.Remembered;
import dev.daybreak.sql.declare.Stored;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.resolve.Schemas;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ValidatorTest {
    private final TestProject project;

    ValidatorTest(@TempDir Path folder) {
        project = new TestProject(folder);
    }

    @Test
    void columnsAreKnownThroughOtherTasksViewsAndDatedNames() {
        project.file("ddl/v.sql", "CREATE VIEW v AS SELECT amount FROM base")
                .task("z", "CREATE TABLE base AS SELECT 1 AS amount")
                .task("y", "CREATE TABLE mid_${bizdate} AS SELECT * FROM v")
                .task("x", "SELECT 1;", "SELECT amt FROM mid_${bizdate};", "SELECT nope(1)");

        assertThat(errors(Optional.empty()))
                .satisfiesExactly(
                        first -> assertThat(first)
                                .startsWith("tasks/x.sql:2:8: error UNKNOWN_COLUMN")
                                .endsWith("did you mean amount?"),
                        second -> assertThat(second).startsWith("tasks/x.sql:3:8: error UNKNOWN_FUNCTION"));
    }

    @Test
    void aTaskIsCheckedAgainstTheTablesAsItFindsThem() {
        project.file("ddl/t.sql", "CREATE TABLE t (a BIGINT)")
                .task("widen", "INSERT OVERWRITE TABLE t SELECT 1; ALTER TABLE t ADD COLUMNS (b STRING)")
                .task("read", "SELECT a, b FROM t");

        assertThat(errors(Optional.empty())).isEmpty();
    }

    @Test
    void aTableWithoutDdlIsAWarningThatCanBeSilenced() {
        project.task("a", "SELECT anything FROM feed")
                .task("b", "--@allow=unknown_table, NO_PRODUCER", "SELECT x FROM feed");

        assertThat(Validator.validate(project.read(), Map.of(), Optional.empty()))
                .extracting(problem -> problem.path() + " " + problem.severity() + " " + problem.code())
                .containsExactly("tasks/a.sql WARNING NO_PRODUCER", "tasks/a.sql WARNING UNKNOWN_TABLE");
    }

    @Test
    void aMistypedTableInACheckIsReported() {
        project.task("a", "--@check=references(id, dim_sk.id)", "CREATE TABLE t AS SELECT 1 AS id");

        assertThat(Validator.validate(project.read(), Map.of(), Optional.empty()))
                .singleElement()
                .asString()
                .startsWith("tasks/a.sql:1:25: warning UNKNOWN_TABLE: nothing in the project creates dim_sk");
    }

    @Test
    void findsMistakesInChecksDdlAndConnections() {
        project.config("connections: {shop: {url: jdbc:x}}")
                .file("ddl/v.sql", "CREATE TABLE t (price DOUBLE);\nCREATE VIEW v AS SELECT cost FROM t")
                .task("a", "--@check=min(prise) >= 0", "LOAD OVERWRITE TABLE t FROM CONNECTION shp QUERY 'select 1'");

        assertThat(errors(Optional.empty()))
                .satisfiesExactly(
                        view -> assertThat(view).startsWith("ddl/v.sql:2:25: error UNKNOWN_COLUMN"),
                        check -> assertThat(check).startsWith("tasks/a.sql:1:14: error UNKNOWN_COLUMN"),
                        connection -> assertThat(connection).endsWith("has no connection shp; did you mean shop?"));
    }

    @Test
    void storedTablesCountAsTheirDeclarationsWouldLeaveThem(@TempDir Path other) {
        Schemas stored = new TestProject(other)
                .file("ddl/t.sql", """
                        CREATE TABLE t (id INT); CREATE TABLE p (n BIGINT);
                        CREATE TABLE rebuilt (n BIGINT); CREATE TABLE feed (n BIGINT)""")
                .load()
                .knownTables()
                .schemas();
        project.file("ddl/p.sql", "CREATE TABLE p (n BIGINT) PARTITIONED BY (ds STRING)")
                .task("a", "CREATE TABLE IF NOT EXISTS t (id BIGINT, extra DATE); INSERT INTO t SELECT 1, NULL")
                .task(
                        "b",
                        "DROP TABLE IF EXISTS rebuilt; CREATE TABLE IF NOT EXISTS rebuilt (s STRING); SELECT m FROM feed")
                .task("c", "SELECT extra FROM t; SELECT s FROM rebuilt; SELECT 1 FROM nowhere");

        assertThat(errors(Optional.of(new Stored(stored, table -> Optional.of(Remembered.NEW)))))
                .satisfiesExactly(
                        partitions -> assertThat(partitions)
                                .startsWith("ddl/p.sql:1:14: error SCHEMA_DRIFT")
                                .contains("it is not partitioned"),
                        undeclared -> assertThat(undeclared).contains("tasks/b.sql", "UNKNOWN_COLUMN"),
                        missing -> assertThat(missing).contains("UNKNOWN_TABLE: nowhere"));
    }

    @Test
    void aMissingTableIsNoErrorIfSomethingMayYetCreateIt() {
        project.file("tasks/shell.sh", "#@extra_output=made\ntrue")
                .task("copy", "CLONE TABLE made TO cloned IF EXISTS OVERWRITE")
                .task("a", "SELECT 1 FROM cloned")
                .task("b", "--@wait_for=table:feed", "SELECT 1 FROM feed")
                .task("c", "--@allow=NO_PRODUCER", "SELECT 1 FROM outside");

        assertThat(errors(Optional.of(Stored.nothing()))).isEmpty();
    }

    private List<String> errors(Optional<Stored> stored) {
        return Validator.validate(project.read(), Map.of(), stored).stream()
                .filter(Problem::isError)
                .map(Problem::toString)
                .toList();
    }
}
