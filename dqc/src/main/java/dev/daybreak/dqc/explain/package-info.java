/** Says where the change that broke a rule lies: in which rows, and in which table upstream it first appears. */
@NullMarked
package dev.daybreak.dqc.explain;

import org.jspecify.annotations.NullMarked;
