package dev.daybreak.benchmarks.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The most memory that a process and its children held. Needs Linux's {@code /proc}. */
public final class PeakMemory {
    private static final Pattern PEAK = Pattern.compile("VmHWM:\\s+(\\d+) kB");

    private PeakMemory() {}

    /** Waits for the process to end. */
    public static double mebibytesOf(Process process) throws InterruptedException {
        return mebibytesOf(process, process.onExit());
    }

    /** Waits for some work to end, while the process goes on. */
    public static double mebibytesOf(Process process, Future<?> work) throws InterruptedException {
        long peak = 0;
        while (!work.isDone()) {
            process.waitFor(100, TimeUnit.MILLISECONDS);
            Stream<ProcessHandle> family = Stream.concat(Stream.of(process.toHandle()), process.children());
            peak = Math.max(peak, family.mapToLong(PeakMemory::kibibytes).sum());
        }
        return peak / 1024.0;
    }

    private static long kibibytes(ProcessHandle process) {
        try {
            Matcher peak = PEAK.matcher(Files.readString(Path.of("/proc", Long.toString(process.pid()), "status")));
            return peak.find() ? Long.parseLong(peak.group(1)) : 0;
        } catch (IOException ended) {
            return 0;
        }
    }
}
