package dev.daybreak.scheduler.submission;

import static java.util.stream.Collectors.groupingBy;

import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.order.Precedence;
import dev.daybreak.project.order.RequestPlan;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.instance.TableWrite;
import dev.daybreak.scheduler.query.WriteQueries;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Finds the later instances that build on what a request has computed anew, such as the rest of a running total. Only the
 * last of them changes the table.
 */
record Replays(Project project, WriteQueries writes) {

    SortedSet<InstanceKey> after(long requestId) {
        return following(writes.setAsideIn(requestId), requestId);
    }

    /** Those that are due already, because the instances that a plan keeps were run by a request that was then stopped. */
    SortedSet<InstanceKey> dueAfter(RequestPlan plan, Set<InstanceKey> kept) {
        if (kept.isEmpty()) {
            return new TreeSet<>();
        }
        SortedSet<InstanceKey> replays = following(writes.setAsideBy(kept), WriteQueries.NO_REQUEST);
        plan.instances().forEach(planned -> replays.remove(planned.key()));
        return replays;
    }

    static String told(SortedSet<InstanceKey> replays) {
        return "also running " + Wording.count(replays.size(), "later instance") + " built on these results, from "
                + replays.first() + " on";
    }

    private SortedSet<InstanceKey> following(List<TableWrite> setAside, long requestId) {
        SortedSet<InstanceKey> replays = new TreeSet<>();
        setAside.stream()
                .collect(groupingBy(TableWrite::table))
                .forEach((table, computed) -> replays.addAll(among(writes.staleBuilders(table, requestId), computed)));
        return replays;
    }

    /**
     * A request may leave gaps, as one of the 1st and the 3rd does. Its 3rd was then built on the old 2nd, and so runs again
     * after the replay of that.
     */
    private List<InstanceKey> among(List<TableWrite> staleBuilders, List<TableWrite> computed) {
        var precedence = new Precedence(project);
        List<TableWrite> runnable = staleBuilders.stream()
                .filter(later ->
                        !later.ahead() && project.find(later.instance().task()).isPresent())
                .toList();
        List<InstanceKey> due = runnable.stream()
                .filter(later -> !later.inRequest())
                .filter(later -> computed.stream().anyMatch(write -> hasYetToFollow(later, write, precedence)))
                .map(TableWrite::instance)
                .toList();
        Stream<InstanceKey> afterAGap = runnable.stream()
                .filter(TableWrite::inRequest)
                .map(TableWrite::instance)
                .filter(asked -> due.stream().anyMatch(replay -> precedence.isAfter(asked, replay)));
        return Stream.concat(due.stream(), afterAGap).toList();
    }

    private static boolean hasYetToFollow(TableWrite later, TableWrite aside, Precedence precedence) {
        return later.commit() < aside.commit()
                && precedence.isAfter(later.instance(), aside.instance())
                && (aside.aside().stream().anyMatch(later::covers)
                        || later.partitions().stream().anyMatch(aside::isAside));
    }
}
