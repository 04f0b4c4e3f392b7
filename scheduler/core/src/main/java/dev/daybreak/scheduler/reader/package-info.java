/** Runs the queries of people who may only read: a few at a time, within limits, and on the record. */
@NullMarked
package dev.daybreak.scheduler.reader;

import org.jspecify.annotations.NullMarked;
