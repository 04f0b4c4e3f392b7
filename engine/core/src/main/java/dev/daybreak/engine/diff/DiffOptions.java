package dev.daybreak.engine.diff;

import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.util.List;

/**
 * How {@link Differ} pairs and compares rows, and how many examples it shows.
 *
 * @param key the columns that tell rows apart within a partition; none to compare multisets
 * @param tolerance by what share of their size two DOUBLE values may differ and still count as equal
 * @param samples how many rows of each kind of difference are shown
 */
public record DiffOptions(List<String> key, double tolerance, int samples) {
    /**
     * The default tolerance. Adding numbers in another order moves their sum by less than this, while a cent in ten
     * million still counts as a difference.
     */
    public static final double TOLERANCE = 1e-11;

    public static final int SAMPLES = 3;

    private static final int MOST_SAMPLES = 1_000;

    public DiffOptions {
        key = List.copyOf(key);
        if (!(tolerance >= 0 && tolerance < 1)) {
            throw new DaybreakException(ErrorCode.USAGE, "a tolerance is at least 0 and below 1, such as 1e-9");
        }
        if (samples < 0 || samples > MOST_SAMPLES) {
            throw new DaybreakException(ErrorCode.USAGE, "there can be 0 to " + MOST_SAMPLES + " samples");
        }
    }

    public DiffOptions by(List<String> columns) {
        return new DiffOptions(columns, tolerance, samples);
    }
}
