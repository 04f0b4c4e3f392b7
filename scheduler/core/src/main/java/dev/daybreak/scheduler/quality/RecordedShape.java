package dev.daybreak.scheduler.quality;

import dev.daybreak.dqc.shape.TableShape;
import dev.daybreak.project.calendar.InstanceKey;

/**
 * What the rows of one run looked like.
 *
 * @param published false while a check holds them back
 * @param hasInstance false for a date that was measured afterwards from its partition, and that the task never ran
 */
public record RecordedShape(InstanceKey key, TableShape shape, boolean published, boolean hasInstance) {}
