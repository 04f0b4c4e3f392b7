package dev.daybreak.sql.format;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.syntax.SourceText;
import dev.daybreak.sql.syntax.Statement;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RoundTripTest {
    private static final List<String> SAMPLES = SampleStatements.ofEveryKind();
    private static final List<String> DEBRIS = List.of(
            "(",
            ")",
            ",",
            ";",
            "'",
            "\"",
            "`",
            "/*",
            "*/",
            "/*+",
            "--",
            "\\",
            ".",
            "${",
            "\n",
            "\0",
            "😀",
            "（",
            "@",
            "<",
            "-",
            "1e9999",
            "99999999999999999999",
            " SELECT ",
            " FROM ",
            " AS ",
            " NOT ",
            " END ",
            "''",
            "r'(");

    static List<String> samples() {
        return SAMPLES;
    }

    @ParameterizedTest
    @MethodSource("samples")
    void writesEveryKindOfStatementAsItWasRead(String sql) {
        assertThat(SyntaxFormat.statement(parse(sql).get(0))).isEqualTo(sql);
    }

    @Property(tries = 400, seed = "20221001")
    void aFormattedQueryParsesToTheSameTree(@ForAll Random random) {
        List<Statement> tree = parse(SampleStatements.randomQuery(random));

        assertThat(parse(SyntaxFormat.statement(tree.get(0)))).isEqualTo(tree);
    }

    @Property(tries = 3000, seed = "20221002")
    void aDamagedScriptParsesOrGivesOneLineWithAPlaceInIt(@ForAll Random random) {
        String sql = SAMPLES.get(random.nextInt(SAMPLES.size()));
        for (int edits = random.nextInt(3); edits >= 0; edits--) {
            sql = damage(sql, random);
        }
        try {
            assertThat(parse(sql).stream().map(SyntaxFormat::statement)).doesNotContain("");
        } catch (DaybreakException refused) {
            Position position = refused.problem().position();
            List<String> lines = Splitter.on('\n').splitToList(sql);
            assertThat(position.line()).as(sql).isBetween(1, lines.size());
            assertThat(position.column())
                    .as(sql)
                    .isBetween(1, lines.get(position.line() - 1).length() + 1);
            assertThat(refused.getMessage()).as(sql).hasLineCount(1).doesNotContain("<EOF>", "IDENTIFIER");
        }
    }

    private static String damage(String sql, Random random) {
        int from = random.nextInt(sql.length() + 1);
        int to = Math.min(sql.length(), from + random.nextInt(12));
        String other = SAMPLES.get(random.nextInt(SAMPLES.size()));
        String replacement = switch (random.nextInt(4)) {
            case 0 -> "";
            case 1 -> sql.substring(from, to).repeat(2);
            case 2 -> other.substring(random.nextInt(other.length()));
            default -> DEBRIS.get(random.nextInt(DEBRIS.size()));
        };
        return sql.substring(0, from) + replacement + sql.substring(to);
    }

    private static List<Statement> parse(String sql) {
        return Parser.parse(SourceText.of("a.sql", sql)).statements();
    }
}
