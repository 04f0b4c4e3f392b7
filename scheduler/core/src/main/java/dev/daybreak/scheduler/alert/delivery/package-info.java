/** The threads that empty the outbox, and the way past it for when the database or the disk has failed. */
@NullMarked
package dev.daybreak.scheduler.alert.delivery;

import org.jspecify.annotations.NullMarked;
