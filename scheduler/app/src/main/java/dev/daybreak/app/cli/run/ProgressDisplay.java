package dev.daybreak.app.cli.run;

import dev.daybreak.app.cli.Console;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.request.Progress;
import dev.daybreak.scheduler.submission.RequestListener;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Shows a request while it runs. A terminal gets one bar, with whatever went wrong above it; a log gets a line for
 * each attempt.
 */
final class ProgressDisplay implements RequestListener, AutoCloseable {
    private static final int BAR_WIDTH = 24;
    private static final String CLEAR_LINE = "\r\u001b[K";

    // Without wrapping, a narrow terminal cuts the bar short instead of scrolling.
    private static final String UNWRAPPED = "\u001b[?7l%s\u001b[?7h";

    private final Console console;
    private final Set<InstanceKey> running = new LinkedHashSet<>();
    private String bar = "";

    ProgressDisplay(Console console) {
        this.console = console;
    }

    @Override
    public synchronized void started(InstanceKey instance) {
        running.add(instance);
    }

    @Override
    public synchronized void ended(InstanceKey instance, InstanceState state, String reason, Duration elapsed) {
        running.remove(instance);
        if (!console.interactive() || !state.releasesChildren() || !reason.isEmpty()) {
            String remark = reason.isEmpty() ? "" : ": " + reason;
            print(String.format("%-9s %s (%s)%s", state, instance, Wording.duration(elapsed), remark));
        }
    }

    @Override
    public synchronized void warned(String message) {
        print("warning: " + message);
    }

    synchronized void show(Progress progress, Duration elapsed) {
        int filled = BAR_WIDTH * progress.finished() / Math.max(1, progress.total());
        bar = String.format(
                Locale.ROOT,
                "%s%s %d/%d  %s  %s",
                "█".repeat(filled),
                "░".repeat(BAR_WIDTH - filled),
                progress.finished(),
                progress.total(),
                Wording.duration(elapsed),
                Wording.list(List.copyOf(running), 2));
        redraw("");
    }

    @Override
    public synchronized void close() {
        bar = "";
        redraw("");
    }

    private void print(String line) {
        if (console.interactive()) {
            redraw(line + System.lineSeparator());
        } else {
            console.err().println(line);
        }
    }

    private void redraw(String above) {
        if (console.interactive()) {
            console.err().print(CLEAR_LINE + above + UNWRAPPED.formatted(bar));
            console.err().flush();
        }
    }
}
