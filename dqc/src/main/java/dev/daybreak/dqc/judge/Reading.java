package dev.daybreak.dqc.judge;

import dev.daybreak.dqc.rule.Metric;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * A metric's value over some rows.
 *
 * @param value null when it is NULL, NaN or infinite
 * @param nanRows how many of the rows put a NaN into an aggregate, which then has no value
 */
public record Reading(@Nullable BigDecimal value, long rows, long nanRows) {

    public Reading(@Nullable BigDecimal value, long rows) {
        this(value, rows, 0);
    }

    /** The reading of a group that is absent. */
    static Reading ofNoRows(Metric metric) {
        return new Reading(metric.countsRows() ? BigDecimal.ZERO : null, 0);
    }
}
