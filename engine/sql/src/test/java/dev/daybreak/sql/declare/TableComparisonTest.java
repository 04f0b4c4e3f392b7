package dev.daybreak.sql.declare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.resolve.DeclaredSchemas;
import dev.daybreak.sql.resolve.Resolver;
import dev.daybreak.sql.syntax.SourceText;
import dev.daybreak.sql.table.ProjectNames;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableComparisonTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            a column is added        | (a INT)              | (a INT, b DATE)            | (a INT)               | (a INT, b DATE)
            in the middle            | (a INT, c INT)       | (a INT, b INT, c INT)      | (a INT, c INT)        | (a INT, b INT, c INT)
            after one added by hand  | (a INT)              | (a INT, b INT)             | (a INT, x INT)        | (a INT, x INT, b INT)
            already added by hand    | (a INT)              | (a INT, b INT)             | (a INT, b INT)        | (a INT, b INT)
            a wider type             | (a INT)              | (a BIGINT)                 | (a INT)               | (a BIGINT)
            more decimal places      | (a DECIMAL(5,1))     | (a DECIMAL(7,2))           | (a DECIMAL(5,1))      | (a DECIMAL(7,2))
            wider still by hand      | (a TINYINT)          | (a INT)                    | (a BIGINT)            | (a BIGINT)
            a lifecycle              | (a INT) LIFECYCLE 3  | (a INT) LIFECYCLE 9        | (x INT) LIFECYCLE 3   | (x INT) LIFECYCLE 9
            no lifecycle any more    | (a INT) LIFECYCLE 3  | (a INT)                    | (a INT) LIFECYCLE 3   | (a INT)
            a lifecycle set by hand  | (a INT) LIFECYCLE 3  | (a BIGINT) LIFECYCLE 3     | (a INT) LIFECYCLE 50  | (a BIGINT) LIFECYCLE 50
            comments                 | (a INT) COMMENT 'x'  | (a INT COMMENT 'c')        | (a INT) COMMENT 'x'   | (a INT COMMENT 'c')
            rules are relaxed        | (a INT NOT NULL)     | (a INT DEFAULT 1)          | (a INT NOT NULL)      | (a INT DEFAULT 1)
            """)
    void applies(String what, String before, String declared, String stored, String expected) {
        TableDrift drift = compare(table(before), table(declared), table(stored));

        assertThat(drift.objections()).isEmpty();
        assertThat(drift.wanted()).isEqualTo(table(expected));
    }

    @ParameterizedTest(name = "{2}")
    @CsvSource(delimiter = '|', textBlock = """
            (a INT, b INT)   | (b INT, a INT)          | its columns are in the order (a, b)            | ALTER TABLE t CHANGE COLUMN a a INT AFTER b
            (a INT, b INT)   | (a INT)                 | column b would be dropped                      | ALTER TABLE t DROP COLUMNS b
            (a INT, b INT)   | (a INT, `from` INT)     | column b would be renamed to from              | ALTER TABLE t RENAME COLUMN b TO `from`
            (a BIGINT)       | (a INT)                 | column a is BIGINT, which INT does not widen   | INSERT OVERWRITE TABLE t_new SELECT CAST(a AS INT) FROM t
            (a INT)          | (a INT NOT NULL)        | column a may hold NULL                         | CREATE TABLE t_new (a INT NOT NULL)
            (a INT)          | (a INT, PRIMARY KEY(a)) | column a is not part of its primary key        | ALTER TABLE t RENAME TO t_old
            (a INT)          | (a INT, b INT DEFAULT 4)| its rows have no value for the new column b    | INSERT OVERWRITE TABLE t_new SELECT a, 4 FROM t
            (a INT, d STRING)| (a INT) PARTITIONED BY (d STRING) | it is not partitioned                | INSERT OVERWRITE TABLE t_new PARTITION (d) SELECT a, d FROM t
            """)
    void refuses(String stored, String declared, String objection, String statement) {
        TableDrift drift = compare(table(stored), table(declared), table(stored));

        assertThat(drift.objections()).containsExactly(objection);
        assertThat(Remedy.of(drift, name -> false).statements()).contains(statement);
    }

    @Test
    void aDeclarerThatJoinsOthersAddsButOverrulesNothing() {
        TableSchema stored = table("(a BIGINT COMMENT 'first', b INT) LIFECYCLE 30");
        TableSchema declared = table("(a INT COMMENT 'second', b BIGINT NOT NULL, c INT) LIFECYCLE 7");

        TableDrift drift = new TableComparison(Optional.empty(), declared, stored, true).drift();

        assertThat(drift.objections()).isEmpty();
        assertThat(drift.wanted()).isEqualTo(table("(a BIGINT COMMENT 'first', b BIGINT, c INT) LIFECYCLE 30"));
    }

    @Test
    void aCopyTakesANameThatIsFree() {
        TableDrift drift = compare(table("(a BIGINT)"), table("(a INT)"), table("(a BIGINT)"));

        assertThat(Remedy.of(drift, TableName.of("t_old")::equals).statements())
                .contains("ALTER TABLE t RENAME TO t_old2");
    }

    @Test
    void anyRemedyLeadsToTheDeclaredTable() {
        Random random = new Random(11);
        for (int i = 0; i < 300; i++) {
            String old = randomTable(random);
            String edited = randomTable(random);
            TableDrift drift = compare(table(old), table(edited), table(old));

            TableSchema mended = after("CREATE TABLE t " + old + ";"
                    + String.join(";", Remedy.of(drift, name -> false).statements()));

            assertThat(mended).as("%s to %s", old, edited).isEqualTo(table(edited));
            assertThat(compare(table(old), table(edited), mended).objections()).isEmpty();
        }
    }

    private static String randomTable(Random random) {
        List<String> names = new ArrayList<>(List.of("a", "b", "c", "d", "e"));
        Collections.shuffle(names, random);
        List<String> types = List.of("INT", "INT", "INT", "BIGINT", "STRING");
        return names.subList(0, 1 + random.nextInt(4)).stream()
                        .map(name -> name + " " + types.get(random.nextInt(types.size())))
                        .collect(Collectors.joining(", ", "(", ")"))
                + (random.nextInt(6) == 0 ? " PARTITIONED BY (" + names.get(4) + " STRING)" : "");
    }

    private static TableDrift compare(TableSchema before, TableSchema declared, TableSchema stored) {
        return new TableComparison(Optional.of(before), declared, stored, false).drift();
    }

    private static TableSchema table(String definition) {
        return after("CREATE TABLE t " + definition);
    }

    private static TableSchema after(String script) {
        var schemas = new DeclaredSchemas();
        var resolver = new Resolver(ProjectNames.NONE, ZoneOffset.UTC, Clock.fixed(Instant.EPOCH, ZoneOffset.UTC));
        Parser.parse(SourceText.of("", script))
                .statements()
                .forEach(statement -> schemas.apply(resolver.resolve(statement, schemas)));
        return schemas.find(TableName.of("t")).orElseThrow();
    }
}
