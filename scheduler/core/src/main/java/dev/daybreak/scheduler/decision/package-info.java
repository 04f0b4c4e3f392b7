/**
 * What an instance waits for, whether it may publish, whether it is tried again and whether a missed time still runs.
 * Each is a pure function over plain values. The queue gathers the facts and carries out the answer.
 */
@NullMarked
package dev.daybreak.scheduler.decision;

import org.jspecify.annotations.NullMarked;
