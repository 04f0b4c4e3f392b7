/**
 * Plain values that describe an instance (one task at one scheduled time), its attempts and their outcomes. Each state
 * and ending carries its own traits, such as whether it is retried, so that such rules stand in one place.
 */
@NullMarked
package dev.daybreak.scheduler.instance;

import org.jspecify.annotations.NullMarked;
