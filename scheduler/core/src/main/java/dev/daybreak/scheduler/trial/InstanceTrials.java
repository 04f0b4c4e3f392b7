package dev.daybreak.scheduler.trial;

import static dev.daybreak.scheduler.alert.AlertKind.BLOCKED;
import static dev.daybreak.scheduler.alert.AlertKind.FAILED;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Sets;
import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.project.BoundTask;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.columns.TaskReads;
import dev.daybreak.project.order.PlannedInstance;
import dev.daybreak.project.schema.KnownTables;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.task.TaskTables.Role;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.instance.InstanceRecord;
import dev.daybreak.scheduler.instance.Refusal;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.scheduler.trial.Course.Run;
import dev.daybreak.scheduler.trial.TrialReport.State;
import dev.daybreak.scheduler.trial.TrialReport.Tried;
import dev.daybreak.sql.lineage.Lineage;
import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.syntax.Transfer;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Tries the instances of a trial one after another, on real data. An instance runs only if it was chosen or edited, if
 * one of its inputs differs, or if it has yet to publish. Where its published rows cannot serve as the "before", as
 * when they are not up to date, its old script runs too.
 */
final class InstanceTrials {
    private final Course.Setting setting;
    private final Project project;
    private final KnownTables known;
    private final Edits edits;
    private final StateQueries queries;
    private final Course without;
    private final Course with;
    private final Findings findings;
    private final Reach reach;

    /** One instance, and why it is looked at. */
    private record Subject(
            PlannedInstance planned, BoundTask bound, boolean edited, Optional<TableName> differingInput) {
        InstanceKey key() {
            return planned.key();
        }

        boolean isReached() {
            return edited || differingInput.isPresent();
        }

        String cause() {
            return edited
                    ? "edited"
                    : differingInput.map(table -> table + " differs").orElse("");
        }
    }

    InstanceTrials(
            Course.Setting setting,
            Project project,
            KnownTables known,
            Edits edits,
            StateQueries queries,
            Course without,
            Course with,
            Findings findings) {
        this.setting = setting;
        this.project = project;
        this.known = known;
        this.edits = edits;
        this.queries = queries;
        this.without = without;
        this.with = with;
        this.findings = findings;
        this.reach = findings.reach();
    }

    Tried tryOut(PlannedInstance planned, boolean chosen) {
        InstanceKey key = planned.key();
        Optional<String> obstacle = reach.obstacleOf(planned);
        if (obstacle.isPresent()) {
            reach.noteStopped(planned, obstacle.get());
            return new Tried(key, State.NOT_RUN, obstacle.get());
        }
        try {
            BoundTask bound = project.bind(
                    project.task(key.task()), key, setting.request().params());
            TaskReads reads = TaskReads.of(project, bound, bound.schemas(known));
            return tryOut(new Subject(planned, bound, edits.isEdited(key), reach.differingInput(key, reads)), chosen);
        } catch (Refusal.Thrown refused) {
            return stop(
                    planned,
                    chosen ? State.FAILED : State.NOT_RUN,
                    refused.refusal().inOneLine(setting.request().commandLine()));
        } catch (RuntimeException | StackOverflowError e) {
            setting.supervision().throwIfEnding(e);
            return stop(planned, State.FAILED, DaybreakException.describe(e));
        }
    }

    private Tried tryOut(Subject subject, boolean chosen) {
        Task task = subject.bound().task();
        if (subject.isReached()) {
            Sets.difference(subject.bound().tables(Role.OUTPUT), subject.bound().tables(Role.WRITTEN))
                    .forEach(marker -> reach.noteChanged(marker, task.isGate()));
        }
        if (task.kind() != Task.Kind.SQL) {
            return chosen || subject.isReached() ? notRun(subject, whyNotRun(task)) : unaffected(subject);
        }
        List<Statement> script = Parser.parse(subject.bound().source()).statements();
        boolean onlyWaits = script.isEmpty() && task.options().checks().isEmpty();
        // An instance that has not published must run in any case, or its readers would have no input.
        boolean missing =
                queries.records().find(subject.key()).map(InstanceRecord::owes).orElse(true);
        return chosen || missing || (subject.isReached() && !onlyWaits)
                ? tryScript(subject, script, missing)
                : unaffected(subject);
    }

    private static Tried unaffected(Subject subject) {
        return new Tried(subject.key(), State.UNAFFECTED, "");
    }

    private Tried tryScript(Subject subject, List<Statement> script, boolean missing) {
        Loads loads = missing ? Loads.none(project.config().names()) : loadsOf(subject, script);
        if (loads.repeatsAQuery() || (!loads.repeated().isEmpty() && !subject.isReached())) {
            return notRun(
                    subject,
                    "the rows of its LOAD are no longer there as they were loaded, and a trial does not load them again");
        }
        boolean asksADatabase = loads.without(script).stream().anyMatch(Transfer.LoadQuery.class::isInstance);
        return run(subject, loads, asksADatabase);
    }

    static String whyNotRun(Task process) {
        return "a trial runs no " + (process.kind() == Task.Kind.SHELL ? "shell" : "Python") + " task";
    }

