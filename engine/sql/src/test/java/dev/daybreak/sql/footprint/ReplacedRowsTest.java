package dev.daybreak.sql.footprint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.syntax.SourceText;
import dev.daybreak.sql.table.PartitionFilter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplacedRowsTest {
    /** Each condition is tried with 1 and with 2 in place of the question mark, as two dates would have it. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            false | d = '2022100?'
            false | d LIKE '2022100?%'
            false | d LIKE 'shop_2022100?%'
            false | substr(d, 1, 8) = concat('202210', '0?')
            false | d = to_char(to_date('2022100?', 'yyyymmdd'), 'yyyy-mm-dd')
            false | d = CAST('2022100?' AS BIGINT)
            false | t >= DATETIME '2022-10-0? 00:00:00' AND t <= DATETIME '2022-10-0? 23:59:59'
            false | d = '2022100?' AND a LIKE '%x' AND b IS NULL
            true  | d LIKE '%2022100?%'
            true  | d RLIKE '2022100[?-9]'
            true  | m = substr('2022100?', 1, 6) AND n <> ?
            true  | d IN ('2022100?', to_char(dateadd(to_date('2022100?', 'yyyymmdd'), -1, 'dd'), 'yyyymmdd'))
            true  | w = weekofyear('2022-10-0? 00:00:00')
            true  | d >= '2022100?' AND hh BETWEEN '8' AND '10'
            true  | d >= DATE '2022-10-0?' AND d < '2023-01-01'
            true  | d >= '2022100?' AND a LIKE '%x' AND b IS NULL
            true  | d >= concat('202210', '0?') AND d < to_char(getdate(), 'yyyymmdd')
            true  | (SELECT max(d) FROM t) = '2022100?'
            true  | NOT d < '2022100?'
            """)
    void twoDatesOverlapUnlessTheirRowsAreSureToDiffer(boolean overlap, String condition) {
        PartitionFilter first = rows(condition.replace('?', '1'));
        PartitionFilter second = rows(condition.replace('?', '2'));

        assertThat(first.overlaps(second)).isEqualTo(overlap);
        assertThat(first).isNotEqualTo(second).isEqualTo(rows(condition.replace('?', '1')));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            true  | d LIKE '202210%'                | d LIKE '20221001%'
            true  | d LIKE '2022_001'               | d LIKE '20221001'
            true  | t <= '2022-10-02'               | t >= '2022-10-02 00:00:00'
            false | shop LIKE 'ab%'                 | shop LIKE 'c%'
            false | shop = '9'                      | shop = '10'
            false | d = '20221001'                  | d BETWEEN '20221002' AND '20221003'
            """)
    void differentConditionsOverlapWhereARowCanMeetBoth(boolean overlap, String one, String other) {
        assertThat(rows(one).overlaps(rows(other))).isEqualTo(overlap);
    }

    private static PartitionFilter rows(String condition) {
        return ReplacedRows.of(Parser.expression(SourceText.of("", condition)));
    }
}
