package dev.daybreak.scheduler.query;

import com.google.common.collect.Maps;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.decision.ResumeRule;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;

/**
 * What is left of a request that is to be resumed.
 *
 * @param actions for each of its instances that the project can still run
 * @param replays those of them that it was not asked for
 * @param removed the tasks that it still owed, and that the project no longer has
 * @param keptOutdated the instances that it keeps, although it would now compute them differently
 * @param overruled the instances that it runs, although somebody has since computed them differently
 */
public record Remainder(
        Map<InstanceKey, ResumeRule.Action> actions,
        Set<InstanceKey> replays,
        SortedSet<String> removed,
        SortedSet<InstanceKey> keptOutdated,
        SortedSet<InstanceKey> overruled) {

    public Set<InstanceKey> toBe(ResumeRule.Action action) {
        return Set.copyOf(Maps.filterValues(actions, action::equals).keySet());
    }
}
