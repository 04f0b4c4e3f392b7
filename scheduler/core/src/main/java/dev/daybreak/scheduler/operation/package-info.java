/** What people do by hand, from a command or from the page. */
@NullMarked
package dev.daybreak.scheduler.operation;

import org.jspecify.annotations.NullMarked;
