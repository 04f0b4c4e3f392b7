package dev.daybreak.app.cli.change;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.daybreak.app.Cli;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LineageTest {
    @TempDir
    Path directory;

    private Cli cli;

    @BeforeEach
    void declareTheSources() {
        cli = new Cli(directory).write("ddl/tables.sql", """
                CREATE TABLE s (a BIGINT, b BIGINT, c BIGINT, tags ARRAY<BIGINT>); CREATE TABLE r (a BIGINT, k BIGINT);
                CREATE TABLE t (x BIGINT, y BIGINT);
                CREATE VIEW v AS SELECT a AS va, b AS vb FROM s WHERE c > 0;""");
    }

    /** The sources of {@code t.x}; a question mark stands before those that only filter. */
    @ParameterizedTest
    @CsvSource(delimiterString = " <= ", quoteCharacter = '¦', textBlock = """
            s.a ?s.c <= INSERT INTO t SELECT abs(a) + 1, b FROM s WHERE c > 0
            ?s.* <= INSERT INTO t SELECT count(*), max(a) FROM s
            v.va s.a ?s.c <= INSERT INTO t SELECT * FROM v
            ?v.* ?s.c <= INSERT INTO t SELECT count(*), 0 FROM v
            s.b <= WITH w AS (SELECT * FROM s) INSERT INTO t SELECT b, a FROM w
            s.b ?s.c <= CREATE TABLE tmp AS SELECT * FROM s WHERE c = 1; INSERT INTO t SELECT b, a FROM tmp; DROP TABLE tmp
            s.b <= @w := SELECT a, b FROM s; INSERT INTO t SELECT b, a FROM @w
            r.k s.a <= INSERT INTO t SELECT a, b FROM s UNION ALL SELECT k, a FROM r
            s.a ?r.a ?r.k ?s.a ?s.b <= INSERT INTO t SELECT a, b FROM s EXCEPT SELECT k, a FROM r
            s.a ?s.b ?s.c <= INSERT INTO t SELECT sum(a) OVER (PARTITION BY b ORDER BY c), 0 FROM s
            s.a <= INSERT INTO t SELECT a, sum(b) OVER (ORDER BY c) FROM s
            s.tags ?s.tags <= INSERT INTO t SELECT tag, a FROM s LATERAL VIEW explode(tags) e AS tag
            s.b s.tags <= INSERT INTO t SELECT transform(tags, e -> e + b)[0], a FROM s
            r.k ?r.a ?s.b <= INSERT INTO t SELECT (SELECT max(k) FROM r WHERE r.a = s.b), a FROM s
            s.a ?r.k ?s.b <= INSERT INTO t SELECT a, c FROM s WHERE b IN (SELECT k FROM r)
            s.a ?s.b <= INSERT INTO t SELECT sum(a), b FROM s GROUP BY b
            s.a s.b ?s.a ?s.b <= INSERT INTO t WITH RECURSIVE w(p, q) AS (SELECT a, b FROM s UNION ALL SELECT q, p + 1 FROM w WHERE p < 9) SELECT * FROM w
            s.b t.x ?s.a ?s.c ?t.y <= MERGE INTO t USING s ON t.y = s.a WHEN MATCHED AND c > 0 THEN UPDATE SET x = b
            """)
    void aColumnIsFollowedThroughEveryKindOfStatement(String sources, String script) {
        cli.write("tasks/job.sql", script);

        assertThat(reached("t.x", "upstream"))
                .containsExactlyElementsOf(Splitter.on(' ').split(sources));
    }

    @Test
    void aFilterBearsOnEveryColumnAndOnAllBelowNearestFirst() {
        cli.write("tasks/job.sql", "INSERT INTO t SELECT va, 1 FROM v")
                .write(
                        "tasks/report.sql",
                        "CREATE TABLE report AS SELECT sum(x) AS total, count(*) AS n FROM t; UNLOAD FROM (SELECT n FROM report) INTO LOCATION 'n.csv'");

        assertThat(reached("s.a", "downstream")).containsExactly("v.va", "t.x", "report.total");
        assertThat(reached("s.c", "downstream"))
                .containsExactly("?v.va", "?v.vb", "?t.x", "?t.y", "?report.n", "?report.total", "?unload:n.csv.n");
        assertThat(cli.run("lineage", "s.a", "--format", "mermaid").out()).contains("t1[\"s.a\"]", "t1 --> t2");
        assertThat(cli.run("lineage", "s.aa").exited(2).err()).contains("did you mean a?");
    }

    @Test
    void whereItCannotKnowItSaysSoAndAssumesEveryColumn() {
        cli.write("tasks/job.sh", "#@extra_input=r\n#@extra_output=t\ntrue")
                .write("tasks/feed.sql", "INSERT INTO r SELECT a, b FROM s");

        assertThat(reached("t.x", "upstream")).containsExactly("r.a", "r.k", "s.a", "s.b");
        assertThat(reached("s.a", "downstream")).contains("t.x", "t.y");
        assertThat(cli.run("lineage", "t.x").out()).contains("job is a shell task, so every column is assumed");
    }

    private List<String> reached(String column, String direction) {
        return cli.run("lineage", column, "--format", "json")
                .succeeded()
                .json()
                .get(direction)
                .valueStream()
                .map(found -> (found.get("use").asText().equals("filter") ? "?" : "")
                        + found.get("table").asText() + "."
                        + found.get("column").asText())
                .toList();
    }
}
