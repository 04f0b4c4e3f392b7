/** Runs the background loops of a process, and reports one that breaks. */
@NullMarked
package dev.daybreak.scheduler.loop;

import org.jspecify.annotations.NullMarked;
