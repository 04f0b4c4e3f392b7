/**
 * Creates the instances that the tasks' schedules call for, and reloads the project when its files change. Quartz only
 * wakes the reconciler, which works out from the state what is missing, so a missed or doubled firing does no harm.
 */
@NullMarked
package dev.daybreak.scheduler.schedule;

import org.jspecify.annotations.NullMarked;
