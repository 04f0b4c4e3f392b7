package dev.daybreak.scheduler.housekeeping;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Comparators;
import dev.daybreak.project.LoadResult;
import dev.daybreak.project.Project;
import dev.daybreak.project.ProjectLoader;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.calendar.Occurrence;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.project.task.Task;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.scheduler.state.StateDatabase;
import dev.daybreak.scheduler.watermark.Watermarks;
import dev.daybreak.sql.table.Footprint;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Works out which partitions the unfinished and upcoming instances will read. Housekeeping keeps those even when their
 * LIFECYCLE has passed, since removing them would leave a task without its input.
 */
final class ComingReads {
    private static final Logger LOG = LoggerFactory.getLogger(ComingReads.class);

    private final LoadResult loaded;
    private final Project project;
    private final StateQueries queries;
    private final Map<String, Instant> watermarks;
    private final LocalDate today;
    private final Map<String, List<InstanceKey>> unfinished;
    private final Map<String, List<Footprint>> footprints = new HashMap<>();
    private final Map<TableName, Predicate<Partition>> needed = new HashMap<>();

    ComingReads(ProjectConfig config, StateDatabase state, Clock clock) {
        this.loaded = ProjectLoader.load(config.directory());
        this.project = loaded.project();
        this.queries = StateQueries.of(state, clock);
        this.watermarks = Watermarks.of(state).ofTasks();
        this.today = Bizdates.at(clock.instant(), config.timezone());
        this.unfinished = queries.records().unfinished().stream().collect(groupingBy(InstanceKey::task));
    }

    boolean includes(TableName table, Partition partition) {
        return needed.computeIfAbsent(table, this::neededOf).test(partition);
    }

    private Predicate<Partition> neededOf(TableName table) {
        Optional<Task> broken = loaded.invalid().stream()
                .flatMap(name -> project.find(name).stream())
                .filter(task -> !loaded.scripts().containsKey(task.name())
                        && task.text().toLowerCase(Locale.ROOT).contains(table.name()))
                .findFirst();
        if (broken.isPresent()) {
            LOG.warn(
                    "LIFECYCLE leaves {} alone until {} is mended, since that may read it",
                    table,
                    broken.get().path());
            return partition -> true;
        }
        List<PartitionFilter> reads = project.tasks().stream()
                .filter(task -> task.tables().uses().containsKey(table)
                        && !task.schedule().isManual())
                .flatMap(task -> footprints.computeIfAbsent(task.name(), name -> comingFootprints(task)).stream())
                .flatMap(footprint -> Stream.ofNullable(footprint.reads().get(table)))
                .distinct()
                .toList();
        return partition -> reads.stream().anyMatch(read -> read.asksFor(partition));
    }

    private List<Footprint> comingFootprints(Task task) {
        return Stream.concat(unfinished.getOrDefault(task.name(), List.of()).stream(), owedAndNext(task))
                .distinct()
                .map(key -> project.bind(task, key, Map.of()).footprint())
                .toList();
    }

    /** Returns the run after the task's last success and, under a schedule, its missed runs and its next one. */
    private Stream<InstanceKey> owedAndNext(Task task) {
        Stream<LocalDate> last = queries.records().lastSuccessBefore(task.name(), today.plusDays(1)).stream();
        Stream<LocalDate> served = Stream.ofNullable(watermarks.get(task.name()))
                .flatMap(watermark -> Comparators.min(
                                Bizdates.at(watermark, project.config().timezone()), today)
                        .datesUntil(today.plusDays(1)));
        return Stream.concat(last, served)
                .map(date -> lastOn(task, date))
                .flatMap(key -> task.schedule().next(key).stream())
                .flatMap(next -> Stream.of(next, lastOn(task, next.bizdate())));
    }

    private static InstanceKey lastOn(Task task, LocalDate date) {
        List<Occurrence> day = task.occurrences(date);
        return day.get(day.size() - 1).key();
    }
}
