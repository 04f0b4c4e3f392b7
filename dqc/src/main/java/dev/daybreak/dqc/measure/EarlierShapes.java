package dev.daybreak.dqc.measure;

import static java.util.stream.Collectors.toCollection;

import com.google.common.collect.Sets;
import dev.daybreak.dqc.drift.Drift;
import dev.daybreak.dqc.drift.ShapedDay;
import dev.daybreak.dqc.judge.Cycle;
import dev.daybreak.engine.Background;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Fetches the shapes of a table's earlier days from the archive, in the background, while today's rows are being
 * checked. In a backfill some of those days may still be running, and {@link #get} then waits for them.
 */
final class EarlierShapes implements AutoCloseable {
    /** Runs are counted before shapes are read, so that one which ends in between is not missed by both. */
    private record Seen(int underWay, List<ShapedDay> days) {}

    private final MetricArchive archive;
    private final Cycle today;
    private final Predecessors earlier;
    private final Background<Seen> seen;

    EarlierShapes(MetricArchive archive, Cycle today, Predecessors earlier) {
        this.archive = archive;
        this.today = today;
        this.earlier = earlier;
        this.seen = Background.start(() -> new Seen(earlier.underWay(), archive.shapesBefore(today)));
    }

    /**
     * A verdict must not depend on which of the dates that run side by side ends first. So this waits for them, unless
     * there would be too few days to judge by even with theirs.
     */
    List<ShapedDay> get(Supplier<Set<LocalDate>> storedDates) {
        Seen first = seen.get();
        if (first.underWay() == 0) {
            return first.days();
        }
        Set<LocalDate> known = first.days().stream().map(ShapedDay::date).collect(toCollection(HashSet::new));
        if (known.size() + first.underWay() < Drift.FEWEST_DAYS) {
            known.addAll(Sets.filter(storedDates.get(), today.bizdate()::isAfter));
        }
        if (known.size() + first.underWay() < Drift.FEWEST_DAYS) {
            return first.days();
        }
        earlier.await();
        return archive.shapesBefore(today);
    }

    @Override
    public void close() {
        seen.close();
    }
}
