package dev.daybreak.scheduler.vantage;

import static com.google.common.collect.ImmutableMultiset.toImmutableMultiset;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.Refusal;
import dev.daybreak.scheduler.instance.Remedy;
import dev.daybreak.scheduler.query.RecordQueries;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.sql.table.TableName;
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
 * Builds the refusal for the holes in one input: a message that names the instances which have not published, and the
 * commands that fill the holes or go on without them.
 *
 * @param input empty for parents that only an annotation ties to the reader
 * @param debts oldest first
 */
record HoleReport(Standpoint reader, Optional<TableName> input, List<Debt> debts) {
    private static final int MOST_NAMED = 3;

    Refusal refusal() {
        List<InstanceKey> neverRan =
                debts.stream().filter(Debt::neverRan).map(Debt::key).toList();
        List<Remedy> remedies = new ArrayList<>();
        List<Debt> runnable = debts.stream().filter(debt -> !isRemoved(debt)).toList();
        if (!runnable.isEmpty()) {
            remedies.addAll(new HoleReport(reader, input, runnable).fill());
        }
        remedies.add(reader.remedies().with("Publish without it", Request.Flag.FORCE));
        remedies.addAll(waive());
        return new Refusal(
                input.map(TableName::toString).orElse("an input") + " is incomplete: " + causes(),
                remedies,
                debts.stream().filter(debt -> !debt.neverRan()).map(Debt::key).toList(),
                neverRan.stream().reduce((earlier, later) -> later),
                debts.stream().limit(Refusal.MOST_HOLES).map(this::hole).toList(),
                debts.size());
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

    private List<Remedy> fill() {
        Remedies remedies = reader.remedies();
        InstanceKey self = reader.key();
        boolean hasSucceeded = reader.queries()
                .records()
                .find(self)
                .filter(own -> own.state() == InstanceState.SUCCEEDED)
                .isPresent();
        Set<String> ancestors = reader.project().graph().withAncestors(List.of(self.task()));
        if (debts.stream()
                .allMatch(debt -> debt.key().bizdate().equals(self.bizdate())
                        && ancestors.contains(debt.key().task()))) {
            String purpose = "Run what it needs too";
            return List.of(hasSucceeded ? remedies.upstream(purpose) : remedies.missingUpstream(purpose));
        }
        Set<String> tasks = debts.stream().map(debt -> debt.key().task()).collect(toCollection(TreeSet::new));
        LocalDate oldest = debts.get(0).key().bizdate();
        LocalDate gapStart = startOfGap(debts.get(0));
        boolean needsItsOwnPast =
                tasks.stream().anyMatch(task -> reader.project().task(task).dependsOnPast());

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

    /**
     * The {@code mark-success} commands that give up on the missing data. A blocked instance gets none while its task
     * exists, since its held data must be approved or computed again.
     */
    private List<Remedy> waive() {
        return debts.stream()
                .filter(debt ->
                        debt.neverRan() || isRemoved(debt) || debt.state().equals(Optional.of(InstanceState.FAILED)))
                .collect(groupingBy(debt -> debt.key().task(), TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .limit(MOST_NAMED)
                .flatMap(owed -> marking(owed).stream().limit(MOST_NAMED))
                .toList();
    }

    private List<Remedy> marking(List<Debt> ofOneTask) {
        Debt oldest = ofOneTask.get(0);
        Optional<Task> task = reader.project().find(oldest.key().task());
        LocalDate from =
                ofOneTask.size() > 1 && task.filter(Task::dependsOnPast).isPresent()
                        ? startOfGap(oldest)
                        : oldest.key().bizdate();
        List<InstanceKey> owed = Lists.transform(ofOneTask, Debt::key);
        if (task.isPresent()) {
            return Waivers.of(owed, day -> task.get().occurrences(day).size(), from);
        }
        // A removed task has no other instances than those that are stored.
        Multiset<LocalDate> stored = reader
                .queries()
                .instances()
                .between(
                        List.of(oldest.key().task()),
                        from,
                        owed.get(owed.size() - 1).bizdate())
                .stream()
                .map(view -> view.key().bizdate())
                .collect(toImmutableMultiset());
        return Waivers.of(owed, stored::count, from);
    }

    /**
     * Describes one hole by the partitions that the missing instance's script names, or by the table if the script
     * names none.
     */
    private Refusal.Hole hole(Debt debt) {
        String data = input.map(table -> reader.plannedWrites(debt.key(), table).partitions().stream()
                        .map(partition -> Standpoint.name(table, partition))
                        .distinct()
                        .reduce((some, next) -> some + ", " + next)
                        .orElse(table.toString()))
                .orElse("");
        return new Refusal.Hole(data, Optional.of(debt.key()), false);
    }
}
