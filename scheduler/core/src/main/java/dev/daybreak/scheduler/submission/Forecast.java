package dev.daybreak.scheduler.submission;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import dev.daybreak.engine.warehouse.TableDefinition;
import dev.daybreak.engine.warehouse.Transaction;
import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.order.PlannedInstance;
import dev.daybreak.project.order.Planner;
import dev.daybreak.project.order.RequestPlan;
import dev.daybreak.scheduler.instance.Refusal;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.scheduler.query.WriteQueries;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.vantage.Holes;
import dev.daybreak.scheduler.vantage.Standpoint;
import dev.daybreak.sql.table.PartitionFilter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Predicts which instances of a request would be refused because an input is missing (a "hole"), without running
 * anything. {@code --dry-run} shows the result.
 */
record Forecast(Project project, Request request, StateQueries queries, Warehouse warehouse) {
    /** A transaction is for one thread, so tasks are looked at side by side in batches that have one each. */
    private static final int TASKS_IN_A_BATCH = 5;

    /** Checks only each task's first instance, since the request itself fills what the later ones need. */
    List<Refusal> holes(RequestPlan plan, Set<InstanceKey> kept) {
        List<PlannedInstance> toRun = plan.instances().stream()
                .filter(planned -> !planned.occurrence().skipped() && !kept.contains(planned.key()))
                .toList();
        Set<InstanceKey> keys = toRun.stream().map(PlannedInstance::key).collect(toSet());
        Map<String, PlannedInstance> firsts = new LinkedHashMap<>();
        toRun.forEach(planned -> firsts.putIfAbsent(planned.key().task(), planned));
        return Lists.partition(List.copyOf(firsts.values()), TASKS_IN_A_BATCH).parallelStream()
                .flatMap(batch -> firstHoles(batch, keys).stream())
                .toList();
    }

    private List<Refusal> firstHoles(List<PlannedInstance> batch, Set<InstanceKey> toRun) {
        try (Transaction tables = warehouse.begin()) {
            return batch.stream()
                    .flatMap(planned -> firstHole(planned, toRun, tables)
                            .map(hole -> hole.worded(planned.key() + " would not start, because " + hole.reason()))
                            .stream())
                    .toList();
        }
    }

    Optional<Refusal> holeBefore(InstanceKey key) {
        PlannedInstance planned = Planner.plan(project, List.of(key), request.params())
                .instances()
                .get(0);
        try (Transaction tables = warehouse.begin()) {
            return firstHole(planned, Set.of(), tables);
        }
    }

    private Optional<Refusal> firstHole(PlannedInstance planned, Set<InstanceKey> toRun, Transaction tables) {
        Standpoint reader = Standpoint.of(
                project, planned.key(), Optional.of(request), WriteQueries.NO_REQUEST, queries, warehouse);
        var holes = new Holes(reader, toRun::contains);
        try {
            holes.checkParents();
            new TreeMap<>(planned.footprint().reads())
                    .forEach((name, read) -> tables.table(name)
                            .or(() -> reader.bound()
                                    .schemas()
                                    .find(name)
                                    .map(declared -> tables.create(TableDefinition.of(declared))))
                            .ifPresent(table -> holes.check(table, read, () -> PartitionFilter.ALL)));
            return Optional.empty();
        } catch (Refusal.Thrown refused) {
            return Optional.of(refused.refusal());
        }
    }
}
