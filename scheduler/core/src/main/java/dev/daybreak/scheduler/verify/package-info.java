/** Finds the warehouse's damaged files, says how each can be mended, and alerts. */
@NullMarked
package dev.daybreak.scheduler.verify;

import org.jspecify.annotations.NullMarked;
