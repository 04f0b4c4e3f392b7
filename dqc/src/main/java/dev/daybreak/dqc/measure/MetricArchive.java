package dev.daybreak.dqc.measure;

import dev.daybreak.dqc.drift.Drift;
import dev.daybreak.dqc.drift.ShapedDay;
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

        @Override
        public List<ShapedDay> shapesBefore(Cycle today) {
            return List.of();
        }
    };

    /** The cycles that have values of the series. */
    Set<Cycle> cycles(String series);

    History values(String series, Set<Cycle> cycles);

    /** The last {@link Drift#MEMORY} runs at the same time of earlier days, oldest first. */
    List<ShapedDay> shapesBefore(Cycle today);

    /** This archive as it would be if some more runs had been published. {@code table} picks their part of it. */
    default MetricArchive with(String table, List<QualityReport> newer) {
        return new AmendedArchive(this, table, newer);
    }
}
