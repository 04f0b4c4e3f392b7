package dev.daybreak.scheduler.instance;

import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;

/**
 * The instance whose output is being published, and the request for which it ran.
 *
 * @param isFirst whether the instance is known never to have published, so that it has no earlier records to look for
 */
public record Writer(long instanceId, InstanceKey key, long requestId, boolean isFirst, Project project) {}
