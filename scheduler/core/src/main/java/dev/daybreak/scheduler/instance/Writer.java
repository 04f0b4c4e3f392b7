package dev.daybreak.scheduler.instance;

import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;

/**
 * Whose output is being published, and for which request.
 *
 * @param isFirst whether the instance is known never to have published
 */
public record Writer(long instanceId, InstanceKey key, long requestId, boolean isFirst, Project project) {}
