package dev.daybreak.engine.process;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Tells whether Linux ended a process for lack of memory. The process sees only {@code SIGKILL}, but the kernel counts
 * such kills, both for the machine's memory and for a container's cap.
 */
public record MemoryKills(Path counters, long before) {
    public static final String EXPLANATION = "the kernel killed it because the machine or container ran out of memory";

    private static final String COUNTER = "oom_kill ";

    /** What Java and the shell report for a process that {@code SIGKILL} ended. */
    private static final int KILLED = 137;

    /** Call it before the process starts. */
    public static MemoryKills fromNow() {
        Path counters = Path.of("/proc/vmstat");
        return new MemoryKills(counters, count(counters));
    }

    public boolean explain(int exitCode) {
        return exitCode == KILLED && count(counters) > before;
    }

    private static long count(Path counters) {
        try {
            return Files.readAllLines(counters).stream()
                    .filter(line -> line.startsWith(COUNTER))
                    .mapToLong(line -> Long.parseLong(line.substring(COUNTER.length())))
                    .sum();
        } catch (IOException notLinux) {
            return 0;
        }
    }
}
