package dev.daybreak.scheduler.trial;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.daybreak.dqc.measure.QualityReport;
import dev.daybreak.engine.warehouse.Branch;
import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.engine.warehouse.StoredTable;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.engine.workspace.WorkspaceOptions;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.attempt.Workspaces;
import dev.daybreak.scheduler.instance.Derivation;
import dev.daybreak.scheduler.instance.InstanceRecord;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.TableWrite;
import dev.daybreak.scheduler.instance.Writer;
import dev.daybreak.scheduler.quality.QualityGate;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.scheduler.query.Supposed;
import dev.daybreak.scheduler.query.WriteQueries;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.vantage.DateVantage;
import dev.daybreak.scheduler.vantage.OwnWrites;
import dev.daybreak.scheduler.vantage.Standpoint;
import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A simulated series of runs in a trial: a branch of the warehouse that holds their output, and the records that they
 * would have left in the state. Each run sees the earlier ones as if they were published, though nothing is. A trial
 * has two courses, one with the edit and one without, and reports how they differ.
 */
final class Course {
    /** What all runs of a trial share. */
    record Setting(TrialRequest request, Request asRun, Workspaces workspaces, Supervision supervision, Instant now) {}

    /**
     * A script that has run to its end, and is not yet part of the course.
     *
     * @param own what publishing it would record
     * @param loans remarks on the functions that it was lent
     */
    record Run(
            InstanceKey key,
            ChangeSet changes,
            QualityReport report,
            Derivation derivation,
            Branch.Draft draft,
            OwnWrites own,
            List<String> loans) {}

    private final Setting setting;
    private final Branch branch;
    private final Supposed supposed = Supposed.empty();
    private final ListMultimap<String, QualityReport> reports = ArrayListMultimap.create();
    private final StateQueries queries;
    private long commit;

    Course(Setting setting, Branch branch, StateQueries stored, long lastCommit) {
        this.setting = setting;
        this.branch = branch;
        this.queries = stored.supposing(supposed);
        this.commit = lastCommit;
    }

    Branch branch() {
        return branch;
    }

    Standpoint standpoint(Project project, InstanceKey key) {
        return standpoint(project, key, setting.asRun());
    }

    /**
     * Runs an instance as an attempt would, with its checks.
     *
     * @param edited whether its snapshots are loaded again too, as by {@code --reload}
     * @throws dev.daybreak.scheduler.instance.Refusal.Thrown if an attempt would be refused
     */
    Run run(Project project, InstanceKey key, Loads loads, boolean edited) {
        Standpoint self =
                standpoint(project, key, edited ? setting.asRun().with(Request.Flag.RELOAD) : setting.asRun());
        DateVantage vantage = DateVantage.ofTrial(self, setting.now());
        vantage.checkParents();
        List<Statement> script =
                loads.without(Parser.parse(self.bound().source()).statements());
        WorkspaceOptions options = setting.workspaces()
                .optionsOf(project, key, vantage, vantage.clock(), line -> {})
                .readingFrom(setting.request().sources());
        try (Workspace workspace = Workspace.begin(branch, options)) {
            return setting.supervision()
                    .watching(workspace, self.bound().task().options().timeout(), () -> {
                        List<Statement> statements =
                                vantage.beginWithoutExports(workspace.revisions(), script, loads.kept());
                        List<String> loans = LentFunctions.setUp(
                                workspace, project, key, setting.request().params());
                        for (Statement statement : statements) {
                            vantage.enter(statement);
                            workspace.execute(statement);
                        }
                        vantage.end();
                        QualityReport report = QualityGate.ofTrial(queries.checks(), reports)
                                .inspect(project, key, setting.request().params(), workspace);
                        return examined(project, key, workspace.finish(), report, vantage.derivation(), loans);
                    });
        }
    }

    /** Takes over a run from the other course, for a script that gives the same result in both. */
    Run adopt(Project project, Run other) {
        return examined(project, other.key(), other.changes(), other.report(), other.derivation(), other.loans());
    }

    /**
     * Goes on as if the run had been published. As in a real publish, the partitions that a later instance has written
     * stay as they are.
     */
    void add(Run run) {
        Map<TableName, PartitionFilter> spared = run.own().spared();
        (spared.isEmpty() ? run.draft() : branch.prepare(run.changes().sparing(spared))).apply();
        commit++;
        Stream<TableWrite> passedOver = queries.instances().find(run.key()).stream()
                .flatMap(instance -> queries.writes().of(instance.id()).stream())
                .filter(write ->
                        run.derivation().passedOver().contains(write.table().toString()));
        supposed.add(
                new InstanceRecord(
                        run.key(),
                        InstanceState.SUCCEEDED,
                        true,
                        false,
                        false,
                        run.derivation().clock(),
                        run.derivation().ahead()),
                Stream.concat(passedOver, run.own().writes().stream().map(write -> write.committedAs(commit)))
                        .toList());
        reports.put(run.key().task(), run.report());
    }

    /** A table as a run has left it, whether or not a later instance holds it. Empty if the run dropped it. */
    Optional<StoredTable> leftBy(Run run, TableName table) {
        return run.draft().version(table).next().flatMap(location -> branch.version(table, location));
    }

    private Run examined(
            Project project,
            InstanceKey key,
            ChangeSet changes,
            QualityReport report,
            Derivation derivation,
            List<String> loans) {
        Branch.Draft draft = branch.prepare(changes);
        var own = new OwnWrites(queries, new Writer(0, key, WriteQueries.NO_REQUEST, false, project), derivation);
        own.examine(changes, draft);
        return new Run(key, changes, report, derivation, draft, own, loans);
    }

    private Standpoint standpoint(Project project, InstanceKey key, Request request) {
        return Standpoint.of(project, key, Optional.of(request), WriteQueries.NO_REQUEST, queries, branch);
    }
}
