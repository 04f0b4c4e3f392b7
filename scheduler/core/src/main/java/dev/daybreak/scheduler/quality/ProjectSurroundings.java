package dev.daybreak.scheduler.quality;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.daybreak.dqc.explain.Surroundings;
import dev.daybreak.dqc.judge.Cycle;
import dev.daybreak.dqc.scan.CheckedRows;
import dev.daybreak.dqc.scan.DatedPartitions;
import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.engine.workspace.Slice;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.project.BoundTask;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.calendar.Occurrence;
import dev.daybreak.project.columns.TaskInputs;
import dev.daybreak.project.task.Task;
import dev.daybreak.sql.flow.Influence;
import dev.daybreak.sql.flow.Link;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Answers the questions that come up while a broken rule is traced to its origin: which tables and columns feed a
 * table, where each date's rows are stored, and which of those inputs have drifted.
 */
final class ProjectSurroundings implements Surroundings {
    private final Project project;
    private final InstanceKey explained;
    private final Map<String, String> overrides;
    private final Workspace workspace;
    private final CheckQueries checks;
    private final Map<TableName, List<StoredFile>> files = new HashMap<>();
    private final Map<Source, List<Input>> inputs = new HashMap<>();

    ProjectSurroundings(
            Project project,
            InstanceKey explained,
            Map<String, String> overrides,
            Workspace workspace,
            CheckQueries checks) {
        this.project = project;
        this.explained = explained;
        this.overrides = overrides;
        this.workspace = workspace;
        this.checks = checks;
    }

    @Override
    public Optional<Place> placeOf(Source source, Cycle explainedRun) {
        Cycle cycle = dateOf(source, explainedRun);
        Optional<BoundTask> writer = source.task().map(task -> bind(task, cycle));
        TableName table = writer.map(bound -> bound.realName(source.table())).orElse(source.table());
        Optional<TableSchema> schema = workspace.schemas().find(table);
        if (schema.isEmpty()) {
            return Optional.empty();
        }
        // A daily task reads all that an hourly one wrote on its date.
        PartitionFilter own = writer.filter(bound -> isOneRun(bound.task(), cycle))
                .map(bound -> bound.footprint().writes().getOrDefault(table, PartitionFilter.ALL))
                .orElse(PartitionFilter.ALL);
        List<StoredFile> stored = files.computeIfAbsent(table, this::storedFiles);
        List<Partition> partitions =
                stored.stream().map(StoredFile::partition).distinct().toList();
        // An undated table holds one run's rows only: those of the run that wrote it last.
        boolean isOfThatDate = !table.equals(source.table())
                || stored.stream()
                        .anyMatch(file ->
                                own.matches(file.partition()) && file.bizdate().equals(Optional.of(cycle.bizdate())));
        return DatedPartitions.find(schema.get(), partitions, own, cycle.bizdate())
                .map(key -> key.byBizdate(partitions)
                        .getOrDefault(cycle.bizdate(), PartitionFilter.NONE)
                        .and(own))
                .or(() -> Optional.of(own).filter(unused -> isOfThatDate))
                .map(filter -> new Place(table, new Slice.Stored(filter)));
    }

    @Override
    public List<Place> placesWithRows(Source source, List<Cycle> cycles) {
        return cycles.stream()
                .flatMap(cycle -> placeOf(source, cycle).stream())
                .filter(place -> new CheckedRows(workspace, place.table(), place.slice()).count() > 0)
                .toList();
    }

    @Override
    public List<Input> inputsOf(Source source) {
        return inputs.computeIfAbsent(
                source,
                unknown -> source.task().map(task -> findInputs(task, source)).orElse(List.of()));
    }

    @Override
    public Map<String, String> driftIn(Source source) {
        Map<String, String> found = new LinkedHashMap<>();
        source.task().ifPresent(task -> {
            Cycle cycle = dateOf(source, today());
            TableName table = bind(task, cycle).realName(source.table());
            checks.between(List.of(task), cycle.bizdate(), cycle.bizdate()).stream()
                    .filter(RecordedCheck::published)
                    .map(RecordedCheck::result)
                    .filter(result -> result.table().equals(table) && result.isBroken() && result.isDrift())
                    .forEach(result ->
                            found.putIfAbsent(result.column(), result.finding().message()));
        });
        return found;
    }

