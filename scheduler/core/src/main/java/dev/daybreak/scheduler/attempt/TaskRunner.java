package dev.daybreak.scheduler.attempt;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Comparators;
import dev.daybreak.dqc.measure.QualityReport;
import dev.daybreak.engine.Background;
import dev.daybreak.engine.Rows;
import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.engine.workspace.StatementResult;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.engine.workspace.WorkspaceOptions;
import dev.daybreak.project.BoundTask;
import dev.daybreak.project.calendar.Schedule;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.instance.Differences;
import dev.daybreak.scheduler.instance.Outcome;
import dev.daybreak.scheduler.instance.Refusal;
import dev.daybreak.scheduler.instance.StatementRun;
import dev.daybreak.scheduler.quality.Explanations;
import dev.daybreak.scheduler.quality.QualityGate;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.scheduler.state.StateDatabase;
import dev.daybreak.scheduler.vantage.DateVantage;
import dev.daybreak.scheduler.vantage.Standpoint;
import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.syntax.Branching;
import dev.daybreak.sql.syntax.SourceText;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.table.Column;
import java.time.Duration;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a task's script, and then the checks on its output. It changes no state and publishes nothing, but returns an
 * {@link Outcome} for the caller to commit. Any exception that it throws fails the attempt.
 */
public final class TaskRunner {
    static final int ROWS_LOGGED = 20;
    private static final int STATEMENT_SHOWN = 200;

    private static final DateTimeFormatter CLOCK = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss.SSS", Locale.ROOT);

    /** Decides which of a change set's UNLOADs are to go out, and keeps the record of that. */
    public interface Courier {
        /**
         * Hands each UNLOAD that is due to {@code send}, as a change set of its own. Returns the reasons for those that
         * it left out.
         */
        List<String> deliver(ChangeSet published, Consumer<ChangeSet> send);
    }

    private final Workspaces workspaces;
    private final QualityGate gate;

    private final StateQueries queries;

    public TaskRunner(Workspaces workspaces, StateDatabase state) {
        this.workspaces = workspaces;
        this.gate = QualityGate.of(state);
        this.queries = StateQueries.of(state, workspaces.warehouse().clock());
    }

    /** May be called again for the same instance, after an attempt was lost. */
    public Outcome run(Attempt attempt) throws InterruptedException {
        Standpoint self = Standpoint.of(
                attempt.project(),
                attempt.key(),
                attempt.options().request(),
                attempt.lease().work().requestId(),
                queries,
                workspaces.warehouse());
        try {
            return run(attempt, self.bound(), new DateVantage(self, attempt.lease(), attempt.log()::line));
        } catch (Refusal.Thrown refused) {
            return new Outcome.Refused(refused.refusal());
        }
    }

    @SuppressWarnings("try") // Closing the background work is what waits for it.
    private Outcome run(Attempt attempt, BoundTask task, DateVantage vantage) throws InterruptedException {
        vantage.checkParents();
        if (attempt.task().schedule() instanceof Schedule.Workdays workdays) {
            workdays.holidays().notCovering(attempt.key().bizdate()).ifPresent(attempt.log()::line);
        }
        List<Statement> script = List.of();
        if (attempt.task().kind() == Task.Kind.SQL) {
            SourceText source = task.source();
            attempt.log().script(source.text());
            script = Parser.parse(source).statements();
        } else {
            Optional<Outcome.Failed> failure = ProcessRunner.run(attempt, task);
            if (failure.isPresent()) {
                return failure.get();
            }
        }
        boolean isComparable = attempt.task().kind() == Task.Kind.SQL && vantage.hasPublishedBefore();
        if (script.isEmpty() && task.checks().isEmpty()) {
            return Outcome.Completed.withoutTables(
                    vantage.derivation().with(Map.of(), isComparable ? Differences.NONE : Differences.UNKNOWN));
        }
        attempt.log()
                .line("clock: "
                        + CLOCK.format(vantage.clock()
                                .atZone(attempt.project().config().timezone())));
        attempt.log().line("engine: " + attempt.task().options().engine());
        try (Workspace workspace = workspaces.forAttempt(attempt, vantage)) {
            attempt.cancelBy(workspace::cancel);
            List<Statement> statements = vantage.begin(workspace.revisions(), script);
            if (vantage.hasNothingToDo()) {
                return new Outcome.PassedOver(String.join("; ", vantage.remarks()));
            }
            vantage.remarks().forEach(attempt.log()::line);
            for (Statement statement : statements) {
                attempt.cancelBy(workspace::cancel);
                vantage.enter(statement);
                execute(workspace, statement, attempt);
            }
            vantage.end();
            attempt.cancelBy(workspace::cancel);
            QualityReport report;
            ChangeSet changes;
            try (Background<?> unused = workspace.writeMetadataAhead()) {
                report = check(attempt, workspace);
                changes = workspace.finish();
            }
            Differences differences = isComparable
                    ? new Recomparison(workspace.comparisons(), changes, queries).ofRerun(vantage.standpoint())
                    : Differences.UNKNOWN;
            return new Outcome.Completed(
                    Optional.of(changes),
                    explained(attempt, report, changes),
                    vantage.derivation().with(workspace.columnsRead(), differences));
        }
    }

    /** Delivers the UNLOADs of what the instance has published. */
    public Outcome export(Attempt attempt, ChangeSet published, Courier courier) {
        attempt.log().line("delivering " + Wording.count(published.exports().size(), "UNLOAD"));
        try (Workspace workspace = workspaces.withoutScripts(attempt.project().config())) {
            attempt.cancelBy(workspace::cancel);
            courier.deliver(published, workspace::deliver).forEach(attempt.log()::line);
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

    /**
     * Adds explanations to the broken rules. The search gets at most half of the time that the task has left, so that
     * it cannot make the attempt time out.
     */
    private QualityReport explained(Attempt attempt, QualityReport report, ChangeSet changes) {
        if (!Explanations.areWanted(report)) {
            return report;
        }
        Duration used = Duration.between(
                attempt.lease().startedAt(), workspaces.warehouse().clock().instant());
        Duration limit = attempt.task()
                .options()
                .timeout()
                .map(timeout -> Comparators.min(
                        Explanations.TIME_LIMIT, timeout.minus(used).dividedBy(2)))
                .orElse(Explanations.TIME_LIMIT);
        WorkspaceOptions options = workspaces
                .optionsOf(attempt.project())
                .runningApart(attempt.lease().alone());
        try (Workspace aside = Workspace.over(workspaces.warehouse(), options, changes)) {
            attempt.cancelBy(aside::cancel);
            QualityReport explained = new Explanations(
                            queries.checks(),
                            attempt.project(),
                            attempt.options().params())
                    .add(report, attempt.key(), aside, limit);
            explained
                    .problems()
                    .forEach(result -> result.explanation()
                            .sentences()
                            .forEach(sentence -> attempt.log().line("check " + result.rule() + ": " + sentence)));
            return explained;
        }
    }

    private static void execute(Workspace workspace, Statement statement, Attempt attempt) {
        if (statement instanceof Branching.EndIf) {
            workspace.execute(statement);
            return;
        }
        AttemptLog log = attempt.log();
        int line = statement.position().line();
        String text = beginning(log.withoutSecrets(statement.span().text()));
        log.line("line " + line + ": " + text);
        List<Problem> found = new ArrayList<>();
        StatementResult result =
                attempt.options().profiles() ? workspace.profile(statement, found::add) : workspace.execute(statement);
        if (!result.ran()) {
            log.line("not run, since its branch is not taken");
            return;
        }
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
