package dev.daybreak.dqc.rule;

import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** What a metric is judged against: a bound, an earlier value or a model. */
public sealed interface Condition {

    /** The worst that breaking the condition can do. */
    Level level();

    /** Whether a value can break the condition by being too low. */
    boolean limitsFromBelow();

    <R> R accept(Visitor<R> visitor);

    /** One case for each kind of condition. */
    interface Visitor<R> {
        R bounded(Bounded condition);

        R change(Change condition);

        R anomaly(Anomaly condition);
    }

    /** The value must keep every bound. */
    record Bounded(List<Bound<Operand>> bounds, Level level) implements Condition {

        public Bounded {
            bounds = List.copyOf(bounds);
        }

        Stream<Metric> metrics() {
            return bounds.stream()
                    .map(Bound::operand)
                    .filter(Metric.class::isInstance)
                    .map(Metric.class::cast);
        }

        boolean hasFixedMinimum() {
            return bounds.stream()
                    .anyMatch(bound -> bound.operand() instanceof Amount amount
                            && (bound.comparison().limitsFromBelow()
                                    || !bound.comparison().holds(BigDecimal.ZERO, amount.value())));
        }

        @Override
        public boolean limitsFromBelow() {
            return bounds.stream().anyMatch(bound -> bound.comparison().limitsFromBelow());
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.bounded(this);
        }
    }

    /** The change from each reference must keep every limit. */
    record Change(List<Reference> references, List<Limit> limits) implements Condition {

        public Change {
            references = List.copyOf(references);
            limits = List.copyOf(limits);
        }

        @Override
        public boolean limitsFromBelow() {
            return limits.stream()
                    .flatMap(limit -> limit.bounds().stream())
                    .anyMatch(bound -> bound.comparison().limitsFromBelow());
        }

        @Override
        public Level level() {
            return limits.stream()
                    .map(Limit::level)
                    .max(Comparator.naturalOrder())
                    .orElseThrow();
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.change(this);
        }
    }

    /** Bounds on a signed change: {@code drop … block 50%} is the one bound {@code >= -50%}. */
    record Limit(Level level, List<Bound<Amount>> bounds) {

        public Limit {
            bounds = List.copyOf(bounds);
        }
    }

    /**
     * The value must lie in a band learned from earlier ones.
     *
     * @param dayOfMonth whether the band also follows peaks that return on the same day of each month
     */
    record Anomaly(Direction direction, boolean dayOfMonth, Level level) implements Condition {

        @Override
        public boolean limitsFromBelow() {
            return direction.limitsDrop();
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.anomaly(this);
        }
    }
}
