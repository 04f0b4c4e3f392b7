package dev.daybreak.engine.python;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.EvictingQueue;
import com.google.common.collect.Queues;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.daybreak.engine.Disk;
import dev.daybreak.sql.problem.DaybreakException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A Python process that answers each request with one line. For one thread at a time, except {@link #kill}. */
final class PythonProcess implements AutoCloseable {

    private static final int MOST_LOGGED_LINES = 1000;
    private static final int LONGEST_LINE = 2000;
    private static final int LINES_IN_OBITUARY = 20;
    private static final Duration LAST_WORDS = Duration.ofSeconds(1);

    /** Java reports the signal that ended a process as an exit code this much higher. */
    private static final int SIGNALS = 128;

    /** A line of a printed stack that is Daybreak's or the interpreter's, not the user's. */
    private static final Pattern OWN_FRAME = Pattern.compile(" +File \"(<frozen |.*/python/runtime-|.*/runpy\\.py)");

    private final String subject;
    private final Path workingFolder;
    private final Process process;
    private final Writer requests;
    private final BufferedReader answers;
    private final Queue<String> lastOutput = Queues.synchronizedQueue(EvictingQueue.create(LINES_IN_OBITUARY));
    private final Thread outputRelay;
    private volatile @Nullable Throwable relayFailure;

    /**
     * Starts one of Daybreak's modules.
     *
     * @param subject what messages call the process
     * @param log is told what the process prints, on another thread
     */
    PythonProcess(PythonInterpreter interpreter, String module, String subject, Consumer<String> log) {
        this.subject = subject;
        workingFolder = Disk.unchecked(() -> Files.createTempDirectory("daybreak-python"));
        try {
            process = interpreter.start(module, workingFolder);
        } catch (RuntimeException failure) {
            Disk.delete(workingFolder);
            throw failure;
        }
        requests = process.outputWriter(UTF_8);
        answers = process.inputReader(UTF_8);
        outputRelay = new Thread(() -> relayOutput(log), "python-output");
        outputRelay.setDaemon(true);
        outputRelay.start();
    }

    /**
     * Sends a request and waits for its answer.
     *
     * @throws DaybreakException if the process dies, or has not answered in time and is ended
     * @throws IllegalStateException if what it printed could not be logged
     */
    String ask(String request, Duration timeout) {
        CompletableFuture<Void> answered =
                new CompletableFuture<Void>().orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS);
        var unused = answered.exceptionally(late -> {
            // Asked politely first, the worker prints where it is stuck. The kill runs on the timer's own thread, since
            // validation may have every thread of the common pool waiting for this very answer.
            process.toHandle().destroy();
            CompletableFuture.delayedExecutor(LAST_WORDS.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
                    .execute(this::kill);
            return null;
        });
        String answer;
        try {
            requests.append(request).append('\n').flush();
            answer = answers.readLine();
        } catch (IOException pipeClosed) {
            answer = null;
        }
        boolean inTime = answered.complete(null);
        if (relayFailure != null) {
            throw new IllegalStateException(
                    "the output of " + subject + " could not be logged: " + relayFailure, relayFailure);
        }
        if (!inTime) {
            throw new DaybreakException(
                    PythonError.PYTHON_ERROR,
                    subject + " gave no answer for " + timeout.toSeconds()
                            + " s and was ended; SET odps.function.timeout allows more" + lastWords());
        }
        if (answer == null) {
            throw new DaybreakException(PythonError.PYTHON_ERROR, obituary());
        }
        return answer;
    }

    /** Ends the process and whatever it has started. Its output can still be read. */
    void kill() {
        List<ProcessHandle> descendants = process.descendants().toList();
        process.toHandle().destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
    }

    @Override
    public void close() {
        kill();
        Uninterruptibles.joinUninterruptibly(outputRelay, LAST_WORDS);
        process.destroyForcibly().onExit().join();
        Disk.delete(workingFolder);
    }

    private String obituary() {
        String lastWords = lastWords();
        int code = process.onExit().join().exitValue();
        String cause = code > SIGNALS ? "signal " + (code - SIGNALS) : "exit code " + code;
        return subject + " crashed: Python ended with " + cause + lastWords;
    }

    /** The end of the output of a process that is dying, each line after a line break. */
    private String lastWords() {
        Uninterruptibles.joinUninterruptibly(outputRelay, LAST_WORDS);
        kill();
        return List.copyOf(lastOutput).stream().map(line -> "\n" + line).collect(joining());
    }

    private void relayOutput(Consumer<String> log) {
        try (BufferedReader output = process.errorReader(UTF_8)) {
            try {
                relayLines(output, log);
            } catch (RuntimeException | Error failure) {
                // A process whose output nobody reads cannot go on. It ends before its pipe closes, or the function
                // would
                // take the blame. The failure is thrown on as well, since the last answer may have been given already.
                relayFailure = failure;
                kill();
                throw failure;
            }
        } catch (IOException pipeClosed) {
            // The process has been ended, and with it its output.
        }
    }

    private void relayLines(BufferedReader output, Consumer<String> log) throws IOException {
        long count = 0;
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            if (OWN_FRAME.matcher(line).lookingAt()) {
                continue;
            }
            String shown = StringUtils.abbreviate(line.replace(workingFolder + "/work/", ""), LONGEST_LINE);
            lastOutput.add(shown);
            count++;
            if (count <= MOST_LOGGED_LINES + 1) {
                log.accept(subject + ": " + (count <= MOST_LOGGED_LINES ? shown : "(further output is left out)"));
            }
        }
    }
}
