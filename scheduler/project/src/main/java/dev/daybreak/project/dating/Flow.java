package dev.daybreak.project.dating;

import com.google.common.collect.Sets;
import dev.daybreak.sql.table.TableName;
import java.util.Set;

/**
 * Where the rows that one script puts into one table come from.
 *
 * @param dated whether a date variable, the clock or {@code MAX_PT} helps to compute them
 * @param picksByDate whether the date also chooses among the rows of the sources, and is not merely selected
 * @param loaded whether some come from a {@code LOAD}, or from an external table that the script declares
 * @param sources the tables that they are read from, as those were before the script
 * @param datedTarget whether the date chooses the partition or the table that they go to
 * @param accumulates whether they join the rows that are there, and do not replace them
 */
record Flow(
        boolean dated,
        boolean picksByDate,
        boolean loaded,
        Set<TableName> sources,
        boolean datedTarget,
        boolean accumulates) {
    static final Flow NONE = new Flow(false, false, false, Set.of(), false, false);

    static Flow from(TableName source) {
        return new Flow(false, false, false, Set.of(source), false, false);
    }

    Flow plus(Flow other) {
        return new Flow(
                dated || other.dated,
                picksByDate || other.picksByDate,
                loaded || other.loaded,
                Set.copyOf(Sets.union(sources, other.sources)),
                datedTarget || other.datedTarget,
                accumulates || other.accumulates);
    }

    Flow into(boolean datedPlace, boolean addsRows) {
        return new Flow(dated, picksByDate, loaded, sources, datedPlace, addsRows);
    }
}
