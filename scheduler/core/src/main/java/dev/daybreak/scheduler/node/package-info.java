/** The Daybreak processes that are alive. This package alone writes the table {@code node}. */
@NullMarked
package dev.daybreak.scheduler.node;

import org.jspecify.annotations.NullMarked;
