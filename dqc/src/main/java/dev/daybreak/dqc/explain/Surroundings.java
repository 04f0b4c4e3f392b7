package dev.daybreak.dqc.explain;

import com.google.common.collect.ListMultimap;
import dev.daybreak.dqc.judge.Cycle;
import dev.daybreak.engine.workspace.Slice;
import dev.daybreak.sql.table.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What an explanation needs to know of the project around a table. */
public interface Surroundings {
    /**
     * A table as one task fills it.
     *
     * @param task empty for a table that no task writes
     * @param table with any variables still in its name
     * @param daysAhead which of its dates the explained run rests on: -1 where a task reads the day before
     */
    record Source(Optional<String> task, TableName table, long daysAhead) {}

    /** Some rows of a table. */
    record Place(TableName table, Slice slice) {}

    /**
     * A table that another is computed from.
     *
     * @param values for each column of the other, the columns here that its values come from
     * @param filters the columns here that choose the other's rows
     * @param optional whether it is only on the right of LEFT JOINs, so that the other loses no rows when it does
     */
    record Input(Source source, ListMultimap<String, String> values, Set<String> filters, boolean optional) {}

    /** The published rows of one run. Empty if they cannot be told from those of other runs. */
    Optional<Place> placeOf(Source source, Cycle cycle);

    /** The same for those of some runs that still have rows stored. */
    List<Place> placesWithRows(Source source, List<Cycle> cycles);

    /** Views are passed through. */
    List<Input> inputsOf(Source source);

    /** What a table's own drift check found on the date that is being explained, by column. */
    Map<String, String> driftIn(Source source);
}
