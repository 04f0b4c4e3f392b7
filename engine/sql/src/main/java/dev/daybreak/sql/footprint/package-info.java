/** Which partitions a whole script will read and write. An answer may be too wide, never too narrow. */
@NullMarked
package dev.daybreak.sql.footprint;

import org.jspecify.annotations.NullMarked;
