package dev.daybreak.scheduler.vantage;

import dev.daybreak.engine.warehouse.TableStore;
import dev.daybreak.project.BoundTask;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.calendar.Occurrence;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.project.config.ProjectConfig.MaxPt;
import dev.daybreak.project.dating.Dating;
import dev.daybreak.project.dating.PartitionDays;
import dev.daybreak.project.order.Precedence;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.task.TaskTables.Role;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One instance that is about to run, with its project, its request and the means to query the state. The classes of
 * this package share it, and ask it such things as who writes a table and which instances come first.
 *
 * @param request empty for the schedule
 */
public record Standpoint(
        Project project,
        InstanceKey key,
        BoundTask bound,
        Optional<Request> request,
        long requestId,
        StateQueries queries,
        TableStore warehouse,
        Precedence precedence) {
    public static Standpoint of(
            Project project,
            InstanceKey key,
            Optional<Request> request,
            long requestId,
            StateQueries queries,
            TableStore warehouse) {
        BoundTask bound = project.bind(
                project.task(key.task()), key, request.map(Request::params).orElse(Map.of()));
        return new Standpoint(project, key, bound, request, requestId, queries, warehouse, new Precedence(project));
    }

    Task task() {
        return bound.task();
    }

    ZoneId zone() {
        return project.config().timezone();
    }

    Dating dating() {
        return new Dating(project);
    }

    Remedies remedies() {
        return new Remedies(key, task(), request);
    }

    boolean has(Request.Flag flag) {
        return request.filter(asked -> asked.has(flag)).isPresent();
    }

    /** Whether {@code max_pt: latest} asks for every partition that there is now. */
    boolean seesLaterPartitions() {
        return request.flatMap(Request::maxPt)
                        .or(() -> task().options().maxPt())
                        .orElse(project.config().maxPt())
                == MaxPt.LATEST;
    }

    boolean usesRealClock() {
        return request.flatMap(Request::clock)
                        .or(() -> task().options().clock())
                        .orElse(project.config().clock())
                == ProjectConfig.ClockMode.REAL;
    }

    boolean isDated(TableName table) {
        return dating().isDated(bound.template(table));
    }

    /** Whether each date has a table of its own, as with {@code orders_20221001}. */
    boolean hasDateInName(TableName table) {
        return !bound.template(table).equals(table);
    }

    /** The tasks whose scripts put rows into a table. */
    List<Task> writersOf(TableName table) {
        TableName template = bound.template(table);
        return project.graph().writers(template).stream()
                .map(project::task)
                .filter(writer -> writer.tables().has(template, Role.WRITTEN)
                        && !writer.tables().has(template, Role.ONLY_CREATED))
                .toList();
    }

    /** Whether some task adds to the table's rows in each run. */
    boolean isAddedTo(TableName table) {
        return writersOf(table).stream().anyMatch(writer -> dating().accumulates(writer, bound.template(table)));
    }

    /** Whether some task drops the table, or partitions of it. */
    boolean mayLosePartitions(TableName table) {
        return writersOf(table).stream()
                .anyMatch(writer -> writer.tables().has(bound.template(table), Role.DROPPED_FROM));
    }

    /** A task's instances of a date that come before this one. */
    Stream<InstanceKey> dueOn(Task other, LocalDate date) {
        return other.occurrences(date).stream()
                .filter(time -> !time.skipped())
                .map(Occurrence::key)
                .filter(this::follows);
    }

    /** A task's last instance before this one. */
    Optional<InstanceKey> lastDue(Task other) {
        return dueOn(other, key.bizdate())
                .reduce((earlier, later) -> later)
                .or(() -> other.schedule().previous(InstanceKey.daily(other.name(), key.bizdate())));
    }

    boolean follows(InstanceKey other) {
        return !other.equals(key) && !precedence.isAfter(other, key);
    }

    /** The statements that an instance would run in the same request. */
    List<Statement> scriptOf(InstanceKey instance) {
        return Parser.parse(project.bind(project.task(instance.task()), instance, params())
                        .source())
                .statements();
    }

    Map<String, String> params() {
        return request.map(Request::params).orElse(Map.of());
    }

    /** The partitions that an instance's script says it writes. */
    PartitionFilter plannedWrites(InstanceKey instance, TableName table) {
        return project.find(instance.task())
                .map(writer -> project.bind(writer, instance, params()).footprint())
                .map(footprint -> footprint.writes().getOrDefault(table, PartitionFilter.NONE))
                .orElse(PartitionFilter.ALL);
    }

    /**
     * Whether an instance's partition is one that run after run overwrites, as an undated table or a month's partition
     * is. A day's partition that a few later runs restate is not.
     */
    boolean isOverwrittenInPlace(InstanceKey writer, TableName table, Partition partition) {
        if (PartitionDays.of(partition).isEmpty()) {
            return true;
        }
        PartitionFilter written = plannedWrites(writer, table);
        boolean namesIt = written.partitions().stream()
                .anyMatch(named -> PartitionDays.of(named).isPresent()
                        && PartitionFilter.of(named).matches(partition));
        return namesIt
                && project.find(writer.task()).stream()
                        .flatMap(task -> Stream.of(
                                task.schedule().previous(writer),
                                task.schedule().next(writer)))
                        .flatMap(Optional::stream)
                        .anyMatch(neighbour -> plannedWrites(neighbour, table).equals(written));
    }

    /** Such as {@code orders/ds=20221001}. */
    static String name(TableName table, Partition partition) {
        return table + (partition.values().isEmpty() ? "" : "/" + partition);
    }
}
