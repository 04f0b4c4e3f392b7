package dev.daybreak.dqc.measure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.dqc.judge.CheckResult;
import dev.daybreak.dqc.judge.Verdict;
import java.util.List;
import org.junit.jupiter.api.Test;

class NanTest {
    private static final String SOUND = "(1, 2.0D, 'paid', 'SG'), (2, 3.0D, 'paid', 'TH')";
    private static final String ONE_NAN = SOUND + ", (3, CAST('NaN' AS DOUBLE), 'void', 'TH')";

    private static final String[] LIMITS = {
        "every(price >= -1)",
        "every(price != 0)",
        "every(NOT price < 0)",
        "every(price NOT BETWEEN -5 AND 0)",
        "every(price NOT IN (0, 1))",
        "every(price IS NULL OR price > 0)",
        "every(id > 0 AND abs(price) * 2 > id)",
        "every(least(price, 5) > 0)",
        "every(coalesce(price, 0) > 0)",
        "every(coalesce(price < 0, false) = false)",
        "every(CASE WHEN price < 0 THEN false ELSE true END)",
        "every(CAST(price AS FLOAT) > 0)",
        "every(CAST(price AS BIGINT) > 0)",
        "every(all_match(array(price), p -> p > 0))",
        "every(price > (SELECT avg(id) - 9 FROM item))",
        "violation_rate(price > 0) < 1%",
        "min(price) >= 0",
        "max(price) <= 5",
        "min(price) != 0",
        "min(floor(price)) >= 0",
        "median(price) between 1 and 5",
        "percentile(price, 0.1) > 0",
        "percentile_approx(price, 0.1) > 0",
        "stddev(price) < 9",
        "count_if(price < 0) = 0",
        "count(if(price < 0, 1, NULL)) = 0",
        "(count(*) FILTER (WHERE price < 0)) = 0",
        "sum(CASE WHEN price > 0 THEN 1 ELSE 0 END) / count(*) > 50%",
        "min(id) <= min(price)"
    };

    private final CheckedTask task = new CheckedTask();

    @Test
    void aNanBreaksEveryLimitThatTheOtherRowsKeepAndIsShown() {
        assertThat(task.run(1, SOUND, LIMITS))
                .hasSize(LIMITS.length)
                .allSatisfy(result ->
                        assertThat(result.verdict()).as(result.summary()).isEqualTo(Verdict.PASS));

        assertThat(task.run(2, ONE_NAN, LIMITS)).hasSize(LIMITS.length).allSatisfy(result -> {
            assertThat(result.verdict()).as(result.summary()).isEqualTo(Verdict.BLOCK);
            assertThat(result.sample().rows())
                    .as(result.summary())
                    .containsExactly(List.of("3", "NaN", "void", "20221002", "TH"));
        });
    }

    @Test
    void rulesThatDoNotWeighTheNanKeepTheirSense() {
        List<CheckResult> results = task.run(
                1,
                ONE_NAN + ", (4, NULL, 'paid', 'SG')",
                "null_count(price) = 1",
                "unique(price)",
                "count(price) = 3",
                "count(DISTINCT price) = 3",
                "approx_count_distinct(price) = 3",
                "count_if(isnan(price)) = 1",
                "count_if(price IS NULL) = 1",
                "count_if(price = CAST('NaN' AS DOUBLE)) = 1",
                "count_if(CAST(price AS STRING) = 'NaN') = 1",
                "every(price IS NULL OR isnan(price) OR price > 0)",
                "every(status = 'void' OR nvl(price, 1) > 0)",
                "count_if(status = 'paid' AND price < 0) = 0",
                "min(if(isnan(price), NULL, price)) = 2",
                "(avg(price) FILTER (WHERE status = 'paid')) = 2.5",
                "(SELECT min(price) FROM item WHERE NOT isnan(price) AND price > 0) = 2",
                "min(id) = 1");

        assertThat(results)
                .hasSize(16)
                .allSatisfy(result ->
                        assertThat(result.verdict()).as(result.summary()).isEqualTo(Verdict.PASS));
    }

    @Test
    void onlyTheGroupWithTheNanBreaks() {
        List<CheckResult> results = task.run(1, ONE_NAN, "min(price) by lower(venture) >= 0");

        assertThat(results)
                .map(CheckedTask::outcome)
                .containsExactly("PASS 2", "BLOCK min(price) has no value, because of NaN in 1 row (2 rows checked)");
        assertThat(results).map(result -> result.sample().rows().size()).containsExactly(0, 1);
    }

    @Test
    void aDayWithANanBreaksRulesOnHistoryAndIsNoReference() {
        String[] rules = {"min(price) change vs 1d warn 10%", "median(price) anomaly warn"};
        task.run(1, SOUND, rules);

        assertThat(task.run(2, ONE_NAN, rules)).map(CheckResult::verdict).containsExactly(Verdict.WARN, Verdict.WARN);
        assertThat(task.run(3, SOUND, rules).get(0).finding().message()).contains("on 20221001");
    }

    @Test
    void aQueryThatAggregatesANanHasNoValue() {
        String[] rules = {
            "(SELECT min(price) FROM item WHERE ds = '${bizdate}') >= 0 warn",
            "(SELECT count(*) FROM item WHERE ds = '${bizdate}' AND price < 0) = 0 warn"
        };

        assertThat(task.run(1, ONE_NAN, rules)).map(CheckResult::verdict).containsExactly(Verdict.WARN, Verdict.WARN);
        assertThat(task.run(2, SOUND, rules)).map(CheckedTask::outcome).containsExactly("PASS 2", "PASS 0");
    }
}
