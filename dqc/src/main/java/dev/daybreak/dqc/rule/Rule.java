package dev.daybreak.dqc.rule;

import java.util.List;
import java.util.stream.Stream;

/**
 * A condition on a metric, judged once for the table or once for each group.
 *
 * @param text the rule as written, which names it in results and alerts
 */
public record Rule(String text, Metric metric, List<SqlFragment> groupBy, Condition condition) implements Directive {

    public Rule {
        groupBy = List.copyOf(groupBy);
    }

    /** The rule's own metric in its grouping. */
    public Series series() {
        return new Series(metric, groupBy);
    }

    /** Everything to measure for this rule: its own metric, then those that it is compared with. */
    public List<Series> measures() {
        Stream<Metric> operands = condition instanceof Condition.Bounded bounded ? bounded.metrics() : Stream.empty();
        return Stream.concat(Stream.of(series()), operands.map(this::seriesOf)).toList();
    }

    /** How a metric on the right of a comparison is measured: in the rule's groups, if it can be grouped. */
    public Series seriesOf(Metric operand) {
        return new Series(operand, operand.kind().groupable() ? groupBy : List.of());
    }

    /** Whether earlier published values take part in the verdict. */
    public boolean readsHistory() {
        // Only history can tell that a group has vanished, which a count of its rows must notice.
        return !(condition instanceof Condition.Bounded) || (metric.countsRows() && !groupBy.isEmpty());
    }

    /** Whether the rule gives a number of rows that the table as a whole must reach, as {@code not_empty} does. */
    boolean setsFewestRows() {
        return metric.countsRows()
                && groupBy.isEmpty()
                && condition instanceof Condition.Bounded bounded
                && bounded.hasFixedMinimum();
    }

    /** Whether too few rows can break the rule, be it by a bound, an earlier value or a model. */
    public boolean watchesForMissingRows() {
        return metric.countsRows() && condition.limitsFromBelow();
    }
}
