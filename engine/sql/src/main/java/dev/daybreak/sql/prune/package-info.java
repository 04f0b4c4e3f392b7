/** Which partitions a plan can read. An answer may be too wide, never too narrow. */
@NullMarked
package dev.daybreak.sql.prune;

import org.jspecify.annotations.NullMarked;
