package dev.daybreak.scheduler.instance;

import dev.daybreak.project.calendar.InstanceKey;
import java.time.Instant;

/** An instance that the schedule has queued and that has not ended. */
public record ScheduledWork(long instanceId, InstanceKey key, Instant scheduledAt) {}
