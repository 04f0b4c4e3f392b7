package dev.daybreak.app.cli.change;

import dev.daybreak.app.cli.Console;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.trial.TrialListener;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;

/**
 * Shows which instance a trial is running. On a terminal it redraws a single line; in a log it prints a new line now
 * and then.
 */
final class TrialProgress implements TrialListener, AutoCloseable {
    private static final Duration QUIET = Duration.ofSeconds(2);
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(15);
    private static final String CLEAR_LINE = "\r\u001b[K";

    private final Console console;
    private final Clock clock;
    private final Instant start;
    private volatile String current = "planning";
    private String shown = "";
    private Instant shownAt;

    TrialProgress(Console console, Clock clock) {
        this.console = console;
        this.clock = clock;
        this.start = clock.instant();
        this.shownAt = start;
    }

    @Override
    public void started(InstanceKey instance, int number, int total) {
        current = "trying " + number + "/" + total + ": " + instance;
    }

    @Override
    public void stillRunning() {
        Instant now = clock.instant();
        Duration silence = Duration.between(shownAt, now);
        String line = current + " (" + Wording.duration(Duration.between(start, now)) + ")";
        if (console.interactive()) {
            console.err().print(CLEAR_LINE + line);
            console.err().flush();
        } else if (silence.compareTo(current.equals(shown) ? LONGEST_SILENCE : QUIET) >= 0) {
            console.err().println(line);
            shown = current;
            shownAt = now;
        }
    }

    @Override
    public void close() {
        if (console.interactive()) {
            console.err().print(CLEAR_LINE);
            console.err().flush();
        }
    }
}
