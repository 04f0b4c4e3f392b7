/** Many instances at a glance, for grids, graphs and counts. */
@NullMarked
package dev.daybreak.scheduler.overview;

import org.jspecify.annotations.NullMarked;
