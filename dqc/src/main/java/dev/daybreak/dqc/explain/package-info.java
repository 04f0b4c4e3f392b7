/** Explains a broken rule: in which rows the metric changed, and in which upstream table the change first appears. */
@NullMarked
package dev.daybreak.dqc.explain;

import org.jspecify.annotations.NullMarked;
