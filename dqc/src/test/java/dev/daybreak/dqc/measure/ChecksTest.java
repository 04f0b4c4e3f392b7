package dev.daybreak.dqc.measure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.dqc.rule.Check;
import dev.daybreak.dqc.rule.CheckSuite;
import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.resolve.DeclaredSchemas;
import dev.daybreak.sql.resolve.Resolver;
import dev.daybreak.sql.syntax.SourceText;
import dev.daybreak.sql.table.ProjectNames;
import dev.daybreak.sql.table.TableName;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChecksTest {

    private static final Binding NO_VARIABLES = sql -> sql.substitute(variable -> Optional.empty());

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            min(prise) >= 0                       | 1:5: error UNKNOWN_COLUMN: no column prise; did you mean price?
            row_count by ventur drop vs 1d 5%     | 1:14: error UNKNOWN_COLUMN
            unique(id, nope)                      | 1:12: error UNKNOWN_COLUMN
            references(id, dim.idd)               | 1:20: error UNKNOWN_COLUMN
            references(id, (SELECT 1, 2))         | error INVALID_STATEMENT
            mn(price) > 0                         | 1:1: error UNKNOWN_FUNCTION
            abs(price) > 0                        | 1:5: error INVALID_STATEMENT
            every(price)                          | error TYPE_MISMATCH
            max(venture) > 0                      | 1:1: error TYPE_MISMATCH: a metric is a number
            sum(price) > (SELECT 1, 2)            | 1:15: error INVALID_STATEMENT
            max(price +) > 0                      | 1:12: error SYNTAX
            max(price) < ${limit}                 | 1:14: error UNDEFINED_VARIABLE
            """)
    void findsMistakesInTheSqlOfARule(String check, String problem) {
        assertThat(validate(check))
                .singleElement()
                .asString()
                .startsWith("a.sql:")
                .contains(problem);
    }

    @Test
    void acceptsSoundRulesAndThoseOnUnknownTables() {
        assertThat(validate(
                        "unique(id, venture)",
                        "references(id, venture, dim.id, dim.venture) by venture",
                        "references(id, external.id)",
                        "null_rate(price) by substr(venture, 1, 1) < 1%",
                        "sum(price) = (SELECT sum(id) FROM dim)"))
                .isEmpty();
    }

    @Test
    void onlyRulesWithAQueryOrAReferenceReadOtherTables() {
        CheckSuite suite = suite("max(price) > 0", "references(id, dim.id)", "every(id IN (SELECT id FROM other))");

        assertThat(CheckAnalysis.reads(suite, NO_VARIABLES)).hasSize(2);
    }

    private static List<Problem> validate(String... checks) {
        Resolver resolver = new Resolver(ProjectNames.NONE, ZoneOffset.UTC, Clock.systemUTC());
        DeclaredSchemas schemas = new DeclaredSchemas();
        String ddl = "CREATE TABLE t (id BIGINT, price DOUBLE) PARTITIONED BY (venture STRING);"
                + "CREATE TABLE dim (id BIGINT, venture STRING)";
        Parser.parse(SourceText.of("", ddl))
                .statements()
                .forEach(create -> schemas.apply(resolver.resolve(create, schemas)));
        return CheckAnalysis.validate(
                suite(checks), TableName.of("t"), NO_VARIABLES, query -> resolver.resolve(query, schemas));
    }

    private static CheckSuite suite(String... checks) {
        return CheckSuite.of(
                Stream.of(checks)
                        .map(text -> Check.parse(text, "a.sql", Position.START))
                        .toList(),
                true);
    }
}
