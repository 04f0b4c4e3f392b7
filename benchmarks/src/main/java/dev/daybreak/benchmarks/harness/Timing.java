package dev.daybreak.benchmarks.harness;

import com.google.common.math.Quantiles;
import java.util.Arrays;

/** Wall-clock times, in milliseconds. */
public final class Timing {
    @FunctionalInterface
    public interface Work {
        void run() throws Exception;
    }

    private Timing() {}

    public static double once(Work work) throws Exception {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e6;
    }

    public static double median(int rounds, Work work) throws Exception {
        return medians(rounds, work)[0];
    }

    /** Each contender's median. They take turns, so that a busy moment of the machine slows them alike. */
    public static double[] medians(int rounds, Work... contenders) throws Exception {
        double[][] times = new double[contenders.length][rounds];
        for (int round = 0; round < rounds; round++) {
            for (int contender = 0; contender < contenders.length; contender++) {
                times[contender][round] = once(contenders[contender]);
            }
        }
        return Arrays.stream(times).mapToDouble(Quantiles.median()::compute).toArray();
    }
}
