package dev.daybreak.scheduler.request;

import dev.daybreak.project.calendar.InstanceKey;

/**
 * A table, or a partition, that every date overwrites, and that now holds an older date's data than it did.
 *
 * @param latest the instance whose data it should hold
 * @param latestAppends whether running that instance again would double rows elsewhere
 */
public record SetBackTable(String name, InstanceKey latest, boolean latestAppends) {

    public String describe() {
        return name + " has been set back to an earlier date than " + latest;
    }
}
