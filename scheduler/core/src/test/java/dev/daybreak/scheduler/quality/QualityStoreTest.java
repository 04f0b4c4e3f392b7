package dev.daybreak.scheduler.quality;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.dqc.judge.Band;
import dev.daybreak.dqc.judge.CheckResult;
import dev.daybreak.dqc.judge.Cycle;
import dev.daybreak.dqc.judge.Finding;
import dev.daybreak.dqc.judge.Sample;
import dev.daybreak.dqc.judge.Verdict;
import dev.daybreak.dqc.measure.MeasuredShape;
import dev.daybreak.dqc.measure.MetricValues;
import dev.daybreak.dqc.measure.QualityReport;
import dev.daybreak.dqc.shape.TableShape;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.state.StateDatabase;
import dev.daybreak.scheduler.state.TestDatabases;
import dev.daybreak.sql.table.TableName;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.jooq.DSLContext;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class QualityStoreTest {

    private static final LocalDate DAY = LocalDate.of(2022, 10, 1);
    private static final InstanceKey KEY = InstanceKey.daily("load", DAY);

    @AutoClose
    private final StateDatabase state = TestDatabases.fresh();

    private final DSLContext dsl = state.dsl();

    @Test
    void aResultComesBackAsItWasRecorded() {
        QualityReport report = report(DAY, "9007199254740993.25");

        QualityStore.record(dsl, KEY, report, false);

        assertThat(new CheckQueries(dsl).of(KEY))
                .containsExactly(new RecordedCheck(KEY, report.results().get(0), false));
    }

    @Test
    void heldMetricsReplaceThePublishedOnesOnlyWhenApproved() {
        QualityStore.record(dsl, KEY, report(DAY, "1"), true);
        QualityStore.record(dsl, KEY, report(DAY, "2"), true);
        QualityStore.record(dsl, KEY, report(DAY, "3"), false);
        assertThat(references()).containsExactly("2");

        QualityStore.publishHeld(dsl, KEY);

        assertThat(references()).containsExactly("3");
        assertThat(new CheckQueries(dsl).of(KEY))
                .extracting(RecordedCheck::published)
                .containsExactly(true);
    }

    @Test
    void metricsAgeByTheirTasksLatestDateAndOutliveResults() {
        for (int daysAgo : List.of(801, 800, 0)) {
            LocalDate date = DAY.minusDays(daysAgo);
            QualityStore.record(dsl, InstanceKey.daily("load", date), report(date, "" + daysAgo), true);
        }

        QualityStore.forgetResults(dsl, List.of(KEY));

        assertThat(QualityStore.forgetOldMetrics(dsl, 100)).isEqualTo(1);
        assertThat(references()).containsExactly("800", "0");
        assertThat(new CheckQueries(dsl).latestBizdate(List.of())).contains(DAY.minusDays(800));
    }

    @Test
    void onlyTheLatestShapesAreKept() {
        for (int daysAgo = 0; daysAgo < 115; daysAgo++) {
            LocalDate date = DAY.minusDays(daysAgo);
            var shape = new MeasuredShape("t", Cycle.daily(date), new TableShape(daysAgo, 0, 0, List.of()));
            QualityStore.record(
                    dsl,
                    InstanceKey.daily("load", date),
                    new QualityReport(List.of(), List.of(), List.of(shape)),
                    true);
        }

        assertThat(QualityStore.forgetOldShapes(dsl, 100)).isEqualTo(3);
        assertThat(new StoredMetrics(dsl, "load", "t").shapesBefore(Cycle.daily(DAY.minusDays(109))))
                .extracting(day -> day.shape().rows())
                .containsExactly(111L, 110L);
    }

    private List<String> references() {
        StoredMetrics metrics = new StoredMetrics(dsl, "load", "t");
        return metrics.values("sum(a)", metrics.cycles("sum(a)")).cycles().values().stream()
                .map(groups -> String.valueOf(groups.get("v=SG")))
                .toList();
    }

    private static QualityReport report(LocalDate date, String number) {
        BigDecimal value = new BigDecimal(number);
        Finding finding =
                new Finding(Verdict.BLOCK, value, null, Band.OPEN, new Band(null, BigDecimal.ZERO), "too much");
        Sample sample = new Sample(List.of("a"), List.of(List.of("\"商品\"")));
        return new QualityReport(
                List.of(new CheckResult(TableName.of("t"), "sum(a) by v <= 0", "v=SG", 7, finding, true)
                        .withSample(sample)),
                List.of(new MetricValues("t", "sum(a)", Cycle.daily(date), Map.of("v=SG", value))),
                List.of());
    }
}
