package dev.daybreak.dqc.anomaly;

import java.util.List;
import java.util.Optional;

/** The most likely value for a day, and the band of values that would be no surprise. */
public record ExpectedValue(double expected, double lower, double upper) {

    /** One band for a day that may be like any of several others; empty if there are none. */
    static Optional<ExpectedValue> spanning(List<ExpectedValue> bands) {
        return bands.isEmpty()
                ? Optional.empty()
                : Optional.of(new ExpectedValue(
                        Robust.median(bands.stream().mapToDouble(ExpectedValue::expected)),
                        bands.stream().mapToDouble(ExpectedValue::lower).min().orElseThrow(),
                        bands.stream().mapToDouble(ExpectedValue::upper).max().orElseThrow()));
    }

    public boolean contains(double value) {
        return lower <= value && value <= upper;
    }
}
