package dev.daybreak.scheduler.vantage;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.Suppliers;
import com.google.common.collect.Comparators;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.calendar.Occurrence;
import dev.daybreak.project.task.Task;
import dev.daybreak.scheduler.instance.InstanceRecord;
import dev.daybreak.scheduler.instance.TaskSpan;
import dev.daybreak.scheduler.query.RecordQueries;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Lists the instances of one writing task that come before a reader and have not published: those that failed, are
 * blocked, have not finished or never ran. {@link OwedData} then decides whether the reader needs their rows.
 */
final class Debtor {
    /** A run may name its partition after its own day, or the day after that. */
    private static final int DAYS_WRITTEN_AHEAD = 2;

    private final Standpoint reader;
    private final Task task;
    private final Optional<LocalDate> firstDayRead;
    private final Optional<InstanceKey> lastDue;
    private final LocalDate from;
    private final NavigableMap<InstanceKey, InstanceRecord> records = new TreeMap<>();
    private final Supplier<TaskSpan> span;

    /** @param firstDayRead empty if the read has no lower bound */
    Debtor(Standpoint reader, Task task, Optional<LocalDate> firstDayRead, AskedRows rows) {
        this.reader = reader;
        this.task = task;
        this.firstDayRead = firstDayRead;
        LocalDate today = reader.key().bizdate();
        RecordQueries queries = reader.queries().records();
        this.span = Suppliers.memoize(() -> queries.span(task.name()));
        this.lastDue = reader.lastDue(task);
        this.from = Stream.of(
                        lastDue.map(InstanceKey::bizdate),
                        firstDayRead.map(day -> day.minusDays(DAYS_WRITTEN_AHEAD)),
                        rows.firstDay(span))
                .flatMap(Optional::stream)
                .reduce(today, Comparators::min);
        (firstDayRead.isPresent()
                        ? queries.between(task.name(), from, today)
                        : queries.betweenOrInTrouble(task.name(), from, today))
                .forEach(found -> records.put(found.key(), found));
    }

    Task task() {
        return task;
    }

    TaskSpan span() {
        return span.get();
    }

    /** Whether it is the task's last instance before the reader. */
    boolean isLastDue(InstanceKey key) {
        return lastDue.equals(Optional.of(key));
    }

    boolean isParentOnSameDate(InstanceKey key) {
        return key.bizdate().equals(reader.key().bizdate())
                && reader.project().graph().parents(reader.key().task()).contains(task.name());
    }

    /** Oldest first. Whether the reader misses any of their data is not asked here. */
    List<Debt> debts() {
        Stream<Debt> unfinished = records.values().stream()
                .filter(found -> found.owes() && reader.follows(found.key()) && !isStray(found.key()))
                .map(found -> new Debt(found.key(), Optional.of(found.state())));
        return Stream.concat(unfinished, neverRun().stream().map(key -> new Debt(key, Optional.empty())))
                .sorted(Comparator.comparing(Debt::key))
                .toList();
    }

    List<InstanceKey> stale() {
        return records.values().stream()
                .filter(found -> found.stale() && reader.follows(found.key()))
                .map(InstanceRecord::key)
                .toList();
    }

    private boolean isStray(InstanceKey key) {
        return firstDayRead.isEmpty() && span().isStray(key, reader.key());
    }

    private List<InstanceKey> neverRun() {
        List<InstanceKey> owed = new ArrayList<>();
        for (LocalDate date = reader.key().bizdate(); !date.isBefore(from); date = date.minusDays(1)) {
            List<InstanceKey> absent = ranOnAnotherSchedule(date)
                    ? List.of()
                    : reader.dueOn(task, date)
                            .filter(key -> !records.containsKey(key))
                            .toList();
            absent.stream()
                    .filter(key -> isParentOnSameDate(key)
                            || span().owes(
                                            key.bizdate(),
                                            Bizdates.instantOf(task.schedule().scheduledTime(key), reader.zone())))
                    .forEach(owed::add);
            if (!absent.isEmpty() && (span().first().isEmpty() || span().isBeforeFirst(date))) {
                break;
            }
        }
        return owed;
    }

    private boolean ranOnAnotherSchedule(LocalDate date) {
        Set<InstanceKey> ran = records.subMap(
                        InstanceKey.daily(task.name(), date), InstanceKey.daily(task.name(), date.plusDays(1)))
                .keySet();
        return !ran.isEmpty()
                && !task.occurrences(date).stream()
                        .map(Occurrence::key)
                        .collect(toSet())
                        .containsAll(ran);
    }
}
