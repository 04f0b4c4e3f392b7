/** Takes work from the queue and runs it in this process. */
@NullMarked
package dev.daybreak.scheduler.dispatch;

import org.jspecify.annotations.NullMarked;
