/**
 * The threads that send the alerts in the outbox, and a direct way of sending for when the database or the disk has
 * failed and nothing can be stored.
 */
@NullMarked
package dev.daybreak.scheduler.alert.delivery;

import org.jspecify.annotations.NullMarked;
