/** Boils a table's rows down to a small description of each column, which does not depend on their order. */
@NullMarked
package dev.daybreak.dqc.shape;

import org.jspecify.annotations.NullMarked;
