package dev.daybreak.dqc.judge;

import dev.daybreak.dqc.calendar.Holidays;
import dev.daybreak.dqc.rule.Series;
import dev.daybreak.sql.table.TableName;
import java.util.Map;
import java.util.Objects;

/**
 * All that is known of one table when its rules are judged.
 *
 * @param measurements by {@link Series#key()}, for everything that the rules measure
 * @param histories by the same keys; values of {@code cycle} itself and of later ones are ignored
 */
public record Evidence(
        TableName table,
        Cycle cycle,
        Holidays holidays,
        boolean allowEmpty,
        Map<String, Measurement> measurements,
        Map<String, History> histories) {

    public Evidence {
        measurements = Map.copyOf(measurements);
        histories = Map.copyOf(histories);
    }

    Measurement measurement(Series series) {
        return Objects.requireNonNull(measurements.get(series.key()), series.key());
    }

    /** The readings of a series; none if it could not be measured. */
    Map<String, Reading> readings(Series series) {
        return measurement(series) instanceof Measurement.Taken taken ? taken.groups() : Map.of();
    }

    Reading reading(Series series, String group) {
        String name = series.groupBy().isEmpty() ? Measurement.WHOLE_TABLE : group;
        return readings(series).getOrDefault(name, Reading.ofNoRows(series.metric()));
    }

    History history(Series series) {
        return histories.getOrDefault(series.key(), History.NONE).before(cycle);
    }
}
