/** The named queries through which pages, commands and the scheduler itself read the state. Nothing here writes. */
@NullMarked
package dev.daybreak.scheduler.query;

import org.jspecify.annotations.NullMarked;