    private List<Input> findInputs(String task, Source source) {
        Cycle cycle = dateOf(source, today());
        BoundTask reader = bind(task, cycle);
        Set<TableName> optional = TaskInputs.onlyLeftJoined(project, reader);
        List<Input> found = new ArrayList<>();
        TaskInputs.of(project, reader, source.table(), writer -> bind(writer, cycle)).stream()
                .collect(groupingBy(link -> link.source().table(), TreeMap::new, Collectors.toList()))
                .forEach((table, links) -> {
                    long daysAhead = source.daysAhead() + daysAhead(reader, table, cycle.bizdate());
                    Set<String> writers = project.graph().writers(table);
                    (writers.isEmpty()
                                    ? Stream.of(Optional.<String>empty())
                                    : writers.stream().map(Optional::of))
                            .forEach(writer -> found.add(
                                    input(new Source(writer, table, daysAhead), links, optional.contains(table))));
                });
        return found;
    }

    /**
     * How many days after its bizdate lies the one date that a task reads of a table, such as -1 for the day before. It
     * is 0 if the task reads no single date.
     */
    private long daysAhead(BoundTask reader, TableName table, LocalDate bizdate) {
        PartitionFilter read = reader.footprint().reads().getOrDefault(table, PartitionFilter.ALL);
        return workspace
                .schemas()
                .find(table)
                .flatMap(schema -> DatedPartitions.find(schema, List.of(), read, bizdate))
                .map(DatedPartitions::daysAhead)
                .orElse(0L);
    }

    private static Cycle dateOf(Source source, Cycle explainedRun) {
        return explainedRun.on(explainedRun.bizdate().plusDays(source.daysAhead()));
    }

    /**
     * Says which columns of an input feed which of the output. Where that is unknown, as through a shell script, each
     * column is assumed to come from the one of the same name.
     */
    private Input input(Source from, List<Link> links, boolean optional) {
        ListMultimap<String, String> values = ArrayListMultimap.create();
        Set<String> filters = new TreeSet<>();
        for (Link link : links) {
            if (link.assumed()) {
                placeOf(from, today()).flatMap(place -> workspace.schemas().find(place.table())).stream()
                        .flatMap(schema -> schema.allColumns().stream())
                        .forEach(column -> values.put(column.name(), column.name()));
            } else if (link.use() == Influence.Use.FILTER) {
                Optional.of(link.source()).filter(end -> !end.isRows()).ifPresent(end -> filters.add(end.column()));
            } else if (!link.source().isRows()) {
                values.put(link.target().column(), link.source().column());
            }
        }
        return new Input(from, values, filters, optional);
    }

    private List<StoredFile> storedFiles(TableName table) {
        try {
            return workspace.files(table, new Slice.Stored(PartitionFilter.ALL));
        } catch (DaybreakException external) {
            return List.of();
        }
    }

    private BoundTask bind(String name, Cycle cycle) {
        Task task = project.task(name);
        List<InstanceKey> runs = runsOf(task, cycle);
        var exact = new InstanceKey(name, cycle.bizdate(), cycle.slot());
        return project.bind(task, runs.isEmpty() || runs.contains(exact) ? exact : runs.get(0), overrides);
    }

    private boolean isOneRun(Task task, Cycle cycle) {
        return runsOf(task, cycle).size() <= 1
                || (runsOf(project.task(explained.task()), cycle).size() > 1
                        && runsOf(task, cycle).contains(new InstanceKey(task.name(), cycle.bizdate(), cycle.slot())));
    }

    private static List<InstanceKey> runsOf(Task task, Cycle cycle) {
        return task.occurrences(cycle.bizdate()).stream().map(Occurrence::key).toList();
    }

    private Cycle today() {
        return new Cycle(explained.bizdate(), explained.slot());
    }
}
