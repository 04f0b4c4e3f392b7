package dev.daybreak.dqc.measure;

import dev.daybreak.dqc.judge.Cycle;
import dev.daybreak.dqc.judge.History;
import java.util.List;
import java.util.Set;

/** The metrics that a task's earlier runs published for one table. */
public interface MetricArchive {

    MetricArchive EMPTY = new MetricArchive() {
        @Override
        public Set<Cycle> cycles(String series) {
            return Set.of();
        }

        @Override
        public History values(String series, Set<Cycle> cycles) {
            return History.NONE;
        }
    };

    /** The cycles that have values of the series. */
    Set<Cycle> cycles(String series);

    History values(String series, Set<Cycle> cycles);

    /** This archive as it would be if some more values of its table had been published. */
    default MetricArchive with(List<MetricValues> newer) {
        return new AmendedArchive(this, newer);
    }
}
