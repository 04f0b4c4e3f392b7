package dev.daybreak.scheduler.triage;

import dev.daybreak.scheduler.baseline.Deadline;
import dev.daybreak.scheduler.overview.Trouble;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;

/**
 * One thing that is wrong, with the instances that it has stopped and what is at stake.
 *
 * @param id made from what the members have in common, so it is the same on every server
 * @param members the latest first; never empty
 * @param holdsUp how many other instances wait behind any of the members, however far downstream
 * @param bizdates those of the members and of what they hold up
 * @param endangers the baselines that cannot be met while it stands, the soonest due first
 */
public record Cause(String id, List<Trouble> members, int holdsUp, Set<LocalDate> bizdates, List<Deadline> endangers) {
    public Trouble.Kind kind() {
        return members.get(0).kind();
    }

    /** Whether the id is the cause's, or was before it gained or lost members. */
    public boolean answersTo(String other) {
        return id.equals(other) || Likeness.has(members.get(0), other);
    }

    public List<String> tasks() {
        return members.stream().map(member -> member.key().task()).distinct().toList();
    }
}
