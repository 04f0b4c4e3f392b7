package dev.daybreak.dqc.judge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.daybreak.dqc.calendar.Holidays;
import dev.daybreak.dqc.rule.Check;
import dev.daybreak.dqc.rule.Rule;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.table.TableName;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JudgeTest {

    private static final LocalDate TODAY = LocalDate.of(2022, 10, 12);

    private final NavigableMap<Cycle, Map<String, BigDecimal>> published = new TreeMap<>();
    private Cycle cycle = Cycle.daily(TODAY);
    private Holidays holidays = Holidays.NONE;
    private boolean allowEmpty;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            min(p) >= 0                  | 0     | PASS
            min(p) >= 0                  | -0.01 | BLOCK
            min(p) > 0 warn              | 0     | WARN
            min(p) != 3                  | 3.0   | BLOCK
            avg(p) between 5 and 80      | 80    | PASS
            avg(p) between 5 and 80      | 4.99  | BLOCK
            null_rate(p) <= 1%           | 0.01  | PASS
            null_rate(p) <= 1%           | 0.042 | BLOCK
            size_bytes < 1KB             | 1024  | BLOCK
            sum(p) = 9007199254740993    | 9007199254740992 | BLOCK
            """)
    void bounds(String rule, BigDecimal value, Verdict verdict) {
        assertThat(judge(rule, value).verdict()).isEqualTo(verdict);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            change vs 1d warn 20% block 50%   | 100  | 120   | PASS
            change vs 1d warn 20% block 50%   | 100  | 121   | WARN
            change vs 1d warn 20% block 50%   | 100  | 50    | WARN
            change vs 1d warn 20% block 50%   | 100  | 49    | BLOCK
            change vs 1d block 10%            | 0.7  | 0.77  | PASS
            change vs 1d block 10%            | 0    | 0     | PASS
            change vs 1d block 1000%          | 0    | 0.001 | BLOCK
            drop vs 1d block 10%              | 0    | 5     | PASS
            drop vs 1d block 10%              | -100 | -111  | BLOCK
            rise vs 1d block 10%              | -100 | -111  | PASS
            rise vs 1d block 10%              | -100 | -89   | BLOCK
            change vs 1d warn 5               | 100  | 106   | WARN
            change vs 1d > 0                  | 100  | 100   | BLOCK
            change vs 1d >= 10%               | 0    | 0     | BLOCK
            change vs 1d between -1% and 30%  | 100  | 130   | PASS
            """)
    void changes(String condition, double yesterday, BigDecimal value, Verdict verdict) {
        publish(1, yesterday);

        assertThat(judge("sum(p) " + condition, value).verdict()).isEqualTo(verdict);
    }

    @ParameterizedTest
    @CsvSource({"1d, 10", "2d, 30", "previous, 10", "avg3d, 20", "avg30d, 50", "month_start, 110"})
    void aReferenceIsTheLatestPublishedValueOnOrBeforeItsDate(String reference, BigDecimal expected) {
        publish(1, 10);
        publish(3, 30);
        publish(11, 110);

        assertThat(judge("row_count change vs " + reference + " 5%", BigDecimal.ONE)
                        .reference())
                .isEqualByComparingTo(expected);
    }

    @Test
    void theWorstReferenceDecidesAndTheMessageNamesIt() {
        publish(1, 500);
        publish(7, 1000);

        Finding finding = judge("row_count change vs 1d,7d warn 20% block 50%", BigDecimal.valueOf(480));

        assertThat(finding.message())
                .isEqualTo("row_count is 480, down 520 (52%) from 1000 on 20221005 (7d);"
                        + " the limit is 50% either way");
        assertThat(finding.blockBand().lower()).isEqualByComparingTo("500");
        assertThat(finding.blockBand().upper()).isEqualByComparingTo("750");
    }

    @Test
    void neitherTheDayItselfNorLaterOnesAreReferences() {
        publish(0, 125);
        publish(-1, 125);
        assertThat(judge("row_count change vs avg7d 20%", BigDecimal.valueOf(125))
                        .verdict())
                .isEqualTo(Verdict.NO_HISTORY);

        publish(1, 100);
        assertThat(judge("row_count change vs avg7d 20%", BigDecimal.valueOf(125))
                        .verdict())
                .isEqualTo(Verdict.BLOCK);
    }

    @Test
    void anHourComparesWithTheSameHourUnlessItAsksForThePreviousRun() {
        cycle = new Cycle(TODAY, LocalTime.of(9, 0));
        published.put(cycle.on(TODAY.minusDays(1)), Map.of("", BigDecimal.ONE));
        published.put(new Cycle(TODAY, LocalTime.of(8, 0)), Map.of("", BigDecimal.TEN));

        assertThat(judge("row_count change vs 1d 5%", BigDecimal.ONE).reference())
                .isEqualTo("1");
        assertThat(judge("row_count change vs previous 5%", BigDecimal.ONE).reference())
                .isEqualTo("10");
    }

    @Test
    void aGroupThatVanishedHasNoRowsAndANewOneHasNoHistory() {
        published.put(cycle.on(TODAY.minusDays(1)), Map.of("v=ID", BigDecimal.TEN, "v=SG", BigDecimal.TEN));
        Reading ten = new Reading(BigDecimal.TEN, 10);
        Measurement today = new Measurement.Taken(Map.of("v=ID", ten, "v=TH", ten));

        assertThat(results("row_count by v drop vs 1d block 50%", today))
                .extracting(CheckResult::group, CheckResult::verdict)
                .containsExactly(
                        tuple("v=ID", Verdict.PASS), tuple("v=SG", Verdict.BLOCK), tuple("v=TH", Verdict.NO_HISTORY));
        assertThat(results("not_empty by v", today))
                .extracting(CheckResult::verdict)
                .containsExactly(Verdict.PASS, Verdict.BLOCK, Verdict.PASS);
    }

    @Test
    void aMetricWithoutValuePassesOnlyOnNoRowsUnderAllowEmpty() {
        assertThat(judge("min(p) >= 0", null, 0).verdict()).isEqualTo(Verdict.BLOCK);
        assertThat(results("min(p) by v >= 0", new Measurement.Taken(Map.of())))
                .extracting(CheckResult::verdict)
                .containsExactly(Verdict.BLOCK);

        allowEmpty = true;
        assertThat(judge("min(p) >= 0", null, 0).verdict()).isEqualTo(Verdict.PASS);
        assertThat(judge("min(p) >= 0", null, 5).verdict()).isEqualTo(Verdict.BLOCK);
    }

    @Test
    void aRuleThatCouldNotBeMeasuredHoldsTheDataOnlyIfItCanBlock() {
        Measurement failed = new Measurement.Failed(Problem.error("", Position.NONE, ErrorCode.BAD_VALUE, "overflow"));

        assertThat(results("sum(p) > 0", failed))
                .extracting(CheckResult::verdict, CheckResult::holds)
                .containsExactly(tuple(Verdict.ERROR, true));
        assertThat(results("sum(p) > 0 warn", failed))
                .extracting(CheckResult::verdict, CheckResult::holds)
                .containsExactly(tuple(Verdict.ERROR, false));
    }

    @Test
    void anomalyWaitsForThreeWeeksAndThenKeepsItsBand() {
        for (int daysAgo = 1; daysAgo <= 20; daysAgo++) {
            publish(daysAgo, 1000);
        }
        assertThat(judge("row_count anomaly", BigDecimal.ONE).verdict()).isEqualTo(Verdict.NO_HISTORY);

        publish(21, 1000);
        Finding finding = judge("row_count anomaly warn", BigDecimal.valueOf(700));

        assertThat(finding.verdict()).isEqualTo(Verdict.WARN);
        assertThat(finding.message()).isEqualTo("row_count is 700, below the usual 951.2 to 1051; 1000 was expected");
        assertThat(finding.warnBand().lower()).isEqualByComparingTo("951.22942");
        assertThat(judge("row_count anomaly rise", BigDecimal.valueOf(700)).verdict())
                .isEqualTo(Verdict.PASS);
    }

    @Test
    void thePreviousWorkdayIsNeverADayOff() {
        listAsHolidays(1, 2);
        IntStream.rangeClosed(1, 6).forEach(daysAgo -> publish(daysAgo, daysAgo));
        String rule = "row_count change vs previous_workday block 9%";

        assertThat(judge(rule, BigDecimal.ONE).message()).contains("from 5 on 20221007 (previous_workday)");
        assertThat(judge("row_count change vs 1d,previous_workday 9%", BigDecimal.ONE)
                        .verdict())
                .isEqualTo(Verdict.BLOCK);

        listAsHolidays(2);
        published.remove(cycle.on(TODAY.minusDays(1)));
        assertThat(judge(rule, BigDecimal.ONE).message()).contains("from 5 on 20221007");
    }

    @Test
    void aRuleThatRestsOnTheCalendarSaysWhereThatEnds() {
        listAsHolidays(365);
        IntStream.rangeClosed(1, 30).forEach(daysAgo -> publish(daysAgo, 1));
        String remark = "; holidays.csv ends on 20211231, so it is not known whether";

        assertThat(judge("row_count drop vs previous_workday 9%", BigDecimal.ONE)
                        .message())
                .contains(remark);
        assertThat(judge("row_count anomaly", BigDecimal.ONE).message()).contains(remark);
        assertThat(judge("row_count drop vs 1d 9%", BigDecimal.ONE).message()).doesNotContain(remark);
    }

    private void listAsHolidays(int... daysAgo) {
        NavigableMap<LocalDate, Holidays.Kind> listed = new TreeMap<>();
        IntStream.of(daysAgo).forEach(days -> listed.put(TODAY.minusDays(days), Holidays.Kind.HOLIDAY));
        holidays = new Holidays("holidays.csv", listed);
    }

    private void publish(int daysAgo, double value) {
        published.put(cycle.on(TODAY.minusDays(daysAgo)), Map.of("", BigDecimal.valueOf(value)));
    }

    private Finding judge(String rule, BigDecimal value) {
        return judge(rule, value, 100);
    }

    private Finding judge(String rule, @Nullable BigDecimal value, long rows) {
        return results(rule, new Measurement.Taken(Map.of("", new Reading(value, rows))))
                .get(0)
                .finding();
    }

    /** Offers only the history that {@link Lookback} asks for, so each test also shows that this is enough. */
    private List<CheckResult> results(String text, Measurement measurement) {
        Rule rule = Check.parse(text, "a.sql", Position.START).rule().orElseThrow();
        Map<Cycle, Map<String, BigDecimal>> loaded = new HashMap<>(published);
        loaded.keySet().retainAll(Lookback.of(rule, cycle, holidays, published.keySet()));
        String key = rule.series().key();
        History history = new History(new TreeMap<>(loaded));
        return Judge.judge(
                rule,
                new Evidence(
                        TableName.of("t"),
                        cycle,
                        holidays,
                        allowEmpty,
                        Map.of(key, measurement),
                        Map.of(key, history)));
    }
}
