package dev.daybreak.dqc.judge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.dqc.calendar.Holidays;
import dev.daybreak.dqc.rule.Check;
import dev.daybreak.dqc.rule.Rule;
import dev.daybreak.sql.problem.Position;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LookbackTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "min(p) > 0",
                "row_count by shop > 0",
                "row_count change vs 1d,30d block 9%",
                "row_count drop vs avg7d block 9%",
                "row_count rise vs month_start,previous block 9%",
                "row_count drop vs 1d,previous_workday block 9%",
                "row_count anomaly"
            })
    void theShortCutNamesWhatASearchOfTheWholeHistoryFinds(String text) {
        Rule rule = Check.parse(text, "a.sql", Position.START).rule().orElseThrow();
        List<Cycle> everyDay = LocalDate.of(2019, 1, 1)
                .datesUntil(LocalDate.of(2022, 3, 3))
                .map(Cycle::daily)
                .toList();
        Holidays holidays =
                new Holidays("holidays.csv", new TreeMap<>(Map.of(LocalDate.of(2022, 2, 28), Holidays.Kind.HOLIDAY)));

        for (Cycle today : everyDay.subList(everyDay.size() - 4, everyDay.size())) {
            assertThat(Lookback.inUnbrokenHistory(rule, today, holidays))
                    .isEqualTo(Lookback.of(rule, today, holidays, everyDay));
        }
    }
}
