package dev.daybreak.dqc.judge;

import dev.daybreak.dqc.rule.Condition;
import dev.daybreak.dqc.rule.Rule;
import dev.daybreak.dqc.rule.Series;
import java.math.BigDecimal;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Gives one rule its verdicts, one for each group, from measurements that have already been taken. It handles failed
 * and missing values itself, and leaves the comparison to the {@link Criterion} for the rule's kind of condition.
 */
public final class Judge {

    private final Rule rule;
    private final Evidence evidence;
    private final Criterion criterion;

    private Judge(Rule rule, Evidence evidence) {
        this.rule = rule;
        this.evidence = evidence;
        this.criterion = rule.condition().accept(new Condition.Visitor<Criterion>() {
            @Override
            public Criterion bounded(Condition.Bounded condition) {
                return new BoundCriterion(rule, condition, evidence);
            }

            @Override
            public Criterion change(Condition.Change condition) {
                return new ChangeCriterion(rule, condition, evidence);
            }

            @Override
            public Criterion anomaly(Condition.Anomaly condition) {
                return new AnomalyCriterion(rule, condition, evidence);
            }
        });
    }

    /** One result for each group, in order of name. There is always at least one. */
    public static List<CheckResult> judge(Rule rule, Evidence evidence) {
        return new Judge(rule, evidence).results();
    }

    private List<CheckResult> results() {
        for (Series series : rule.measures()) {
            if (evidence.measurement(series) instanceof Measurement.Failed failed) {
                Finding error = Finding.withoutReference(Verdict.ERROR, null, "not measured: " + failed.problem());
                return List.of(result(Measurement.WHOLE_TABLE, 0, error));
            }
        }
        SortedSet<String> groups =
                new TreeSet<>(evidence.readings(rule.series()).keySet());
        groups.addAll(criterion.expectedGroups());
        if (groups.isEmpty()) {
            return List.of(result(Measurement.WHOLE_TABLE, 0, undefined(new Reading(null, 0))));
        }
        return groups.stream().map(this::judgeGroup).toList();
    }

    private CheckResult judgeGroup(String group) {
        Reading reading = evidence.reading(rule.series(), group);
        BigDecimal value = reading.value();
        return result(
                group,
                reading.rows(),
                value == null ? undefined(reading) : criterion.judge(group, value, reading.rows()));
    }

    private Finding undefined(Reading reading) {
        long rows = reading.rows();
        String metric = rule.metric().label();
        if (rows == 0 && evidence.allowEmpty()) {
            return Finding.withoutReference(Verdict.PASS, null, "no rows to check, which allow_empty permits");
        }
        String fault = reading.nanRows() > 0
                ? " has " + MetricWording.spoiledBy(reading.nanRows())
                : " is NULL or not a number";
        return Finding.withoutReference(
                Verdict.breaking(rule.condition().level()),
                null,
                rows == 0
                        ? "0 rows checked, so " + metric + " has no value; if that is normal, add allow_empty"
                        : metric + fault + MetricWording.checked(rule.metric(), rows));
    }

    private CheckResult result(String group, long rows, Finding finding) {
        boolean holds = finding.verdict().holdsAt(rule.condition().level());
        return new CheckResult(evidence.table(), rule.text(), group, rows, finding, holds);
    }
}
