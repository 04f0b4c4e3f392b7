package dev.daybreak.dqc.judge;

import dev.daybreak.dqc.rule.Amount;
import dev.daybreak.dqc.rule.Bound;
import dev.daybreak.dqc.rule.Condition;
import dev.daybreak.dqc.rule.Level;
import dev.daybreak.dqc.rule.Metric;
import dev.daybreak.dqc.rule.Operand;
import dev.daybreak.dqc.rule.Rule;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Judges a rule such as {@code row_count > 0}, by comparing the value with fixed numbers or with other metrics. */
record BoundCriterion(Rule rule, Condition.Bounded condition, Evidence evidence) implements Criterion {

    @Override
    public Set<String> expectedGroups() {
        return rule.readsHistory()
                ? evidence.history(rule.series()).atTimeOf(evidence.cycle()).latestGroups()
                : Set.of();
    }

    @Override
    public Finding judge(String group, BigDecimal value, long rows) {
        Level level = condition.level();
        Verdict verdict = Verdict.PASS;
        Band band = Band.OPEN;
        BigDecimal reference = null;
        List<String> demands = new ArrayList<>();
        for (Bound<Operand> bound : condition.bounds()) {
            BigDecimal edge = valueOf(bound.operand(), group);
            boolean kept = edge == null
                    ? rows == 0 && evidence.allowEmpty()
                    : bound.comparison().holds(value, edge);
            if (!kept || reference == null) {
                reference = edge;
            }
            verdict = kept ? verdict : Verdict.breaking(level);
            band = edge == null ? band : band.and(bound.comparison(), edge);
            demands.add(bound.comparison().phrase() + " " + describe(bound.operand(), edge, group));
        }
        String message = MetricWording.statement(rule.metric(), value) + "; must be " + String.join(" and ", demands)
                + MetricWording.checked(rule.metric(), rows);
        return Finding.of(verdict, value, reference, level, band, message);
    }

    private @Nullable BigDecimal valueOf(Operand operand, String group) {
        return operand instanceof Amount amount
                ? amount.value()
                : evidence.reading(rule.seriesOf((Metric) operand), group).value();
    }

    private String describe(Operand operand, @Nullable BigDecimal edge, String group) {
        if (operand instanceof Metric other) {
            long nanRows = evidence.reading(rule.seriesOf(other), group).nanRows();
            if (nanRows > 0) {
                return other.label() + ", which has " + MetricWording.spoiledBy(nanRows);
            }
        }
        String number = edge == null ? "NULL" : MetricWording.value(rule.metric(), edge);
        return operand instanceof Metric other ? other.label() + ", which is " + number : number;
    }
}
