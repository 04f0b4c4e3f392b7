/** Runs a project's tests, with no state and no server, and records new ones from real days. */
@NullMarked
package dev.daybreak.scheduler.unit;

import org.jspecify.annotations.NullMarked;
