package dev.daybreak.dqc.drift;

/**
 * Measures how far apart two {@link Reading readings} are, in units of the error that chance alone gives. A share that
 * moves from 10% to 20% is thus a small distance in ten rows, and a large one in a thousand.
 */
enum Gauge {
    /**
     * The root of the likelihood-ratio statistic of two proportions. Unlike a standard error it stays sound near 0 and
     * 1, where most faults show, and it grows with the number of rows, so that a small table is judged leniently.
     */
    SHARE {
        @Override
        double distance(Reading day, Reading usual) {
            double pooled =
                    (day.value() * day.weight() + usual.value() * usual.weight()) / (day.weight() + usual.weight());
            double deviance =
                    day.weight() * divergence(day.value(), pooled) + usual.weight() * divergence(usual.value(), pooled);
            return Math.sqrt(Math.max(0, 2 * deviance));
        }

        @Override
        double effect(Reading day, Reading usual) {
            return Math.abs(day.value() - usual.value());
        }
    },

    /** Counts move by factors. Even a large one moves by a few percent, and a small one by its square root. */
    COUNT {
        @Override
        double distance(Reading day, Reading usual) {
            double chance = Math.sqrt(LEAST_MOVEMENT * LEAST_MOVEMENT + 2 / (day.value() + usual.value() + 2));
            return Math.abs(Math.log((day.value() + 1) / (usual.value() + 1))) / chance;
        }

        @Override
        double effect(Reading day, Reading usual) {
            return 1 - (Math.min(day.value(), usual.value()) + 1) / (Math.max(day.value(), usual.value()) + 1);
        }
    };

    private static final double LEAST_MOVEMENT = 0.03;

    abstract double distance(Reading day, Reading usual);

    /** How much the difference matters, however certain it is: from 0 to 1. */
    abstract double effect(Reading day, Reading usual);

    private static double divergence(double share, double from) {
        return (share <= 0 || from <= 0 ? 0 : share * Math.log(share / from))
                + (share >= 1 || from >= 1 ? 0 : (1 - share) * Math.log((1 - share) / (1 - from)));
    }
}
