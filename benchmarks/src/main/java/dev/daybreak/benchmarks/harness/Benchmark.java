package dev.daybreak.benchmarks.harness;

/** One measurement. It generates its own data, and prints its figures through {@link Bench#report}. */
public interface Benchmark {
    /** What selects it on the command line. */
    String name();

    /** One line on what it measures, and beside what. */
    String description();

    void run(Bench bench) throws Exception;
}
