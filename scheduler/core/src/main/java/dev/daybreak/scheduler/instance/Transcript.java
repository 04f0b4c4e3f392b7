package dev.daybreak.scheduler.instance;

import java.util.List;

/**
 * What an attempt has done so far, with secrets taken out.
 *
 * @param script the script with its variables bound
 */
public record Transcript(String script, String log, List<StatementRun> statements) {

    public Transcript {
        statements = List.copyOf(statements);
    }
}
