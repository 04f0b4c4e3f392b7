/** Which columns each result of a resolved statement depends on, and how. */
@NullMarked
package dev.daybreak.sql.flow;

import org.jspecify.annotations.NullMarked;
