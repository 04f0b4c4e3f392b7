/**
 * Stores an alert in the transaction of its cause, then routes, defers, digests, retries and repeats it. This package
 * alone writes the tables {@code alert} and {@code alert_delivery}.
 */
@NullMarked
package dev.daybreak.scheduler.alert.outbox;

import org.jspecify.annotations.NullMarked;
