package dev.daybreak.scheduler.trial;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.ImmutableBiMap;
import com.google.common.collect.Lists;
import dev.daybreak.engine.Engines;
import dev.daybreak.engine.warehouse.TrialFolder;
import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.engine.workspace.StoredSchemas;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.columns.TableKeys;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.project.config.Redaction;
import dev.daybreak.project.order.PlannedInstance;
import dev.daybreak.project.schema.KnownTables;
import dev.daybreak.project.survey.Survey;
import dev.daybreak.scheduler.attempt.Workspaces;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.scheduler.queue.IdentitySteps;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.trial.TrialReport.Compared;
import dev.daybreak.scheduler.trial.TrialReport.State;
import dev.daybreak.scheduler.trial.TrialReport.Tried;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Suggestions;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * One run of {@code daybreak try}: it runs edited tasks on a branch of the warehouse, and reports what they would
 * change. It sees the state and the warehouse as of one moment, through a transaction that the database keeps
 * read-only. So it is safe beside a server, and unaffected by what the server publishes meanwhile.
 */
public final class Trial {
    private final TrialRequest request;
    private final Warehouse warehouse;
    private final Engines engines;
    private final StateQueries state;
    private final Supervision supervision;
    private final TrialListener listener;
    private final Redaction redaction;

    /** @param live the configuration of the project whose data is read */
    public Trial(
            TrialRequest request,
            ProjectConfig live,
            Warehouse warehouse,
            Engines engines,
            StateQueries state,
            TrialListener listener) {
        this.request = request;
        this.warehouse = warehouse;
        this.engines = engines;
        this.state = state;
        this.listener = listener;
        this.supervision = new Supervision(live);
        this.redaction =
                new Redaction(Stream.of(live, request.edited().project().config())
                        .flatMap(config -> Redaction.of(config).secrets().stream())
                        .toList());
    }

    /** Runs the trial. Throws a {@code RefusedException} if the disk has no room for it. */
    public TrialReport run() {
        return supervision.run(() -> state.inOneLongSnapshot(this::run), listener);
    }

    /** Stops the trial. Any thread may call it. */
    public void cancel() {
        supervision.cancel();
    }

    private TrialReport run(StateQueries queries, long lastCommit) {
        Map<String, String> formerNames =
                IdentitySteps.formerNames(queries, request.edited().project());
        Project project = request.edited().project().renaming(formerNames);
        try (TrialFolder folder = TrialFolder.create(warehouse, lastCommit, request.emptySources());
                StoredSchemas stored = new StoredSchemas(folder.branch())) {
            KnownTables known = request.edited().tablesOver(stored.stored());
            checkKeys(known);
            var edits = new Edits(request, project, queries, redeclared(known, stored));
            TrialPlan plan = TrialPlan.of(request, project, formerNames, edits, queries);
            List<Tried> notRun = Stream.concat(
                            plan.leftOut().stream(),
                            removedTasks(project, plan.dates().upperEndpoint()).stream())
                    .toList();
            if (plan.keys().isEmpty()) {
                return report(folder, notRun, List.of(), formerNames);
            }
            Request asRun =
                    Request.backfill(plan.dates().lowerEndpoint(), plan.dates().upperEndpoint());
            var setting = new Course.Setting(
                    request,
                    asRun.narrowedTo(List.of(), request.params()),
                    new Workspaces(folder.branch(), engines),
                    supervision,
                    queries.clock().instant());
            if (request.survey().isPresent()) {
                Survey survey = request.survey().get();
                var trials = new EmptyTrials(setting, project, survey, stored, folder.branch());
                List<String> order = Lists.transform(survey.order(), name -> formerNames.getOrDefault(name, name));
                List<Tried> tried = tryAll(plan.inOrder(project, order), key -> key, trials::tryOut);
                folder.keep(trials.changes());
                return report(folder, tried, List.of(), formerNames);
            }
            try (Workspace published =
                    Workspace.begin(folder.branch(), setting.workspaces().optionsOf(project))) {
                var findings = new Findings(request, project, published.comparisons());
                var trials = new InstanceTrials(
                        setting,
                        project,
                        known,
                        edits,
                        queries,
                        new Course(setting, folder.branch(), queries, lastCommit),
                        new Course(setting, folder.branch(), queries, lastCommit),
                        findings);
                List<Tried> tried = supervision.watching(
                        published,
                        Optional.empty(),
                        () -> tryAll(
                                plan.instances(project, request.params()),
                                PlannedInstance::key,
                                planned -> trials.tryOut(planned, plan.chosen().contains(planned.key()))));
                folder.keep(findings.changes());
                return report(
                        folder,
                        Stream.concat(tried.stream(), notRun.stream()).toList(),
                        findings.tables(),
                        formerNames);
            }
        }
    }

