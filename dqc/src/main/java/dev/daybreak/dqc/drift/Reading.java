package dev.daybreak.dqc.drift;

/**
 * What a signal shows on one day.
 *
 * @param value a share, or a count; NaN if the day has nothing to show
 * @param weight how many rows or values it rests on
 */
record Reading(double value, double weight) {
    static final Reading ABSENT = new Reading(Double.NaN, 0);

    static Reading share(double part, double whole) {
        return whole == 0 ? ABSENT : new Reading(part / whole, whole);
    }

    static Reading count(double count) {
        return new Reading(count, 1);
    }

    /** For what is so far from the usual that even one row of it is evidence. */
    Reading weighing(double least) {
        return isPresent() ? new Reading(value, Math.max(weight, least)) : this;
    }

    boolean isPresent() {
        return weight > 0;
    }
}
