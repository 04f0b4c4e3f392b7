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
 * Finds the instances that must run again although a request did not ask for them, because they were computed from rows
 * that the request has computed anew. For example, rerunning the 1st of a running total makes the 2nd and the 3rd such
 * "replays". Only the last replay changes the table, so readers never see the total go back in time.
 */
record Replays(Project project, WriteQueries writes) {

    SortedSet<InstanceKey> after(long requestId) {
        return following(writes.setAsideIn(requestId), requestId);
    }

    /**
     * Returns the replays that are due before a plan starts, because the instances that it keeps were run by a request
     * that was then stopped.
     */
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
     * Picks the replays among the stale writes. A request may leave gaps: if it covers the 1st and the 3rd, its 3rd was
     * built on the old 2nd, and so runs again after the 2nd has been replayed.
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
