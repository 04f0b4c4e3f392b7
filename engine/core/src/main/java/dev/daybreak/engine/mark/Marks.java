package dev.daybreak.engine.mark;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Records how far each incremental load into one table has read. The record is an object of the catalog, so it is
 * published together with the table's rows or not at all, and can never run ahead of them.
 *
 * @param trails one for each load that fills the table
 */
public record Marks(Map<String, Trail> trails) {
    public static final Marks NONE = new Marks(Map.of());

    /** The marks are written whole with each load, so the runs that they remember are shared among the trails. */
    private static final int MOST_STEPS = 1_000;

    private static final int FEWEST_STEPS = 10;

    public Marks {
        trails = ImmutableSortedMap.copyOf(trails);
    }

    public Trail of(String load) {
        return trails.getOrDefault(load, Trail.NONE);
    }

    public Marks with(String load, Trail trail) {
        Map<String, Trail> all = new HashMap<>(trails);
        all.put(load, trail);
        int steps = Math.max(FEWEST_STEPS, MOST_STEPS / all.size());
        return new Marks(Maps.transformValues(all, each -> each.keeping(steps)));
    }

    /**
     * Whether a load has been keeping pace with others, as those of shards do. Then what the table has beyond its mark
     * is from their sources. Otherwise it may be from this one, fetched by another version of the query or by hand.
     */
    public boolean runsBesideOthers(String load, LocalDateTime time) {
        Optional<LocalDateTime> last =
                of(load).before(time).filter(step -> !step.byHand()).map(Step::time);
        List<LocalDateTime> others = Maps.filterKeys(trails, name -> !name.equals(load)).values().stream()
                .flatMap(trail -> trail.steps().stream())
                .map(Step::time)
                .toList();
        return last.isPresent()
                && others.contains(last.get())
                && others.stream().noneMatch(other -> other.isAfter(last.get()) && !other.equals(time));
    }

    /** For a table that may have lost rows which were loaded. */
    public Marks doubted() {
        return new Marks(Maps.transformValues(trails, trail -> trail.inDoubt(true)));
    }
}
