/** Compares two sets of rows, in DuckDB, whichever engine wrote their files. */
@NullMarked
package dev.daybreak.engine.diff;

import org.jspecify.annotations.NullMarked;
