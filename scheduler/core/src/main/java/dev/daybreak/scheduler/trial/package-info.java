/**
 * Trials, which {@code daybreak try} makes: edited tasks run on live data, and a report says what they would change. A
 * trial reads the state and the warehouse, and writes neither.
 */
@NullMarked
package dev.daybreak.scheduler.trial;

import org.jspecify.annotations.NullMarked;
