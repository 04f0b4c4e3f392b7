package dev.daybreak.app.web.table.freshness;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Sets;
import com.google.common.collect.Table;
import dev.daybreak.app.web.http.Backend;
import dev.daybreak.app.web.table.catalogue.CatalogueEntry;
import dev.daybreak.app.web.table.freshness.WriterFacts.LastWrite;
import dev.daybreak.engine.warehouse.LaterChanges;
import dev.daybreak.engine.warehouse.LaterChanges.Fate;
import dev.daybreak.engine.warehouse.LogEntry;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.task.TaskTables.Role;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.scheduler.instance.TableWrite;
import dev.daybreak.scheduler.overview.Tally;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.TableName;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Gathers the facts about the writers of some tables. The number of queries does not depend on how many there are. */
final class WriterSurvey {
    private final Project project;
    private final Set<String> paused;
    private final Map<String, Owed> owed = new HashMap<>();
    private final Table<TableName, String, LastWrite> writes = HashBasedTable.create();
    private final Map<InstanceKey, InstanceView> instances;
    private final Table<String, LocalDate, Tally> days;
    private final ListMultimap<String, InstanceKey> inTrouble;

    WriterSurvey(Backend backend, Project project, Collection<CatalogueEntry> tables, Instant now) {
        this.project = project;
        this.paused = backend.pausedTasks();
        List<Map.Entry<TableName, String>> pairs = new ArrayList<>();
        Set<String> authors = new HashSet<>();
        for (CatalogueEntry table : tables) {
            authors.addAll(project.graph().writers(table.name()));
            for (Task task : writersOf(table)) {
                owed.put(task.name(), new Owed(task.name(), task.schedule(), backend.zone(), now));
                pairs.add(Map.entry(table.latestName(), task.name()));
            }
        }
        readWrites(backend, backend.writes().lastOf(pairs), authors);
        Set<InstanceKey> keys = pairs.stream()
                .flatMap(pair -> telling(pair.getKey(), pair.getValue()).stream())
                .collect(toSet());
        this.instances = Maps.uniqueIndex(backend.instances().findAll(keys), InstanceView::key);
        this.inTrouble = Multimaps.index(backend.overview().inTrouble(owed.keySet()), InstanceKey::task);
        this.days = backend.overview()
                .tallies(owed.keySet(), keys.stream().map(InstanceKey::bizdate).collect(toSet()));
    }

    List<WriterFacts> of(CatalogueEntry table) {
        return writersOf(table).stream().map(task -> facts(table, task)).toList();
    }

    private WriterFacts facts(CatalogueEntry table, Task task) {
        Optional<InstanceKey> key = telling(table.latestName(), task.name());
        return new WriterFacts(
                owedBy(task.name()),
                key.map(instances::get),
                key.map(found -> days.get(found.task(), found.bizdate())).orElse(Tally.EMPTY),
                Optional.ofNullable(writes.get(table.latestName(), task.name())),
                inTrouble.get(task.name()),
                paused.contains(task.name()),
                !task.tables().has(table.name(), Role.WRITTEN));
    }

    /** A task that only creates the table, or drops its old partitions, owes it no rows. */
    private List<Task> writersOf(CatalogueEntry table) {
        return project.graph().writers(table.name()).stream()
                .map(project::task)
                .filter(task -> task.tables().has(table.name(), Role.FILLED)
                        || !task.tables().has(table.name(), Role.WRITTEN))
                .toList();
    }

    /** The instance that tells how the table stands. */
    private Optional<InstanceKey> telling(TableName table, String task) {
        return owedBy(task)
                .latest()
                .or(() -> Optional.ofNullable(writes.get(table, task)).map(LastWrite::key));
    }

    private Owed owedBy(String task) {
        return requireNonNull(owed.get(task));
    }

    private void readWrites(Backend backend, List<TableWrite> last, Set<String> authors) {
        Map<LaterChanges.Write, Fate> fates =
                new LaterChanges(backend.warehouse()).of(Lists.transform(last, WriterSurvey::kept), authors);
        for (TableWrite write : last) {
            Fate fate = requireNonNull(fates.get(kept(write)));
            writes.put(
                    write.table(),
                    write.instance().task(),
                    new LastWrite(
                            write.instance(),
                            write.hasRows(),
                            write.kind() == TableWrite.Kind.REPLACE,
                            write.partitions().contains(Partition.WHOLE_TABLE),
                            fate.writtenAt(),
                            fate.changedBy().map(LogEntry::author)));
        }
    }

    private static LaterChanges.Write kept(TableWrite write) {
        return new LaterChanges.Write(
                write.table(), write.commit(), Set.copyOf(Sets.difference(write.partitions(), write.dropped())));
    }
}
