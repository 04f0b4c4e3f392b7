package dev.daybreak.dqc.drift;

import dev.daybreak.dqc.shape.Value;
import java.util.function.IntFunction;
import java.util.function.Predicate;

/**
 * One number that is followed from day to day, such as the share of rows in which a column is NULL.
 *
 * @param subject what a message calls it, after the column's name
 * @param readings gives the signal's value on a day, where days are numbered from the oldest
 * @param shows picks the values that serve as examples
 */
record Signal(Kind kind, String subject, IntFunction<Reading> readings, Predicate<Value> shows) {

    /**
     * What a signal is about. If several kinds have changed, the one declared first explains the others best. The
     * figures were tuned with {@code benchmarks/run drift}: a change that only faulty code can cause needs less
     * evidence than one that ordinary business can cause too.
     */
    enum Kind {
        /** Whether there is a value at all. */
        PRESENCE(0.02, 1.3),
        /** Whether the column has another's values, or a row another's. */
        COPY(0.05, 0.9),
        /** Padding and letter case. */
        HANDLING(0.05, 0.9),
        /** Values that no ordinary day comes near. */
        STRAY(0.03, 1),
        /** How values are written. */
        FORM(0.05, 1),
        /** How many of the distinct values are new. */
        NOVELTY(0.1, 0.6),
        /** Which values occur, and how often. */
        MIX(0.08, 1.6),
        /** How many distinct values there are. */
        VARIETY(0.25, 0.85),
        /** How many rows there are. */
        VOLUME(0.35, 0.8);

        private static final double LEAST_UNHEARD_OF = 0.01;
        private static final double LEAST_CATEGORY = 0.03;

        private final double leastEffect;
        private final double doubt;

        /** @param leastEffect a smaller change is not worth a message, however certain it is */
        Kind(double leastEffect, double doubt) {
            this.leastEffect = leastEffect;
            this.doubt = doubt;
        }

        Gauge gauge() {
            return this == VARIETY || this == VOLUME ? Gauge.COUNT : Gauge.SHARE;
        }

        /** How many times the usual evidence it takes to believe a change of this kind. */
        double doubt() {
            return doubt;
        }

        boolean isForm() {
            return this == FORM || this == HANDLING;
        }

        boolean matters(Reading today, Reading usual) {
            boolean onlyRises = this == COPY || this == STRAY || this == NOVELTY;
            return gauge().effect(today, usual) >= leastEffect(today, usual)
                    && (!onlyRises || today.value() > usual.value());
        }

        /** What comes or goes altogether matters even if it is small. */
        private double leastEffect(Reading today, Reading usual) {
            return switch (this) {
                case PRESENCE, HANDLING, STRAY, FORM -> usual.value() == 0 ? LEAST_UNHEARD_OF : leastEffect;
                case MIX -> today.value() == 0 || usual.value() == 0 ? LEAST_CATEGORY : leastEffect;
                case COPY, NOVELTY, VARIETY, VOLUME -> leastEffect;
            };
        }

        /** Whether business alone can change it, as opposed to a fault. */
        boolean isSoft() {
            return compareTo(NOVELTY) >= 0;
        }
    }
}
