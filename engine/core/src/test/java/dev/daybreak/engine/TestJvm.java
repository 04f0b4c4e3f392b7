package dev.daybreak.engine;

import java.lang.management.ManagementFactory;
import java.util.List;

/** The JVM that runs the tests. */
public final class TestJvm {
    private TestJvm() {}

    /** The options by which the build makes it start quickly, to be passed on to the JVMs that tests start. */
    public static List<String> tuning() {
        return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(option -> option.startsWith("-XX:"))
                .toList();
    }
}
