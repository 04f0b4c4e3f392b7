/**
 * The scheduler's entry point: {@link dev.daybreak.scheduler.Scheduler} puts the packages below together.
 *
 * <p>They share four terms. An <em>instance</em> is one task at one scheduled time. A <em>request</em> is a run, a
 * backfill or the schedule. <em>Work</em> is the queue's entry for one instance in one request, and an <em>attempt</em>
 * is one try at running it. "The state" is the PostgreSQL database that stores all of these.
 */
@NullMarked
package dev.daybreak.scheduler;

import org.jspecify.annotations.NullMarked;
