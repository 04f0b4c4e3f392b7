package dev.daybreak.dqc.drift;

import dev.daybreak.dqc.drift.Signal.Kind;
import dev.daybreak.dqc.shape.Value;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Decides whether a {@link Signal} is far enough from its expected value today to count as drift. The distance between
 * the two is called the miss. It must be several times the signal's ordinary miss, so that a column that is always
 * noisy raises no false alarms.
 *
 * @param height how large today's miss must be, in multiples of the signal's ordinary miss
 */
record Bar(Peers peers, double height) {
    /** No smaller miss counts, even in a signal that has never moved. */
    private static final double LEAST_DISTANCE = 4.5;

    /** About how many rows it takes for a share that jumps from none to all to reach {@link #LEAST_DISTANCE}. */
    static final int FEW_ROWS = 4;

    /** The noise that is assumed of a signal that has been quieter still. */
    private static final double QUIET = 0.5;

    /** Lowers the bar for a share that has become 0 or 1, which is stronger evidence than its distance says. */
    private static final double DOUBT_OF_ALL_OR_NOTHING = 0.8;

    /**
     * A form, such as a pattern, whose usual share lies between this and 1 minus this is judged as part of the column's
     * mix of values.
     */
    private static final double RARE = 0.03;

    /** What the bar needs to know of a signal's column. It is asked only when the signal has moved. */
    interface Temper {
        /** How much more the mix of values moves from day to day than independent rows would make it. */
        double unrest();

        /** The share of today's rows that have one of these values, counting only values that the column often has. */
        double familiarShare(Predicate<Value> values);
    }

    /**
     * The bar for a table with so many columns. Each column is another chance of a false alarm, so more columns raise
     * the bar. Fewer past days give a worse idea of what is ordinary, and raise it too.
     */
    static Bar of(Peers peers, int columns) {
        return new Bar(peers, (4 + Math.log(Math.max(1, columns)) / 2) * (1 + 6.0 / peers.today()));
    }

    /** Judges a signal that belongs to no column, such as the number of rows. */
    Optional<Surprise> judge(Signal signal) {
        return judge(signal, (today, usual, noise) -> signal.kind().doubt() * Math.max(1, noise));
    }

    Optional<Surprise> judge(Signal signal, Temper column) {
        return judge(signal, (today, usual, noise) -> {
            Kind kind = onlyTheMixChanged(signal, today, usual, column) ? Kind.MIX : signal.kind();
            boolean allOrNothing = kind == Kind.MIX && (today.value() == 0 || today.value() == 1);
            return (allOrNothing ? DOUBT_OF_ALL_OR_NOTHING : kind.doubt()) * Math.max(noise, leastNoise(kind, column));
        });
    }

    private interface OrdinaryMiss {
        double of(Reading today, Reading usual, double noise);
    }

    /** Most signals are where they were expected, and their past misses are then never computed. */
    private Optional<Surprise> judge(Signal signal, OrdinaryMiss ordinary) {
        Track track = new Track(signal.kind().gauge(), peers, signal.readings());
        Reading today = track.on(peers.today());
        return track.miss(peers.today())
                .filter(miss -> miss.size() >= LEAST_DISTANCE && signal.kind().matters(today, miss.usual()))
                .flatMap(miss -> track.noise().map(noise -> {
                    double needed = Math.max(LEAST_DISTANCE, height * ordinary.of(today, miss.usual(), noise));
                    return new Surprise(signal, today, miss.usual(), miss.size() / needed);
                }))
                .filter(surprise -> surprise.score() >= 1);
    }

    /**
     * Rows come in clumps, such as the lines of one order, so a share that has always been 0 can still jump when an
     * unusual clump arrives. How far shows in the column's other signals.
     */
    private static double leastNoise(Kind kind, Temper column) {
        return switch (kind) {
            case PRESENCE, COPY, HANDLING, NOVELTY -> QUIET;
            case STRAY, FORM -> QUIET * column.unrest();
            case MIX -> column.unrest();
            case VARIETY, VOLUME -> 1;
        };
    }

    /** The share of a form also moves when the usual values occur in other proportions, and then shows only that. */
    private static boolean onlyTheMixChanged(Signal signal, Reading today, Reading usual, Temper column) {
        if (signal.kind() == Kind.FORM && usual.value() > RARE && usual.value() < 1 - RARE) {
            return true;
        }
        if (!signal.kind().isForm() && signal.kind() != Kind.STRAY) {
            return false;
        }
        double halfway = (today.value() + usual.value()) / 2;
        return today.value() > usual.value()
                ? column.familiarShare(signal.shows()) > halfway
                : column.familiarShare(signal.shows().negate()) > 1 - halfway;
    }
}
