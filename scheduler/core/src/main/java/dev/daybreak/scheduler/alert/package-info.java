/**
 * What an alert says, as plain values. The package {@code outbox} stores alerts in the transaction of their cause,
 * {@code delivery} runs the threads that send them, and {@code channel} turns them into mails and webhook calls.
 */
@NullMarked
package dev.daybreak.scheduler.alert;

import org.jspecify.annotations.NullMarked;
