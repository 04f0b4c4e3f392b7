/**
 * Runs a task's checks for the scheduler, and keeps their results. This package alone writes the tables
 * {@code check_outcome}, {@code check_metric} and {@code check_shape}.
 */
@NullMarked
package dev.daybreak.scheduler.quality;

import org.jspecify.annotations.NullMarked;
