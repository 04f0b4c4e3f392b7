/** Who did what by hand, and why. This package alone writes the table {@code audit_entry}. */
@NullMarked
package dev.daybreak.scheduler.audit;

import org.jspecify.annotations.NullMarked;
