/**
 * Keeps a NaN from passing checks unnoticed. Both engines order NaN above every number, so it satisfies a condition
 * such as {@code price > 0}, and functions such as {@code min} and {@code least} hide it altogether.
 */
@NullMarked
package dev.daybreak.dqc.nan;

import org.jspecify.annotations.NullMarked;
