/** Runs edited tasks on live data and says what they would change. It reads the state and the warehouse, and writes neither. */
@NullMarked
package dev.daybreak.scheduler.trial;

import org.jspecify.annotations.NullMarked;
