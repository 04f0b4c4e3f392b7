package dev.daybreak.sql.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.problem.Position;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SourceTextTest {
    @Test
    void substitutesInCodeNamesAndStringsButNotInComments() {
        SourceText bound = bind("SELECT '${d}', ${d} FROM t_${ d } -- ${unset}\n/* ${unset} */", "20221001");

        assertThat(bound.text()).isEqualTo("SELECT '20221001', 20221001 FROM t_20221001 -- ${unset}\n/* ${unset} */");
    }

    @ParameterizedTest
    @ValueSource(strings = {"x'; DROP TABLE t; --", "\" OR \"", "ends in \\", "${d}"})
    void aValueStaysInsideItsString(String value) {
        for (String literal : List.of("'${d}'", "\"${d}\"")) {
            assertThat(((Literal.Text) Parser.expression(bind(literal, value))).value())
                    .isEqualTo(value);
        }
    }

    @Test
    void leavesJsonPathsAndEscapedVariablesAlone() {
        String sql = "SELECT get_json_object(j, '$[0].a'), '\\${d}'";

        assertThat(bind(sql, "1").text()).isEqualTo(sql);
    }

    @Test
    void anUndefinedVariableIsAnErrorAtItsPlace() {
        assertThatThrownBy(() -> bind("SELECT 1,\r\n  '${other}'", "1"))
                .hasMessageStartingWith("a.sql:2:4: error UNDEFINED_VARIABLE: ${other} has no value");
    }

    @Test
    void positionsAndWrittenTextAreThoseOfTheFile() {
        Expression.Binary sum = (Expression.Binary) Parser.expression(bind("t_${d}.x + col_${d}", "a_very_long_value"));

        assertThat(sum.right().position()).isEqualTo(new Position(1, 12));
        assertThat(sum.right().span().written()).isEqualTo("col_${d}");
        assertThat(sum.right().span().text()).isEqualTo("col_a_very_long_value");
    }

    @Test
    void aFragmentCountsFromWhereItStands() {
        SourceText check = SourceText.of("a.sql", "min(price", new Position(7, 11));

        assertThatThrownBy(() -> Parser.expression(check)).hasMessageStartingWith("a.sql:7:14: ");
    }

    @Test
    void findsLineCommentsInAScriptThatDoesNotParse() {
        SourceText source = SourceText.of("a.sql", "  --@owner=a\r\nSELEC '--no' /* --no */ -- it's late");

        assertThat(source.comments())
                .containsExactly(
                        new Comment("--@owner=a", new Position(1, 3)),
                        new Comment("-- it's late", new Position(2, 25)));
    }

    private static SourceText bind(String text, String value) {
        return SourceText.of("a.sql", text)
                .substitute(variable -> variable.body().equals("d") ? Optional.of(value) : Optional.empty());
    }
}
