/**
 * Runs a task's checks for the scheduler, and keeps their results. This package alone writes the tables
 * {@code check_outcome} and {@code check_metric}.
 */
@NullMarked
package dev.daybreak.scheduler.quality;

import org.jspecify.annotations.NullMarked;
