/**
 * How far the schedule has been planned. This package alone writes the tables {@code schedule_plan} and
 * {@code task_watermark}.
 */
@NullMarked
package dev.daybreak.scheduler.watermark;

import org.jspecify.annotations.NullMarked;
