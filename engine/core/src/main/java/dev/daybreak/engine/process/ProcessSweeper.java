package dev.daybreak.engine.process;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;

/**
 * Kills all the processes that one piece of users' code has started, even those that have detached from their parent.
 * It finds them by a mark that they all inherit. If Daybreak dies first, the {@link Undertaker} kills them instead.
 *
 * <p>The mark is a random soft limit on file locks. Linux does not enforce that limit, shows it in {@code /proc}, and
 * hands it to every descendant, whatever becomes of its session, parent, environment or descriptors. Without
 * {@code /proc} a sweeper does nothing.
 */
public final class ProcessSweeper implements AutoCloseable {
    private static final boolean SUPPORTED = new File("/proc/self/limits").exists();

    /** Only a process that cannot be killed, and goes on forking, uses these up. */
    private static final int MOST_ROUNDS = 1000;

    private static final int LONGEST_LIMITS = 4096;

    private final String mark = Long.toString(UUID.randomUUID().getLeastSignificantBits() >>> 2);
    private boolean open = SUPPORTED;

    private ProcessSweeper() {}

    /**
     * Call it before the marked process starts.
     *
     * @param litter is deleted if Daybreak dies
     */
    public static ProcessSweeper start(Path litter) throws IOException {
        ProcessSweeper sweeper = new ProcessSweeper();
        if (SUPPORTED) {
            Undertaker.SHARED.watch(sweeper.mark, litter);
        }
        return sweeper;
    }

    /** The number that a process must take as its soft limit on file locks before it runs users' code. */
    public String mark() {
        return mark;
    }

    /** For any thread, and safe to repeat. */
    public synchronized void sweep() {
        Set<String> seen = new HashSet<>();
        boolean again = open;
        for (int round = 0; again && round < MOST_ROUNDS; round++) {
            again = false;
            for (String pid : requireNonNullElse(new File("/proc").list(), new String[0])) {
                if (Character.isDigit(pid.charAt(0)) && seen.add(pid)) {
                    String limits = limitsOf(pid);
                    boolean marked = limits.contains(" " + mark + " ");
                    if (marked) {
                        ProcessHandle.of(Long.parseLong(pid)).ifPresent(ProcessHandle::destroyForcibly);
                    }
                    // One that was killed, or that ended before it was read, may have forked since the listing.
                    again |= marked || limits.isEmpty();
                }
            }
        }
    }

    /** Sweeps for the last time. */
    @Override
    public synchronized void close() {
        if (open) {
            sweep();
            open = false;
            Undertaker.SHARED.forget(mark);
        }
    }

    private static String limitsOf(String pid) {
        try (InputStream limits = new FileInputStream("/proc/" + pid + "/limits")) {
            return new String(limits.readNBytes(LONGEST_LIMITS), US_ASCII);
        } catch (IOException ended) {
            return "";
        }
    }
}
