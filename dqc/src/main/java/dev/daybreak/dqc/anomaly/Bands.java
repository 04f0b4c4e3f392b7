package dev.daybreak.dqc.anomaly;

import java.time.DayOfWeek;

/**
 * Turns a forecast into the band of values that would be no surprise. The band widens with the model's usual error,
 * which {@link Scatter} gives, and always allows at least a move of {@link #TOLERANCE}.
 *
 * @param signed whether the series has been negative
 */
record Bands(Scatter scatter, Scale scale, boolean signed) {

    /** However steady a series has been, a move of this share is no fault. */
    static final double TOLERANCE = 0.05;

    /**
     * The shares that a band aims to allow below and above, so that losing 30% of the rows or doubling them falls
     * outside. The limits in sigmas that follow overrule the aim. Real series have far more large errors than normal
     * noise has, so even a quiet series needs this much room.
     */
    private static final double AIM_BELOW = 0.25;

    private static final double AIM_ABOVE = 0.45;

    /** Bursts are common and a doubling is far away, so a band gives more room above than below. */
    private static final double FEWEST_SIGMAS_BELOW = 2.3;

    private static final double FEWEST_SIGMAS_ABOVE = 3.2;
    private static final double MOST_SIGMAS = 6;
    private static final double SIGMAS_WITHOUT_AIM = 4;

    /** @param centre on the model's scale */
    ExpectedValue around(double centre, DayOfWeek weekday) {
        double floor = signed ? Double.NEGATIVE_INFINITY : 0;
        double below = reach(centre, scatter.below(weekday), FEWEST_SIGMAS_BELOW, AIM_BELOW);
        double above = reach(centre, scatter.above(weekday), FEWEST_SIGMAS_ABOVE, AIM_ABOVE);
        return new ExpectedValue(
                Math.max(floor, scale.undo(centre)),
                Math.max(floor, scale.undo(centre - below)),
                Math.max(floor, scale.undo(centre + above)));
    }

    private double reach(double centre, double sigma, double fewestSigmas, double aim) {
        // A share of a value that changes sign means nothing, so such a series has nothing to aim at.
        double wanted = signed ? SIGMAS_WITHOUT_AIM * sigma : Math.min(MOST_SIGMAS * sigma, scale.shareOf(centre, aim));
        return Math.hypot(Math.max(fewestSigmas * sigma, wanted), scale.shareOf(centre, TOLERANCE));
    }
}
