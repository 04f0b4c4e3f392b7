/**
 * Keeps the <i>marks</i> of incremental loads: how far each load has read in its {@code INCREMENTAL BY} column, and so
 * which range its next run must read. Values of that column are held as numbers: an integer as it is, and a date or
 * time as its microseconds since 1970.
 */
@NullMarked
package dev.daybreak.engine.mark;

import org.jspecify.annotations.NullMarked;
