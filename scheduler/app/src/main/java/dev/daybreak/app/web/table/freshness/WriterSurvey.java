package dev.daybreak.app.web.table.freshness;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Streams;
import com.google.common.collect.Table;
import dev.daybreak.app.web.http.Backend;
import dev.daybreak.app.web.table.catalogue.Catalogue;
import dev.daybreak.app.web.table.catalogue.CatalogueEntry;
import dev.daybreak.app.web.table.freshness.WriterFacts.Write;
import dev.daybreak.engine.warehouse.LaterChanges;
import dev.daybreak.engine.warehouse.LaterChanges.Fate;
import dev.daybreak.engine.warehouse.LogEntry;
import dev.daybreak.engine.warehouse.Transaction;
import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.task.TaskTables.Role;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.scheduler.overview.Tally;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Gathers the facts about the writers of some tables. The number of queries does not depend on how many there are,
 * except that a table is opened if its writer's last run wrote several days.
 */
final class WriterSurvey {
    private final Catalogue catalogue;
    private final Project project;
    private final Set<String> paused;
    private final Map<String, Owed> owed = new HashMap<>();
    /** By the table's name in the scripts, and the task. */
    private final ListMultimap<Map.Entry<TableName, String>, Write> writes = ArrayListMultimap.create();

    private final Map<InstanceKey, InstanceView> instances;
    private final Table<String, LocalDate, Tally> days;
    private final ListMultimap<String, InstanceKey> inTrouble;

    WriterSurvey(Backend backend, Catalogue catalogue, Collection<CatalogueEntry> tables, Instant now) {
        this.catalogue = catalogue;
        this.project = catalogue.project();
        this.paused = backend.pausedTasks();
        List<Map.Entry<TableName, String>> pairs = new ArrayList<>();
        for (CatalogueEntry table : tables) {
            for (Task task : writersOf(table.name())) {
                owed.put(task.name(), new Owed(task.name(), task.schedule(), backend.zone(), now));
                pairs.add(Map.entry(table.latestName(), task.name()));
            }
        }
        Set<InstanceKey> keys = Stream.concat(
                        owed.values().stream().flatMap(task -> task.latest().stream()),
                        backend.writes().lastWriters(pairs).stream())
                .collect(toSet());
        readWrites(backend, keys);
        this.instances = Maps.uniqueIndex(backend.instances().findAll(keys), InstanceView::key);
        this.inTrouble = Multimaps.index(backend.overview().inTrouble(owed.keySet()), InstanceKey::task);
        this.days = backend.overview()
                .tallies(owed.keySet(), keys.stream().map(InstanceKey::bizdate).collect(toSet()));
    }

    List<WriterFacts> of(CatalogueEntry table) {
        return writersOf(table.name()).stream()
                .map(task -> facts(table.name(), task))
                .toList();
    }

    private WriterFacts facts(TableName table, Task task) {
        Owed schedule = requireNonNull(owed.get(task.name()));
        List<Write> written = writes.get(Map.entry(table, task.name()));
        Optional<Write> last = written.stream().max(comparing(Write::key));
        Optional<InstanceKey> key = schedule.latest().or(() -> last.map(Write::key));
        return new WriterFacts(
                schedule,
                key.map(instances::get),
                key.map(found -> days.get(found.task(), found.bizdate())).orElse(Tally.EMPTY),
                written.stream()
                        .filter(write -> key.equals(Optional.of(write.key())))
                        .findAny(),
                last,
                inTrouble.get(task.name()),
                paused.contains(task.name()),
                !task.tables().has(table, Role.WRITTEN));
    }

    /** A task that only creates the table, or clears it of old rows, owes it none. */
    private List<Task> writersOf(TableName table) {
        return project.graph().writers(table).stream()
                .map(project::task)
                .filter(task ->
                        task.tables().has(table, Role.FILLED) || !task.tables().has(table, Role.WRITTEN))
                .toList();
    }

    private void readWrites(Backend backend, Set<InstanceKey> keys) {
        List<Output> outputs = backend.writes().of(keys).stream()
                .collect(groupingBy(write -> Map.entry(write.instance(), write.table())))
                .values()
                .stream()
                .map(Output::new)
                .toList();
        Map<LaterChanges.Write, Fate> fates = new LaterChanges(backend.warehouse())
                .of(outputs.stream().map(Output::newest).toList());
        for (Output output : outputs) {
            TableName table = catalogue.asWritten(output.first().table());
            writes.put(
                    Map.entry(table, output.first().instance().task()),
                    write(backend.warehouse(), table, output, requireNonNull(fates.get(output.newest()))));
        }
    }

    private Write write(Warehouse warehouse, TableName table, Output output, Fate fate) {
        InstanceKey key = output.first().instance();
        // A script that names its partition may mean an earlier day, such as the first of the month.
        boolean dynamic = project.task(key.task()).tables().has(table, Role.FILLED_DYNAMICALLY);
        Set<String> scheduled = writersOf(table).stream()
                .filter(task -> !task.schedule().isManual())
                .map(Task::name)
                .collect(toSet());
        // Each date of a dated table stands by itself, so it replaces nothing of the others.
        boolean dated = !table.equals(output.first().table());
        return new Write(
                key,
                output.first().hasRows(),
                // After a later change, the table no longer shows what the run itself left there.
                fate.changes().isEmpty()
                        ? output.emptyDay(
                                partitions -> hasRows(warehouse, output.first().table(), partitions))
                        : Optional.empty(),
                dynamic ? output.stalledAt() : Optional.empty(),
                output.replacedAll() && !dated,
                fate.writtenAt(),
                Streams.findLast(fate.changes().stream().map(LogEntry::author).filter(not(scheduled::contains))),
                fate.logged());
    }

    private static boolean hasRows(Warehouse warehouse, TableName table, PartitionFilter partitions) {
        try (Transaction snapshot = warehouse.begin()) {
            return snapshot.published(table).stream()
                    .flatMap(stored -> stored.files(partitions).stream())
                    .anyMatch(file -> file.rows() > 0);
        }
    }
}
