package dev.daybreak.dqc.drift;

import com.google.common.math.Quantiles;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.ImmutableIntArray;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Follows one {@link Signal} over the days. For each day it finds the miss, which is the distance from the closest
 * value that the day's {@link Peers} suggest. The misses of past days give the signal's noise, by which the {@link Bar}
 * judges today's miss.
 */
final class Track {
    /** A miss of this many times the typical one is an incident. */
    private static final double INCIDENT = 4;

    private static final int TYPICAL_PERCENTILE = 70;
    private static final int INCIDENTS_OF_A_QUIET_SIGNAL = 3;

    /** Misses have heavy tails, so the noise is at least this part of the worst ordinary one. */
    private static final double PART_OF_WORST = 0.4;

    /** Each day is held against the nearest of several things, which makes past misses look a little small. */
    private static final double SAFETY = 1.2;

    private static final int FEWEST_MISSES = 7;
    private static final int WEEKS_OF_HABIT = 3;

    /** A weekly habit must be this many times larger than chance, and than its own variation. */
    private static final double CLEARLY = 4;

    /** @param size by the signal's {@link Gauge} */
    record Miss(Reading usual, double size) {}

    private final Gauge gauge;
    private final Peers peers;
    private final IntFunction<Reading> source;
    private final @Nullable Reading[] readings;

    Track(Gauge gauge, Peers peers, IntFunction<Reading> source) {
        this.gauge = gauge;
        this.peers = peers;
        this.source = source;
        this.readings = new Reading[peers.today() + 1];
    }

    Reading on(int day) {
        Reading reading = readings[day];
        if (reading == null) {
            reading = source.apply(day);
            readings[day] = reading;
        }
        return reading;
    }

    /** How far a day is from the nearest of the things that it may resemble. Empty if there is nothing to compare. */
    Optional<Miss> miss(int day) {
        if (!on(day).isPresent()) {
            return Optional.empty();
        }
        Peers.Groups groups = peers.of(day);
        Reading usually = middle(groups.usually());
        List<Reading> expected = new ArrayList<>();
        if (day != peers.today() || !standsOutEveryWeek(groups)) {
            expected.add(usually);
            expected.add(middle(groups.lately()));
        }
        expected.add(middle(groups.alike()));
        groups.precedents().forEach(other -> expected.add(on(other)));
        Miss nearest = null;
        for (Reading usual : expected) {
            // How far the middle of a few days can be off is part of the noise, so each counts as well known.
            double size =
                    gauge.distance(on(day), new Reading(usual.value(), Math.max(usual.weight(), usually.weight())));
            if (usual.isPresent() && (nearest == null || size < nearest.size())) {
                nearest = new Miss(usual, size);
            }
        }
        return Optional.ofNullable(nearest);
    }

    /**
     * The size of an ordinary miss, where 1 is what chance alone gives. Empty if too few days show the signal.
     *
     * <p>A fault that was published with a warning must not teach that such faults are ordinary. So a lone incident is
     * left out, however many days it lasted, and so are a few in a signal that otherwise never moves. Outliers that
     * keep coming are the nature of the data, and count.
     */
    Optional<Double> noise() {
        double[] misses = peers.witnesses()
                .mapToObj(this::miss)
                .flatMap(Optional::stream)
                .mapToDouble(Miss::size)
                .toArray();
        if (misses.length < FEWEST_MISSES) {
            return Optional.empty();
        }
        double limit = INCIDENT
                * Math.max(1, Quantiles.percentiles().index(TYPICAL_PERCENTILE).compute(misses));
        long incidents = IntStream.range(0, misses.length)
                .filter(i -> misses[i] > limit && (i == 0 || misses[i - 1] <= limit))
                .count();
        boolean quiet = Arrays.stream(misses).allMatch(miss -> miss > limit || miss < 1);
        boolean areOrdinary = incidents > (quiet ? INCIDENTS_OF_A_QUIET_SIGNAL : 1);
        double[] ordinary = Arrays.stream(misses)
                .filter(miss -> areOrdinary || miss <= limit)
                .toArray();
        double meanSquare = Arrays.stream(ordinary).map(miss -> miss * miss).sum() / ordinary.length;
        return Optional.of(SAFETY * Math.max(Math.sqrt(meanSquare), PART_OF_WORST * Doubles.max(ordinary)));
    }

    /**
     * Whether days of today's kind, such as Sundays, have always differed from the days around them. Today must then
     * resemble its own kind, and not its neighbours. If the neighbours have changed since, a lasting change may have
     * ended the habit.
     */
    private boolean standsOutEveryWeek(Peers.Groups today) {
        if (today.alike().length() < WEEKS_OF_HABIT) {
            return false;
        }
        Reading lately = middle(today.lately());
        Reading alike = middle(today.alike());
        if (!lately.isPresent() || !alike.isPresent() || gauge.distance(alike, lately) < CLEARLY) {
            return false;
        }
        double leeway = Math.abs(alike.value() - lately.value()) / CLEARLY;
        return today.alike().stream().allMatch(day -> {
            Reading around = middle(peers.of(day).lately());
            return Math.abs(on(day).value() - alike.value()) < leeway
                    && (!around.isPresent() || Math.abs(around.value() - lately.value()) < leeway);
        });
    }

    /** The median of some days, resting on all of their rows. */
    private Reading middle(ImmutableIntArray days) {
        double[] values = new double[days.length()];
        int present = 0;
        double weight = 0;
        for (int i = 0; i < days.length(); i++) {
            Reading reading = on(days.get(i));
            if (reading.isPresent()) {
                values[present++] = reading.value();
                weight += reading.weight();
            }
        }
        Arrays.sort(values, 0, present);
        return present == 0
                ? Reading.ABSENT
                : new Reading((values[(present - 1) / 2] + values[present / 2]) / 2, weight);
    }
}
