/** Judges a day's shape by the table's own past. Everything here is a pure function. */
@NullMarked
package dev.daybreak.dqc.drift;

import org.jspecify.annotations.NullMarked;
