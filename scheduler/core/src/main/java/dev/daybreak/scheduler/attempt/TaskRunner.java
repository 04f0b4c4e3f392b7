package dev.daybreak.scheduler.attempt;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Stopwatch;
import dev.daybreak.dqc.measure.QualityReport;
import dev.daybreak.engine.Rows;
import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.engine.workspace.StatementResult;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.project.BoundTask;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.instance.Outcome;
import dev.daybreak.scheduler.instance.StatementRun;
import dev.daybreak.scheduler.quality.QualityGate;
import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.syntax.SourceText;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.table.Column;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs a task's script, then the checks on its output. It writes no state, and whatever it throws fails the attempt. */
public final class TaskRunner {
    static final int ROWS_LOGGED = 20;
    private static final int STATEMENT_SHOWN = 200;

    private final Workspaces workspaces;
    private final QualityGate gate;

    public TaskRunner(Workspaces workspaces, QualityGate gate) {
        this.workspaces = workspaces;
        this.gate = gate;
    }

    /** May be called again for the same instance, after an attempt was lost. */
    public Outcome run(Attempt attempt) throws InterruptedException {
        BoundTask task = attempt.project()
                .bind(attempt.task(), attempt.key(), attempt.options().params());
        List<Statement> statements = List.of();
        if (attempt.task().kind() == Task.Kind.SQL) {
            SourceText source = task.source();
            attempt.log().script(source.text());
            statements = Parser.parse(source).statements();
        } else {
            Optional<Outcome.Failed> failure = ProcessRunner.run(attempt, task.variables());
            if (failure.isPresent()) {
                return failure.get();
            }
        }
        if (statements.isEmpty() && task.checks().isEmpty()) {
            return Outcome.Completed.WITHOUT_TABLES;
        }
        attempt.log().line("engine: " + attempt.task().options().engine());
        try (Workspace workspace = workspaces.forAttempt(attempt)) {
            for (Statement statement : statements) {
                attempt.cancelBy(workspace::cancel);
                execute(workspace, statement, attempt);
            }
            attempt.cancelBy(workspace::cancel);
            QualityReport report = check(attempt, workspace);
            return new Outcome.Completed(Optional.of(workspace.finish()), report);
        }
    }

    /** Delivers the UNLOADs of what the instance has published. Delivering twice gives the same result as once. */
    public Outcome export(Attempt attempt, ChangeSet published) {
        attempt.log().line("delivering " + Wording.count(published.exports().size(), "UNLOAD"));
        try (Workspace workspace = workspaces.forExports(attempt.project().config())) {
            attempt.cancelBy(workspace::cancel);
            workspace.deliver(published);
            return new Outcome.Exported(published);
        } catch (RuntimeException e) {
            return Outcome.Failed.retryable(
                    "its tables are published, but an UNLOAD failed: " + DaybreakException.describe(e));
        }
    }

    private QualityReport check(Attempt attempt, Workspace workspace) {
        Stopwatch checking = Stopwatch.createStarted();
        QualityReport report =
                gate.inspect(attempt.project(), attempt.key(), attempt.options().params(), workspace);
        report.results().stream()
                .limit(ROWS_LOGGED * 5L)
                .forEach(result -> attempt.log().line("check " + result.verdict() + " " + result.summary()));
        if (!report.results().isEmpty()) {
            attempt.log().line("checks took " + checking.elapsed().toMillis() + " ms");
        }
        return report;
    }

    private static void execute(Workspace workspace, Statement statement, Attempt attempt) {
        AttemptLog log = attempt.log();
        int line = statement.position().line();
        String text = beginning(statement.span().text());
        log.line("line " + line + ": " + text);
        List<Problem> found = new ArrayList<>();
        StatementResult result =
                attempt.options().profiles() ? workspace.profile(statement, found::add) : workspace.execute(statement);
        List<String> findings = found.stream()
                .filter(problem -> !attempt.task().allows(problem))
                .map(Problem::toString)
                .toList();
        findings.forEach(log::line);
        Rows shown = result.rows();
        if (!shown.columns().isEmpty()) {
            log.output(shown.columns().stream().map(Column::name).collect(joining("\t", "", "\n")));
            shown.values()
                    .forEach(
                            row -> log.output(row.stream().map(TaskRunner::cell).collect(joining("\t", "", "\n"))));
            log.output(shown.truncated() ? "…\n" : "");
        }
        String took = Wording.duration(result.elapsed());
        result.rowsWritten()
                .ifPresentOrElse(
                        rows -> log.line("wrote " + Wording.count(rows, "row") + " in " + took),
                        () -> log.line("done in " + took));
        log.statement(new StatementRun(
                line,
                text,
                result.rowsWritten().orElse(shown.values().size()),
                result.elapsed().toMillis(),
                findings));
    }

    private static String cell(@Nullable Object value) {
        return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : Objects.toString(value, "NULL");
    }

    private static String beginning(String statement) {
        String start = statement
                .codePoints()
                .limit(STATEMENT_SHOWN)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
        return start.replaceAll("\\s+", " ") + (start.length() < statement.length() ? " …" : "");
    }
}
