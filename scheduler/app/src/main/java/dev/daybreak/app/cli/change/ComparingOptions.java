package dev.daybreak.app.cli.change;

import dev.daybreak.engine.diff.DiffOptions;
import java.util.List;
import picocli.CommandLine.Option;

/** {@code --tolerance} and {@code --samples}, as a mixin. */
final class ComparingOptions {
    @Option(
            names = "--tolerance",
            paramLabel = "SHARE",
            description = "By how much of their size DOUBLE values may differ; 1e-11 by default, 0 for exact.")
    private double tolerance = DiffOptions.TOLERANCE;

    @Option(
            names = "--samples",
            paramLabel = "N",
            description = "Rows to show of each kind of difference; 3 by default.")
    private int samples = DiffOptions.SAMPLES;

    DiffOptions by(List<String> key) {
        return new DiffOptions(key, tolerance, samples);
    }
}
