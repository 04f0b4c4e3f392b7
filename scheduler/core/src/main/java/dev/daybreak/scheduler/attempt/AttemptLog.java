package dev.daybreak.scheduler.attempt;

import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.project.config.Redaction;
import dev.daybreak.scheduler.instance.StatementRun;
import dev.daybreak.scheduler.instance.Transcript;
import java.time.Clock;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Gathers an attempt's script, log and statements. A log that grows too long keeps its beginning and its end. */
public final class AttemptLog {
    private static final int KEPT_AT_EACH_END = 256 * 1024;
    private static final int MOST_STATEMENTS = 2_000;
    private static final int LONGEST_QUOTE = 200;
    private static final String GAP = "\n… (the middle of a long log is left out) …\n";
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm:ss.SSS", Locale.ROOT);

    private final Clock clock;
    private final ZoneId zone;
    private final Redaction redaction;
    private final Redaction scriptRedaction;
    private final StringBuilder text = new StringBuilder();
    private final List<StatementRun> statements = new ArrayList<>();
    private String script = "";
    private int outputStart;
    private boolean news;

    AttemptLog(ProjectConfig config, Clock clock) {
        this.zone = config.timezone();
        this.redaction = Redaction.of(config);
        this.scriptRedaction = Redaction.ofBoundSql(config);
        this.clock = clock;
    }

    /** Adds a line with the time. */
    public synchronized void line(String message) {
        String lineBreak = text.isEmpty() || text.charAt(text.length() - 1) == '\n' ? "" : "\n";
        output(lineBreak + TIME.format(LocalTime.ofInstant(clock.instant(), zone)) + " " + message + "\n");
        outputStart = text.length();
    }

    /** Adds a process's output as it is. */
    synchronized void output(String more) {
        text.append(more);
        if (text.length() > 3 * KEPT_AT_EACH_END) {
            text.replace(KEPT_AT_EACH_END, text.length() - KEPT_AT_EACH_END, GAP);
        }
        news = true;
    }

    /** The last line that a process has printed, which most often says why it failed. */
    synchronized Optional<String> lastOutput() {
        return redaction
                .apply(text.substring(Math.min(outputStart, text.length())))
                .lines()
                .filter(line -> !line.isBlank())
                .reduce((earlier, later) -> later)
                .map(line -> StringUtils.abbreviate(line.strip(), "…", LONGEST_QUOTE));
    }

    /**
     * Blanks the secrets in a statement. Call it before shortening one, since a secret that is cut in two is no longer
     * recognised.
     */
    String withoutSecrets(String whole) {
        return scriptRedaction.apply(whole);
    }

    synchronized void script(String bound) {
        script = bound;
        news = true;
    }

    synchronized void statement(StatementRun run) {
        if (statements.size() < MOST_STATEMENTS) {
            statements.add(run);
        }
        news = true;
    }

    /** Whether anything was added since the last {@link #transcribe}. */
    public synchronized boolean hasNews() {
        return news;
    }

    public synchronized Transcript transcribe() {
        news = false;
        return new Transcript(scriptRedaction.apply(script), redaction.apply(text.toString()), statements);
    }
}
