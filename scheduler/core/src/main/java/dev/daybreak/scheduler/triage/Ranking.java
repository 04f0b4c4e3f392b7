package dev.daybreak.scheduler.triage;

import static java.util.Comparator.comparing;
import static java.util.Comparator.reverseOrder;

import com.google.common.collect.Comparators;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.baseline.Deadline;
import dev.daybreak.scheduler.overview.Trouble;
import dev.daybreak.scheduler.overview.Waiter;
import java.time.LocalDate;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Weighs each cause by the baselines that it endangers and by what it holds up. Pure. */
final class Ranking {
    private static final Comparator<Deadline> SOONEST =
            comparing(Deadline::committedAt).thenComparing(Deadline::priority, reverseOrder());
    private static final Comparator<InstanceKey> LATEST =
            comparing(InstanceKey::bizdate, reverseOrder()).thenComparing(Comparator.naturalOrder());

    private record Stake(Deadline deadline, BitSet waiting) {}

    private final Backlog backlog;
    private final List<Stake> stakes;

    private Ranking(List<Waiter> waiters, List<Deadline> deadlines) {
        backlog = new Backlog(waiters);
        stakes = deadlines.stream()
                .sorted(SOONEST)
                .map(deadline -> new Stake(deadline, backlog.among(deadline.owed())))
                .toList();
    }

    /**
     * First come the causes that endanger a baseline, by how soon it is due. Then come those that touch the shown day, so
     * that a large old backfill does not bury it. Among equals, an input that may yet arrive goes last. Otherwise the one
     * that holds up more goes first, and then the larger.
     */
    static List<Cause> of(
            Collection<Trouble> troubles, List<Waiter> waiters, List<Deadline> deadlines, LocalDate shown) {
        var ranking = new Ranking(waiters, deadlines);
        return Likeness.group(troubles).entrySet().stream()
                .map(group -> ranking.weigh(group.getKey(), group.getValue()))
                .sorted(comparing(
                                (Cause cause) -> cause.endangers().stream().findFirst(),
                                Comparators.emptiesLast(SOONEST))
                        .thenComparing(cause -> !cause.bizdates().contains(shown))
                        .thenComparing(cause -> cause.kind() == Trouble.Kind.AWAITING_INPUT)
                        .thenComparing(Cause::holdsUp, reverseOrder())
                        .thenComparing(cause -> cause.members().size(), reverseOrder())
                        .thenComparing(Cause::kind)
                        .thenComparing(cause -> cause.members().get(0).key(), LATEST))
                .toList();
    }

    private Cause weigh(String id, List<Trouble> members) {
        List<Long> ids = members.stream().map(Trouble::id).toList();
        BitSet behind = backlog.behind(ids);
        Set<LocalDate> bizdates = new HashSet<>(backlog.bizdatesOf(behind));
        members.forEach(member -> bizdates.add(member.key().bizdate()));
        List<Deadline> endangered = stakes.stream()
                .filter(stake -> stake.waiting().intersects(behind)
                        || !Collections.disjoint(stake.deadline().owed(), ids))
                .map(Stake::deadline)
                .toList();
        return new Cause(
                id,
                members.stream().sorted(comparing(Trouble::key, LATEST)).toList(),
                behind.cardinality(),
                bizdates,
                endangered);
    }
}
