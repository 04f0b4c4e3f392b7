package dev.daybreak.engine.workspace;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.plan.Plan;
import dev.daybreak.sql.resolve.DeclaredSchemas;
import dev.daybreak.sql.syntax.SourceText;
import dev.daybreak.sql.table.TableName;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReaderRulesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "INSERT INTO t SELECT 1",
                "WITH w AS (SELECT 1) INSERT OVERWRITE TABLE t SELECT * FROM w",
                "FROM s INSERT INTO t SELECT a INSERT INTO u SELECT a",
                "UPDATE t SET a = 1",
                "DELETE FROM t",
                "MERGE INTO t USING s ON t.a = s.a WHEN MATCHED THEN DELETE",
                "TRUNCATE TABLE t",
                "CLONE TABLE s TO t",
                "CREATE TEMPORARY TABLE t AS SELECT 1",
                "CREATE EXTERNAL TABLE t (a STRING) STORED AS csv LOCATION 'a/'",
                "CREATE VIEW v AS SELECT 1",
                "CREATE SCHEMA s",
                "ALTER TABLE t RENAME TO u",
                "DROP TABLE IF EXISTS t",
                "ANALYZE TABLE t COMPUTE STATISTICS FOR COLUMNS",
                "LOAD INTO TABLE t FROM LOCATION 'a.csv' STORED AS csv",
                "UNLOAD FROM (SELECT 1) INTO LOCATION 'a.csv' STORED AS csv",
                "TUNNEL DOWNLOAD t a.csv",
                "ADD PY a.py",
                "CREATE FUNCTION f AS 'a.B' USING 'a.py'",
                "CREATE SQL FUNCTION f(@a BIGINT) AS @a",
                "FUNCTION f(@a BIGINT) AS @a",
                "DROP FUNCTION f",
                "IF (true) DELETE FROM t",
                "EXPLAIN SELECT 1"
            })
    void whatIsNoQueryIsRefusedWhereverItStands(String statement) {
        for (String script : List.of(statement, statement + "; SELECT 1", "SELECT 1; " + statement)) {
            assertThatThrownBy(() -> check(script)).hasMessageContaining("READ_ONLY");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFF/* why */ SELECT 1;; -- done",
                "USE shop; SET odps.sql.hive.compatible=true; @a := 1; @t := SELECT @a; WITH w AS (SELECT * FROM @t) SELECT * FROM w",
                "READ t 5",
                "DESC t",
                "DESC FUNCTION f",
                "SHOW TABLES",
                "SHOW PARTITIONS t",
                "SHOW CREATE TABLE t"
            })
    void aQueryIsLetThrough(String script) {
        assertThatCode(() -> check(script)).doesNotThrowAnyException();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-- nothing yet", "SET odps.sql.hive.compatible=true;"})
    void aScriptNeedsAQuery(String script) {
        assertThatThrownBy(() -> check(script)).hasMessageContaining("there is no query");
    }

    @Test
    void aPlanThatWritesIsRefusedWhateverItsStatementSays() {
        var select = Parser.parse(SourceText.of("", "SELECT 1")).statements().get(0);

        assertThatThrownBy(() ->
                        ReaderRules.checkPlan(select, new Plan.Drop(TableName.of("t"), false), new DeclaredSchemas()))
                .hasMessageContaining("READ_ONLY");
    }

    private static void check(String script) {
        ReaderRules.checkScript(Parser.parse(SourceText.of("", script)).statements());
    }
}
