package dev.daybreak.dqc.anomaly;

/** The most likely value for a day, and the band of values that would be no surprise. */
public record ExpectedValue(double expected, double lower, double upper) {

    public boolean contains(double value) {
        return lower <= value && value <= upper;
    }
}
