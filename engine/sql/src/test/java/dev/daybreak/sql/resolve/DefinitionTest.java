package dev.daybreak.sql.resolve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.plan.Plan;
import dev.daybreak.sql.syntax.SourceText;
import dev.daybreak.sql.table.ProjectNames;
import dev.daybreak.sql.table.TableName;
import java.time.Clock;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;

class DefinitionTest {
    private final Sandbox sql =
            new Sandbox("CREATE TABLE t (id INT COMMENT 'it\\'s', name STRING) PARTITIONED BY (ds STRING) LIFECYCLE 7");

    @Test
    void createAsTakesNamesAndTypesFromItsQuery() {
        sql.rows("CREATE TABLE u AS SELECT *, NULL AS nothing FROM t; DESC u")
                .containsExactly("id INT false ", "name STRING false ", "ds STRING false ", "nothing STRING false ");
        sql.error("CREATE TABLE v AS SELECT id, id FROM t").endsWith("there are two columns called id");
    }

    @Test
    void existenceDecidesWhatHappens() {
        assertThat(sql.plan("CREATE TABLE IF NOT EXISTS t (x INT)")).isEqualTo(new Plan.Nothing());
        assertThat(sql.plan("DROP TABLE IF EXISTS u")).isEqualTo(new Plan.Nothing());
        sql.error("CREATE TABLE shop.t (x INT)").isEqualTo("1:14: error ALREADY_EXISTS: t already exists");
        sql.error("DROP VIEW t").endsWith("t is a table; use DROP TABLE");
    }

    @Test
    void showCreateTableGivesDdlThatRecreatesTheTable() {
        String ddl = sql.run("SHOW CREATE TABLE t").get(0).get(0);
        assertThat(new Sandbox(ddl).find(TableName.of("t"))).isEqualTo(sql.find(TableName.of("t")));
    }

    @Test
    void showCreateTableKeepsLineBreaksAndVariablesInACommentAsText() {
        sql.run("CREATE TABLE u (id INT COMMENT 'one\\r\\nfor each \\${bizdate}')");

        String ddl = sql.run("SHOW CREATE TABLE u").get(0).get(0);

        assertThat(ddl).contains("COMMENT 'one\\r\\nfor each \\${bizdate}'");
        new Sandbox(ddl).rows("DESC u").containsExactly("id INT false one\r\nfor each ${bizdate}");
    }

    @Test
    void alterChangesTheSchema() {
        sql.rows("""
                ALTER TABLE t ADD COLUMNS (price DOUBLE);
                ALTER TABLE t CHANGE COLUMN id sku BIGINT;
                ALTER TABLE t DROP COLUMNS name;
                ALTER TABLE t RENAME TO u;
                DESC u
                """).containsExactly("sku BIGINT false it's", "price DOUBLE false ", "ds STRING true ");
        sql.error("ALTER TABLE u CHANGE COLUMN sku sku INT").contains("UNSUPPORTED");
        sql.error("ALTER TABLE u DROP COLUMNS ds").endsWith("ds is a partition key, which cannot be changed");
    }

    @Test
    void aViewIsResolvedWhenItIsRead() {
        sql.run("CREATE VIEW v (n) AS SELECT id + 1 FROM t; INSERT INTO t PARTITION (ds = '1') VALUES (1, 'a')");
        sql.rows("WITH t AS (SELECT 7 AS id) SELECT n FROM v").containsExactly("2");
        sql.error("CREATE OR REPLACE VIEW v AS SELECT * FROM v").contains("view v reads itself");
        sql.error("DROP TABLE t;\nSELECT * FROM v").startsWith("2:15: error UNKNOWN_TABLE: in view v: no table t");
    }

    @Test
    void withoutDdlAStatementIsUncheckedAndSoIsWhatItCreates() {
        DeclaredSchemas schemas = new DeclaredSchemas(sql);
        assertThat(check("CREATE TABLE t AS SELECT x FROM elsewhere", schemas)).isInstanceOf(Plan.Unchecked.class);
        assertThat(check("SELECT x FROM t WHERE ds = max_pt('t')", schemas)).isInstanceOf(Plan.Unchecked.class);
        assertThat(sql.find(TableName.of("t"))).isPresent();
    }

    @Test
    void whatCanBeCheckedWithoutDdlStillIs() {
        DeclaredSchemas schemas = new DeclaredSchemas(sql);
        assertThatThrownBy(() -> check("SELECT summ(x) FROM elsewhere", schemas))
                .hasMessageEndingWith("did you mean sum?");
        assertThatThrownBy(() -> check("INSERT INTO elsewhere SELECT nme FROM t", schemas))
                .hasMessageEndingWith("did you mean name?");
    }

    private static Plan check(String statement, DeclaredSchemas schemas) {
        Plan plan = new Resolver(ProjectNames.NONE, ZoneOffset.UTC, Clock.systemUTC())
                .resolve(Parser.parse(SourceText.of("", statement)).statements().get(0), schemas);
        schemas.apply(plan);
        return plan;
    }
}
