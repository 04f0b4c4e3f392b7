/**
 * Keeps NaN from passing limits. Both engines order it above every number, so that it keeps any lower bound, and
 * functions such as {@code min} and {@code least} hide it altogether.
 */
@NullMarked
package dev.daybreak.dqc.nan;

import org.jspecify.annotations.NullMarked;
