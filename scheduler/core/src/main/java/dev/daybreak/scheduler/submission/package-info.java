/** Plans a run or a backfill, and hands the plan to the queue. */
@NullMarked
package dev.daybreak.scheduler.submission;

import org.jspecify.annotations.NullMarked;