    private Tried run(Subject subject, Loads loads, boolean asksADatabase) {
        InstanceKey key = subject.key();
        Run run = with.run(project, key, loads, subject.edited());
        boolean publishedServes = edits.isUpToDate(key)
                && loads.repeated().isEmpty()
                && run.changes().exports().isEmpty()
                && !reach.readsRecomputed(subject.planned())
                && !new BeforeAndAfter(project, without, Optional.empty(), with, run).lacksPublishedRows();
        Optional<Run> old = Optional.empty();
        String remark = "";
        if (!publishedServes) {
            old = asksADatabase && subject.isReached() ? Optional.empty() : runOld(subject, loads, run);
            remark = remarkOn(key, old.isPresent());
        }
        findings.compare(subject.bound(), new BeforeAndAfter(project, without, old, with, run), remark);
        old.ifPresent(earlier -> {
            without.add(earlier);
            reach.noteRecomputed(earlier.changes());
        });
        if (run.report().holds()) {
            return stop(subject.planned(), State.BLOCKED, run.report().reason());
        }
        with.add(run);
        return new Tried(key, State.SUCCEEDED, reasonOf(subject, loads, run));
    }

    /**
     * Runs the old script. It may fail, which is often why there is an edit; the result is then empty, and the
     * published rows have to serve.
     */
    private Optional<Run> runOld(Subject subject, Loads loads, Run run) {
        if (!subject.isReached()) {
            return Optional.of(without.adopt(project, run));
        }
        try {
            return (subject.edited() ? edits.before(subject.key()) : Optional.of(project))
                    .map(old -> without.run(old, subject.key(), loads, subject.edited()));
        } catch (RuntimeException e) {
            setting.supervision().throwIfEnding(e);
            return Optional.empty();
        }
    }

    private String remarkOn(InstanceKey key, boolean oldScriptRan) {
        if (oldScriptRan) {
            return "against the old script, run again";
        }
        return queries.records().find(key).filter(InstanceRecord::published).isPresent()
                ? "against the published rows, which are not up to date; the old script could not be run, so not every difference need come from the edit"
                : "it has not published this date";
    }

    private Loads loadsOf(Subject subject, List<Statement> script) {
        if (script.stream().noneMatch(Loads::isLoad)) {
            return Loads.none(project.config().names());
        }
        Predicate<Statement> ranBefore = edits.ranBefore(subject.key());
        return Loads.of(
                script,
                project.config().names(),
                statement -> ranBefore.test(statement)
                        && Lineage.of(List.of(statement), project.config().names()).uses().stream()
                                .noneMatch(use -> edits.isRedeclared(use.table())),
                table -> showsOwnRows(subject, table));
    }

    /** Whether the table still has the rows that the instance wrote, going by the dates in its files' names. */
    private boolean showsOwnRows(Subject subject, TableName table) {
        PartitionFilter written = subject.planned().footprint().writes().getOrDefault(table, PartitionFilter.ALL);
        List<StoredFile> files = with.branch().table(table).stream()
                .flatMap(stored -> stored.files(written))
                .toList();
        return !files.isEmpty()
                && subject.bound().task().occurrences(subject.key().bizdate()).size() == 1
                && files.stream()
                        .allMatch(file ->
                                file.bizdate().equals(Optional.of(subject.key().bizdate())));
    }

    private String reasonOf(Subject subject, Loads loads, Run run) {
        int exports = run.changes().exports().size();
        return Stream.of(
                        List.of(subject.cause(), run.report().reason()),
                        loads.kept().stream()
                                .map(table -> "the LOAD of " + table + " is not repeated, so its rows stay")
                                .toList(),
                        (subject.edited() ? edits.abandonedBy(subject.key()) : Set.<TableName>of())
                                .stream()
                                        .map(table -> "it no longer writes " + table + readersOf(project, table))
                                        .toList(),
                        run.own().remarks(),
                        run.loans(),
                        List.of(exports == 0 ? "" : Wording.count(exports, "UNLOAD") + " not delivered"))
                .flatMap(List::stream)
                .filter(part -> !part.isEmpty())
                .collect(joining("; "));
    }

    /** Ends a sentence about a table, if it has readers and no task is left to write it. */
    static String readersOf(Project project, TableName table) {
        List<String> readers = List.copyOf(project.graph().readers(table));
        return readers.isEmpty() || !project.graph().writers(table).isEmpty()
                ? ""
                : ", which is read by " + Wording.list(readers, 5);
    }

    /** Reports an instance as not run. Its readers go on with what it has published, unless the edit reaches it. */
    private Tried notRun(Subject subject, String why) {
        return subject.isReached()
                ? stop(subject.planned(), State.NOT_RUN, subject.cause() + ", but " + why)
                : new Tried(subject.key(), State.NOT_RUN, why);
    }

    private Tried stop(PlannedInstance planned, State state, String reason) {
        reach.noteStopped(
                planned,
                planned.key()
                        + switch (state) {
                            case FAILED -> " has failed";
                            case BLOCKED -> " is blocked";
                            default -> " was not run";
                        });
        return new Tried(planned.key(), state, reason);
    }
}
