package dev.daybreak.dqc.rule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.Position;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            not_empty                                               | row_count                          | BLOCK
            NOT_EMPTY Warn;                                         | row_count                          | WARN
            not_empty by venture                                    | row_count by venture               | BLOCK
            min(price) >= 0 -- no refunds here                      | min(price)                         | BLOCK
            MAX( Price )<=1e5 warn                                  | max(price)                         | WARN
            avg(price) between -5 and 80.5 block                    | avg(price)                         | BLOCK
            row_count change vs 1d,7d warn 20% block 50%            | row_count                          | BLOCK
            row_count change vs avg7d, month_start warn 20 %        | row_count                          | WARN
            row_count by venture, substr(a, 1, 2) drop vs 1d 5 warn | row_count by venture,substr(a,1,2) | WARN
            size_bytes change vs previous between -1MB and 2 GB     | size_bytes                         | BLOCK
            row_count anomaly drop day_of_month warn                | row_count                          | WARN
            t: unique(sku_id, venture)                              | duplicate_count(sku_id,venture)    | BLOCK
            not_null(sku_id) warn                                   | null_count(sku_id)                 | WARN
            every(note IN ('a) warn', 'B -- c'))                    | violation_count(note in('a) warn','B -- c')) | BLOCK
            references(sku_id, dim_sku.sku_id)                      | orphan_count(sku_id,dim_sku.sku_id) | BLOCK
            case when max(a) > 0 then 1 else 0 end = 1              | case when max(a)>0 then 1 else 0 end | BLOCK
            sum(a) % 2 = 0                                          | sum(a)%2                           | BLOCK
            (SELECT count(*) FROM t WHERE ds > '${bizdate}') = 0    | (select count(*)from t where ds>'${bizdate}') | BLOCK
            """)
    void readsTheMetricAndTheLevel(String text, String series, Level level) {
        assertThat(rule(text).series().key()).isEqualTo(series);
        assertThat(rule(text).condition().level()).isEqualTo(level);
    }

    @Test
    void aThresholdBecomesBoundsOnTheSignedChange() {
        Amount half = new Amount(new BigDecimal("0.50"), true);

        assertThat(rule("row_count drop vs 7d block 50%").condition())
                .isEqualTo(new Condition.Change(
                        List.of(new Reference(Reference.Kind.DAYS_AGO, 7)),
                        List.of(new Condition.Limit(
                                Level.BLOCK, List.of(new Bound<>(Comparison.AT_LEAST, half.negate()))))));
    }

    @Test
    void fragmentsKnowWhereTheyAreInTheFile() {
        Check check = parse("shop.t_${bizdate}:\u00a0unique(a,  b)");

        assertThat(check.table().orElseThrow().text()).isEqualTo("shop.t_${bizdate}");
        assertThat(check.rule().orElseThrow().text()).isEqualTo("unique(a,  b)");
        assertThat(check.rule().orElseThrow().metric().arguments().get(1).position())
                .isEqualTo(new Position(3, 40));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ~~                                        | 10 | expected a rule
            not_emty                                  | 10 | did you mean not_empty?
            uniqe(id)                                 | 10 | did you mean unique?
            rowcount > 0                              | 10 | did you mean row_count?
            price > 0                                 | 10 | write every(
            row_count                                 | 19 | expected a comparison
            row_count chnage vs 1d block 5%           | 20 | did you mean change?
            max(a) < 5 wran                           | 21 | did you mean warn?
            max(a) < 1,000                            | 20 | no commas
            max(a) < 5 and min(a) > 0                 | 21 | one rule
            max(a < 5                                 | 13 | never closed
            every(a = 'x)                             | 20 | never closed
            max(a) between 9 and 1                    | 17 | lower one first
            row_count change 20%                      | 27 | expected vs
            row_count change vs 1d                    | 32 | expected a threshold
            row_count change vs 0d 5%                 | 30 | 1 to 400 days
            row_count change vs prevous 5%            | 30 | did you mean previous?
            row_count drop vs 1d block -5%            | 37 | no sign
            row_count change vs 1d warn 50% block 20% | 33 | further out
            row_count change vs 1d warn 5% warn 9%    | 33 | one warn threshold
            row_count / 2 > 1                         | 20 | stands alone
            size_bytes by venture > 0                 | 21 | has no groups
            unique()                                  | 17 | expected a column
            references(a, b)                          | 10 | table.column
            null_rate(a) <= 1                         | 23 | write 5% or 0.05
            null_rate(a) rise vs 1d warn 5            | 23 | write 5% or 0.05
            allow_empty warn                          | 22 | expected the end
            """)
    void namesTheMistakeAndItsColumn(String text, int column, String message) {
        assertThatThrownBy(() -> parse(text))
                .isInstanceOf(DaybreakException.class)
                .hasMessageStartingWith("tasks/a.sql:3:" + column + ": error INVALID_CHECK")
                .hasMessageContaining(message);
    }

    @Test
    void everyTableGetsNotEmptyAsAWarningUnlessItsChecksDecide() {
        assertThat(suite("row_count < 9")).containsExactly("not_empty warn", "row_count < 9");
        assertThat(suite("not_empty", "not_empty")).containsExactly("not_empty");
        assertThat(suite("row_count >= 9")).containsExactly("row_count >= 9");
        assertThat(suite("allow_empty", "unique(a)")).containsExactly("unique(a)");
    }

    @Test
    void onlyRulesThatLookBackOrderTheRuns() {
        assertThat(parse("row_count change vs 7d 5%").readsHistory()).isTrue();
        assertThat(parse("not_empty by venture").readsHistory()).isTrue();
        assertThat(parse("max(a) by venture < 5").readsHistory()).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            every(a IN ( SELECT a FROM t))       | true
            ((WITH w AS (SELECT 1) FROM w)) > 0  | true
            every(note <> '(select one)')        | false
            max(`price(from`) > 0                | false
            """)
    void onlyARealQueryReadsOtherTables(String text, boolean readsTables) {
        assertThat(rule(text).series().metric().readsTables()).isEqualTo(readsTables);
    }

    private static List<String> suite(String... texts) {
        return CheckSuite.of(Stream.of(texts).map(CheckTest::parse).toList(), true).rules().stream()
                .map(Rule::text)
                .toList();
    }

    private static Rule rule(String text) {
        return parse(text).rule().orElseThrow();
    }

    private static Check parse(String text) {
        return Check.parse(text, "tasks/a.sql", new Position(3, 10));
    }
}