    /**
     * Reports the tasks that the edit removes. Their tables keep their rows, so nothing differs yet, but no new date
     * will be written.
     */
    private List<Tried> removedTasks(Project project, LocalDate bizdate) {
        return request.live().filter(unused -> request.tasks().isEmpty()).stream()
                .flatMap(live -> live.tasks().stream())
                .filter(task -> project.find(task.name()).isEmpty())
                .map(task -> new Tried(
                        InstanceKey.daily(task.name(), bizdate),
                        State.NOT_RUN,
                        task.tables().outputs().stream()
                                .map(table ->
                                        "; it no longer writes " + table + InstanceTrials.readersOf(project, table))
                                .collect(joining("", "removed", ""))))
                .toList();
    }

    private <T> List<Tried> tryAll(List<T> instances, Function<T, InstanceKey> key, Function<T, Tried> trial) {
        List<Tried> tried = new ArrayList<>();
        for (T instance : instances) {
            listener.started(key.apply(instance), tried.size() + 1, instances.size());
            tried.add(trial.apply(instance));
        }
        return tried;
    }

    /** A report may end up in a pull request, so no password must get into it through an error's text. */
    private TrialReport report(
            TrialFolder folder, List<Tried> tried, List<Compared> tables, Map<String, String> formerNames) {
        Map<String, String> present = ImmutableBiMap.copyOf(formerNames).inverse();
        UnaryOperator<InstanceKey> renamed =
                key -> new InstanceKey(present.getOrDefault(key.task(), key.task()), key.bizdate(), key.slot());
        return new TrialReport(
                folder.id(),
                tried.stream()
                        .map(task -> new Tried(renamed.apply(task.key()), task.state(), redaction.apply(task.reason())))
                        .toList(),
                tables.stream()
                        .map(table -> new Compared(
                                renamed.apply(table.writer()), table.table(), table.diff(), table.remark()))
                        .toList());
    }

    private void checkKeys(KnownTables known) {
        request.keys().forEach((table, key) -> {
            Optional<TableSchema> schema = known.schemas().find(table);
            if (schema.isEmpty() && !known.isCreated(table)) {
                List<String> names = known.schemas().names().stream()
                        .map(TableName::toString)
                        .toList();
                throw new DaybreakException(
                        ErrorCode.UNKNOWN_TABLE,
                        "--key names no table: " + table + Suggestions.didYouMean(table.toString(), names));
            }
            schema.ifPresent(found -> TableKeys.checked(key, found));
        });
    }

    /**
     * Returns the tables whose declared columns differ from the stored ones, or whose declarations would be refused.
     */
    private static Set<TableName> redeclared(KnownTables known, StoredSchemas stored) {
        Function<Optional<TableSchema>, List<Column>> outline =
                table -> Column.bare(table.map(TableSchema::allColumns).orElse(List.of()));
        Stream<TableName> altered = known.declarers().created().stream()
                .filter(table -> stored.find(table).isPresent()
                        && known.schemas().find(table).isPresent())
                .filter(table -> !outline.apply(stored.find(table))
                        .equals(outline.apply(known.schemas().find(table))));
        Stream<TableName> refused = known.drifts().stream()
                .filter(drift -> drift.problem().isError())
                .map(KnownTables.Drift::table);
        return Stream.concat(altered, refused).collect(toSet());
    }
}
