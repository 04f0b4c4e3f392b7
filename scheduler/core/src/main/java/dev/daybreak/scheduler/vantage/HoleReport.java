package dev.daybreak.scheduler.vantage;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import com.google.common.collect.Comparators;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.MarkSuccess;
import dev.daybreak.scheduler.instance.Refusal;
import dev.daybreak.scheduler.query.RecordQueries;
import dev.daybreak.scheduler.request.Request;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Words the holes in one input, and chooses the commands that fill them or go on without them.
 *
 * @param debts oldest first
 */
record HoleReport(Standpoint reader, String input, List<Debt> debts) {
    private static final int MOST_NAMED = 3;

    Refusal refusal() {
        List<InstanceKey> neverRan =
                debts.stream().filter(Debt::neverRan).map(Debt::key).toList();
        List<Refusal.Remedy> remedies = new ArrayList<>();
        List<Debt> runnable = debts.stream().filter(debt -> !isRemoved(debt)).toList();
        if (!runnable.isEmpty()) {
            remedies.addAll(new HoleReport(reader, input, runnable).fill());
        }
        remedies.add(reader.remedies().with("Publish without it", Request.Flag.FORCE));
        remedies.addAll(waive());
        return new Refusal(
                input + " is incomplete: " + causes(),
                remedies,
                debts.stream().filter(debt -> !debt.neverRan()).map(Debt::key).toList(),
                neverRan.stream().reduce((earlier, later) -> later));
    }

    /** Such as {@code orders 20221002 is blocked, and orders 20221003 and orders 20221004 never ran}. */
    private String causes() {
        return debts.stream()
                .collect(groupingBy(
                        Debt::condition, LinkedHashMap::new, Collectors.mapping(Debt::key, Collectors.toList())))
                .entrySet()
                .stream()
                .map(alike -> {
                    List<InstanceKey> keys = alike.getValue();
                    return keys.size() == 1
                            ? keys.get(0) + " " + alike.getKey()
                            : keys.size() + " instances "
                                    + alike.getKey().replace("is ", "are ").replace("has ", "have ") + " ("
                                    + Wording.list(keys, MOST_NAMED) + ")";
                })
                .collect(joining("; "));
    }

    private List<Refusal.Remedy> fill() {
        Remedies remedies = reader.remedies();
        InstanceKey self = reader.key();
        Set<String> ancestors = reader.project().graph().withAncestors(List.of(self.task()));
        if (debts.stream()
                .allMatch(debt -> debt.key().bizdate().equals(self.bizdate())
                        && ancestors.contains(debt.key().task()))) {
            return List.of(remedies.upstream("Run what it needs too"));
        }
        Set<String> tasks = debts.stream().map(debt -> debt.key().task()).collect(toCollection(TreeSet::new));
        LocalDate oldest = debts.get(0).key().bizdate();
        LocalDate gapStart = startOfGap(debts.get(0));
        boolean needsItsOwnPast =
                tasks.stream().anyMatch(task -> reader.project().task(task).dependsOnPast());
        boolean hasSucceeded = reader.queries()
                .records()
                .find(self)
                .filter(own -> own.state() == InstanceState.SUCCEEDED)
                .isPresent();
        LocalDate from = needsItsOwnPast ? gapStart : oldest;
        if (from.equals(gapStart) && !hasSucceeded) {
            // The reader's own runs for those dates find whole inputs too, so one command can do it all.
            tasks.add(self.task());
            LocalDate to = reader.request().map(Request::to).orElse(self.bizdate());
            return List.of(remedies.backfill(
                    "Fill the hole and go on", tasks, from, to, Request.Flag.UPSTREAM, Request.Flag.RESUME));
        }
        LocalDate newest = debts.get(debts.size() - 1).key().bizdate();
        return List.of(
                remedies.backfill("Fill the hole", tasks, from, newest, Request.Flag.UPSTREAM, Request.Flag.RESUME),
                remedies.again("Then run this again"));
    }

    /** The day after the task last ran. It may lie long before the first day that the reader misses. */
    private LocalDate startOfGap(Debt oldest) {
        InstanceKey key = oldest.key();
        RecordQueries records = reader.queries().records();
        if (!oldest.neverRan()) {
            return key.bizdate();
        }
        LocalDate first = records.span(key.task()).first().orElse(key.bizdate());
        LocalDate afterLast = records.lastSuccessBefore(key.task(), key.bizdate())
                .map(last -> last.plusDays(1))
                .orElse(first);
        return Comparators.min(Comparators.max(afterLast, first), key.bizdate());
    }

    private boolean isRemoved(Debt debt) {
        return reader.project().find(debt.key().task()).isEmpty();
    }

    /** Held data is approved or replaced, so a blocked instance cannot be marked while its task exists. */
    private List<Refusal.Remedy> waive() {
        return debts.stream()
                .filter(debt ->
                        debt.neverRan() || isRemoved(debt) || debt.state().equals(Optional.of(InstanceState.FAILED)))
                .map(Debt::key)
                .collect(groupingBy(InstanceKey::task, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .limit(MOST_NAMED)
                .map(keys -> {
                    InstanceKey first = keys.get(0);
                    InstanceKey last = keys.get(keys.size() - 1);
                    List<String> arguments = keys.size() == 1
                            ? MarkSuccess.arguments(first)
                            : List.of(
                                    "mark-success",
                                    first.task(),
                                    "--from",
                                    Bizdates.format(
                                            reader.project()
                                                            .find(first.task())
                                                            .filter(Task::dependsOnPast)
                                                            .isPresent()
                                                    ? startOfGap(debts.get(0))
                                                    : first.bizdate()),
                                    "--to",
                                    Bizdates.format(last.bizdate()));
                    return new Refusal.Remedy("Declare that there is no data", arguments);
                })
                .toList();
    }
}
