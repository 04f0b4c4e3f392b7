package dev.daybreak.app.web.chart;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.dqc.judge.Band;
import dev.daybreak.dqc.judge.CheckResult;
import dev.daybreak.dqc.judge.Finding;
import dev.daybreak.dqc.judge.Verdict;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.quality.RecordedCheck;
import dev.daybreak.sql.table.TableName;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChartTest {

    @ParameterizedTest
    @CsvSource({
        "0, 97, 0 50 100",
        "0.001, 0.0042, 0.001 0.002 0.003 0.004 0.005",
        "1200100, 1200400, 1.2001M 1.2002M 1.2003M 1.2004M",
        "-0.3, 0.3, -0.4 -0.2 0 0.2 0.4",
        "6, 6, 0 5 10",
        "0, 0, 0 1"
    })
    void levelsAreRoundAndToldApart(double least, double most, String labels) {
        Axis axis = Axis.around(DoubleStream.of(least, most));
        assertThat(axis.levels().mapToObj(axis::compact).collect(joining(" "))).isEqualTo(labels);
    }

    @Test
    void anyValuesFallInsideThePlot() {
        var random = new Random(6);
        for (int round = 0; round < 2_000; round++) {
            double[] values = random.doubles(1 + round % 3)
                    .map(share -> (share - 0.5) * Math.pow(10, random.nextInt(640) - 320))
                    .toArray();
            Axis axis = Axis.around(DoubleStream.of(values));
            assertThat(DoubleStream.of(values).map(axis::place))
                    .as(Arrays.toString(values))
                    .allMatch(place -> place > -0.001 && place < 1.001);
            assertThat(axis.levels().mapToObj(axis::compact))
                    .doesNotHaveDuplicates()
                    .hasSizeBetween(2, 7);
        }
    }

    @Test
    void aBandCoversOnlyTheDaysThatHadOneAndTheLineBreaksWhereNothingWasMeasured() {
        var floor = new Band(new BigDecimal(10), null);
        Chart chart = Chart.ofChecks(List.of(
                check(1, Verdict.NO_HISTORY, new BigDecimal(20), Band.OPEN),
                check(2, Verdict.PASS, new BigDecimal(20), floor),
                check(3, Verdict.ERROR, null, Band.OPEN),
                check(4, Verdict.BLOCK, BigDecimal.ZERO, floor)));

        assertThat(chart.shapes())
                .containsExactly(
                        new Chart.Shape(
                                "expected",
                                "M25 0L37.5 0L50 0L50 50L37.5 50L25 50ZM75 0L87.5 0L100 0L100 50L87.5 50L75 50Z"),
                        new Chart.Shape("block-limit", "M25 50L37.5 50L50 50M75 50L87.5 50L100 50"),
                        new Chart.Shape("line", "M12.5 0L37.5 0M87.5 100"));
        assertThat(chart.dots()).extracting(Chart.Dot::isPlain).containsExactly(true, true, false, false);
    }

    private static RecordedCheck check(int day, Verdict verdict, BigDecimal value, Band block) {
        var finding = new Finding(verdict, value, null, Band.OPEN, block, "");
        return new RecordedCheck(
                InstanceKey.daily("t", LocalDate.of(2022, 10, day)),
                new CheckResult(TableName.of("t"), "row_count >= 10", "", 1, finding, false),
                true);
    }
}
