package dev.daybreak.scheduler.quality;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.daybreak.dqc.explain.Surroundings;
import dev.daybreak.dqc.judge.Cycle;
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

/** A project and its stored tables, as an explanation of one instance sees them. */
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
    public Optional<Place> placeOf(Source source, Cycle cycle) {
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
    public List<Input> inputsOf(Source source) {
        return inputs.computeIfAbsent(
                source,
                unknown -> source.task().stream()
                        .flatMap(task -> linksInto(task, source.table()).entrySet().stream())
                        .flatMap(links -> writersOf(links.getKey()).map(writer -> input(writer, links.getValue())))
                        .toList());
    }

    @Override
    public Map<String, String> driftIn(Source source) {
        Map<String, String> found = new LinkedHashMap<>();
        source.task().ifPresent(task -> {
            TableName table = bind(task, today()).realName(source.table());
            checks.between(List.of(task), explained.bizdate(), explained.bizdate()).stream()
                    .filter(RecordedCheck::published)
                    .map(RecordedCheck::result)
                    .filter(result -> result.table().equals(table) && result.isBroken() && result.isDrift())
                    .forEach(result ->
                            found.putIfAbsent(result.column(), result.finding().message()));
        });
        return found;
    }

    private Map<TableName, List<Link>> linksInto(String task, TableName table) {
        return TaskInputs.of(project, bind(task, today()), table).stream()
                .collect(groupingBy(link -> link.source().table(), TreeMap::new, Collectors.toList()));
    }

    private Stream<Source> writersOf(TableName table) {
        Set<String> writers = project.graph().writers(table);
        return writers.isEmpty()
                ? Stream.of(new Source(Optional.empty(), table))
                : writers.stream().map(task -> new Source(Optional.of(task), table));
    }

    /** Where the way of the values is not known, as through a shell script, a column is taken for its namesake's. */
    private Input input(Source from, List<Link> links) {
        ListMultimap<String, String> values = ArrayListMultimap.create();
        Set<String> filters = new TreeSet<>();
        for (Link link : links) {
            if (link.assumed()) {
                placeOf(from, today()).flatMap(place -> workspace.schemas().find(place.table())).stream()
                        .flatMap(schema -> schema.allColumns().stream())
                        .forEach(column -> values.put(column.name(), column.name()));
            } else if (link.use() == Influence.Use.FILTER) {
                filters.add(link.source().column());
            } else if (!link.source().isRows()) {
                values.put(link.target().column(), link.source().column());
            }
        }
        return new Input(from, values, filters);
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
