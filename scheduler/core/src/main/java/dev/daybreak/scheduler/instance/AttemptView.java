package dev.daybreak.scheduler.instance;

import dev.daybreak.sql.problem.Problem;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * One try at an instance. The script and the log of a running attempt are about a second behind.
 *
 * @param number counts an instance's attempts from 1, across all requests
 * @param node the process that ran it, as {@code pid@host}
 * @param ending empty while it runs
 * @param problem the error in the script, with its position in the user's file
 * @param script the script with its variables bound
 */
public record AttemptView(
        long id,
        int number,
        long requestId,
        String node,
        Optional<AttemptEnding> ending,
        String message,
        Optional<Problem> problem,
        Instant startedAt,
        Optional<Instant> finishedAt,
        String script,
        String log,
        List<StatementRun> statements) {

    public AttemptView {
        statements = List.copyOf(statements);
    }

    /** Secrets are blanked before they are stored, but an attempt may be older than the setting that made one secret. */
    public AttemptView blankedBy(UnaryOperator<String> redaction) {
        List<StatementRun> blanked = statements.stream()
                .map(run -> new StatementRun(
                        run.line(), redaction.apply(run.text()), run.rows(), run.millis(), run.findings()))
                .toList();
        return new AttemptView(
                id,
                number,
                requestId,
                node,
                ending,
                message,
                problem,
                startedAt,
                finishedAt,
                redaction.apply(script),
                redaction.apply(log),
                blanked);
    }
}
