package dev.daybreak.scheduler.quality;

import dev.daybreak.dqc.calendar.Holidays;
import dev.daybreak.dqc.judge.Cycle;
import dev.daybreak.dqc.measure.Binding;
import dev.daybreak.dqc.measure.Subject;
import dev.daybreak.dqc.rule.CheckSuite;
import dev.daybreak.project.BoundTask;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.task.WaitCondition;
import dev.daybreak.sql.table.Footprint;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** One checked table of one instance. */
record TaskSubject(
        Project project, InstanceKey key, Function<LocalDate, BoundTask> taskOn, TableName table, CheckSuite suite)
        implements Subject {

    static List<TaskSubject> allOf(Project project, InstanceKey key, Map<String, String> overrides) {
        Task task = project.task(key.task());
        BoundTask today = project.bind(task, key, overrides);
        Function<LocalDate, BoundTask> taskOn = date -> date.equals(key.bizdate())
                ? today
                : project.bind(task, new InstanceKey(key.task(), date, key.slot()), overrides);
        return today.checks().entrySet().stream()
                .map(entry -> new TaskSubject(project, key, taskOn, entry.getKey(), entry.getValue()))
                .toList();
    }

    @Override
    public String historyName() {
        return template().toString();
    }

    TableName template() {
        return today().template(table);
    }

    @Override
    public Cycle cycle() {
        return new Cycle(key.bizdate(), key.slot());
    }

    @Override
    public Holidays holidays() {
        return project.holidays();
    }

    /** A task that only watches a table names its partition by waiting for it. */
    @Override
    public PartitionFilter partitions() {
        PartitionFilter written = today().footprint().writes().getOrDefault(table, PartitionFilter.ALL);
        return written.coversAll()
                ? today().waitFor().stream()
                        .filter(WaitCondition.PartitionExists.class::isInstance)
                        .map(WaitCondition.PartitionExists.class::cast)
                        .filter(awaited -> awaited.table().equals(table))
                        .map(awaited -> PartitionFilter.of(awaited.partition()))
                        .reduce(PartitionFilter::or)
                        .orElse(written)
                : written;
    }

    @Override
    public boolean runsOnceADay() {
        return today().task().occurrences(key.bizdate()).size() <= 1;
    }

    @Override
    public boolean hasDatedName() {
        return historyName().contains("$")
                && !taskOn.apply(key.bizdate().minusDays(1)).checks().containsKey(table);
    }

    @Override
    public boolean isOnlyWriter() {
        return project.graph().writers(template()).stream().allMatch(key.task()::equals);
    }

    @Override
    public boolean editsStoredRows() {
        Footprint footprint = today().footprint();
        return footprint
                .reads()
                .getOrDefault(table, PartitionFilter.NONE)
                .overlaps(footprint.writes().getOrDefault(table, PartitionFilter.NONE));
    }

    @Override
    public Binding bindingOn(LocalDate bizdate) {
        return taskOn.apply(bizdate)::bind;
    }

    private BoundTask today() {
        return taskOn.apply(key.bizdate());
    }
}
